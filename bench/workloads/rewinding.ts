// Snapshots and saves.

import type { World } from '../world.ts';
import { SPARSE, type Workload } from './workload.ts';

const KEPT_SNAPSHOTS = 60;

function fillBatch(world: World, size: number): void {
  world.driver.everyId(Float64Array.from({ length: size }, () => world.between(SPARSE)));
  for (let frame = 0; frame < 40; frame++) world.driver.update(1 / 60);
}

export const rewinding: Record<string, Workload> = {
  rollback: {
    about: `A frame of \`sparse\`, after a snapshot and a restore if the subject has them. The last ${KEPT_SNAPSHOTS} are kept`,
    needs: ['every'],
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      const { driver } = world;
      const kept: (() => void)[] = [];
      let frame = 0;
      world.populate(size, SPARSE);
      return {
        step(dt) {
          if (driver.snapshot) {
            const restore = driver.snapshot();
            kept[frame++ % KEPT_SNAPSHOTS] = restore;
            restore();
          }
          driver.update(dt);
        },
      };
    },
  },

  saving: {
    about: 'Saving a batch',
    needs: ['everyId', 'save'],
    setUp(world, size) {
      fillBatch(world, size);
      return { prepare() {}, step: world.driver.save };
    },
  },

  reloading: {
    about: 'Loading that save',
    needs: ['everyId', 'save'],
    setUp(world, size) {
      fillBatch(world, size);
      return { prepare() {}, step: world.driver.save() };
    },
  },
};
