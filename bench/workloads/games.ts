// What games do with a scheduler, frame after frame.

import type { Callback, Target } from '../driver.ts';
import { byTarget, CALLBACKS } from '../world.ts';
import { repeating } from './repeating.ts';
import { frames, SPARSE, type Workload } from './workload.ts';

function freshCallback(): Callback {
  return function (dt) {
    this.calls++;
    this.total += dt;
  };
}

export const games: Record<string, Workload> = {
  sparse: repeating(SPARSE, 'Two repeating timers a target, every 0.5 to 10 s'),
  idle: repeating([30, 300], 'The same, every 30 to 300 s'),
  busy: repeating([0.05, 0.5], 'The same, every 0.05 to 0.5 s'),
  dense: repeating([0, 0], 'The same, every frame'),
  hot: repeating([0.01, 0.05], 'The same, every 0.01 to 0.05 s'),
  framerate: repeating([1 / 60, 1 / 60], 'The same, every 1/60 s'),
  counted: repeating([0, 0], 'The same, every frame, with a finite repeat', { isCounted: true }),

  updates: {
    about: 'Per-frame updates, a tenth with a priority',
    needs: ['scheduleUpdate'],
    setUp(world, size) {
      for (const target of world.addTargets(size)) {
        world.driver.scheduleUpdate(target, world.random() < 0.1 ? world.below(20) - 10 : 0);
      }
      return frames(world);
    },
  },

  onetarget: {
    about: '`sparse`, all on one target, each with its own closure',
    needs: ['every'],
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      const [target] = world.addTargets(1);
      for (let index = 0; index < size; index++) {
        world.driver.every(freshCallback(), target, world.between(SPARSE));
      }
      return frames(world);
    },
  },

  pauses: {
    about: '`sparse`, with a random pause and a random resume a frame for each 200 timers',
    needs: ['every', 'pause'],
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      const { driver } = world;
      const pairs = byTarget(world.populate(size, SPARSE));
      const targets = pairs.map(({ target }) => target);
      const handles = pairs.map((pair) => pair.handles);
      return {
        step(dt) {
          for (let count = 0; count < size / 200; count++) {
            const paused = world.below(targets.length);
            const resumed = world.below(targets.length);
            driver.pause(targets[paused], handles[paused]);
            driver.resume(targets[resumed], handles[resumed]);
          }
          driver.update(dt);
        },
      };
    },
  },

  oneshots: {
    about: 'Each call schedules a fresh closure once, 0.1 to 2 s ahead',
    needs: ['once'],
    settlesAfter: 4,
    setUp(world, size) {
      const { driver } = world;
      const arm = (target: Target): void => {
        const callback: Callback = function (dt) {
          this.calls++;
          this.total += dt;
          arm(this);
        };
        driver.once(callback, target, world.between([0.1, 2]));
      };
      world.addTargets(size).forEach(arm);
      return frames(world);
    },
  },

  churn: {
    about: 'Schedule a fresh closure on every target, run a frame, unschedule in random order',
    needs: ['every', 'cancel'],
    setUp(world, size) {
      const { driver } = world;
      const targets = world.addTargets(size);
      const order = world.shuffled([...targets.keys()]);
      const callbacks = targets.map(() => CALLBACKS[0]);
      const handles = targets.map((): unknown => undefined);
      return {
        step(dt) {
          for (let index = 0; index < size; index++) {
            callbacks[index] = freshCallback();
            handles[index] = driver.every(callbacks[index], targets[index], 1);
          }
          driver.update(dt);
          for (const index of order)
            driver.cancel(callbacks[index], targets[index], handles[index]);
        },
      };
    },
  },

  memory: {
    about: 'Bytes a timer on `sparse`: heap, buffers and linear memory',
    needs: ['every'],
    measures: 'memory',
    setUp(world, size) {
      const targets = world.addTargets(size / 2);
      return { step: () => world.schedulePairs(targets, SPARSE) };
    },
  },

  'id-memory': {
    about: 'Bytes a timer on `sparse`, for plain integers',
    needs: ['everyId'],
    measures: 'memory',
    setUp(world, size) {
      const intervals = Float64Array.from({ length: size }, () => world.between(SPARSE));
      return { step: () => world.driver.everyId(intervals) };
    },
  },
};
