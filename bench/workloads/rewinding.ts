// Snapshots and saves.

import type { World } from '../world.ts';
import { SPARSE, type Workload } from './workload.ts';

const KEPT_SNAPSHOTS = 60;

/** A long simulation's timers lie in memory in no order, which is the slower case to save. */
function fillBatch(world: World, size: number): void {
  const { driver } = world;
  driver.everyId(Float64Array.from({ length: size }, () => world.between(SPARSE)));
  for (let count = 0; count < size; count++) {
    driver.replaceId(world.below(size), world.between(SPARSE));
  }
  for (let frame = 0; frame < 40; frame++) driver.update(1 / 60);
}

export const rewinding: Record<string, Workload> = {
  rollback: {
    about: `A frame of \`sparse\`, after a snapshot and a restore if the subject has them. The last ${KEPT_SNAPSHOTS} are kept`,
    needs: ['every'],
    setUp(world, size) {
      const { driver } = world;
      const kept: (() => void)[] = [];
      let frame = 0;
      world.populate(size, SPARSE);
      for (let time = 0; time < SPARSE[1]; time += 1 / 60) driver.update(1 / 60);
      const step = (dt: number): void => {
        if (driver.snapshot) {
          const restore = driver.snapshot();
          kept[frame++ % KEPT_SNAPSHOTS] = restore;
          restore();
        }
        driver.update(dt);
      };
      // Until old snapshots are being dropped, each takes memory that the process has never had.
      for (let count = 0; count < 2 * KEPT_SNAPSHOTS; count++) step(1 / 60);
      return { step };
    },
  },

  saving: {
    about: 'Saving a batch, after as many random timers as it holds were cancelled and replaced',
    needs: ['everyId', 'replaceId', 'save'],
    setUp(world, size) {
      fillBatch(world, size);
      return { prepare() {}, step: world.driver.save };
    },
  },

  reloading: {
    about: 'Loading that save',
    needs: ['everyId', 'replaceId', 'save'],
    setUp(world, size) {
      fillBatch(world, size);
      return { prepare() {}, step: world.driver.save() };
    },
  },
};
