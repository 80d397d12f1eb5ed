// What Creator asks of its scheduler as components are enabled and disabled.

import type { Target } from '../driver.ts';
import { CALLBACKS } from '../world.ts';
import type { Workload } from './workload.ts';

const FOREVER = Number.MAX_VALUE;
const NO_HANDLES: never[] = [];

export const components: Record<string, Workload> = {
  game: {
    about:
      'The calls of a survivor-like: nodes of three components, 70 % with a repeating timer and the rest with a one-shot, of which 0.6 % leave and enter again in each frame',
    needs: ['schedule', 'pause', 'isPaused', 'clearTarget'],
    meetsEngineFault: true,
    setUp(world, size) {
      const { driver } = world;
      const repeaters = Math.round(0.7 * size);
      const nodes = Array.from({ length: size }, () => world.addTargets(3, true));
      const enter = (index: number): void => {
        const [timed] = nodes[index];
        for (const component of nodes[index]) driver.resume(component, NO_HANDLES);
        if (driver.isPaused(timed)) timed.flips++;
        const callback = CALLBACKS[index % CALLBACKS.length];
        if (index >= repeaters) driver.schedule(callback, timed, 0, 0, world.between([0.2, 3]));
        else
          driver.schedule(
            callback,
            timed,
            world.between([0.25, 5]),
            FOREVER,
            world.between([0.1, 2]),
          );
      };
      const leave = (index: number): void => {
        driver.clearTarget(nodes[index][0], NO_HANDLES);
        for (const component of nodes[index]) driver.pause(component, NO_HANDLES);
      };
      for (let index = 0; index < size; index++) enter(index);
      let owed = 0;
      return {
        step(dt) {
          for (owed += 0.006 * size; owed >= 1; owed--) {
            const isOneShot = world.random() < 0.8;
            const index = isOneShot
              ? repeaters + world.below(size - repeaters)
              : world.below(repeaters);
            leave(index);
            enter(index);
          }
          driver.update(dt);
        },
      };
    },
  },

  empty: {
    about:
      'Pause and resume each of that many components with nothing scheduled, beside 100 that have a timer',
    needs: ['every', 'pause'],
    setUp(world, size) {
      const { driver } = world;
      for (const target of world.addTargets(100, true)) driver.every(CALLBACKS[0], target, 1);
      const targets: Target[] = world.addTargets(size, true);
      return {
        step() {
          for (let index = 0; index < size; index++) {
            driver.pause(targets[index], NO_HANDLES);
            driver.resume(targets[index], NO_HANDLES);
          }
        },
      };
    },
  },
};
