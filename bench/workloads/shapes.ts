// Awkward shapes, where a clever structure is most likely to lose to a plain one.

import type { Callback } from '../driver.ts';
import { CALLBACKS } from '../world.ts';
import { frames, SPARSE, type Workload } from './workload.ts';

export const shapes: Record<string, Workload> = {
  burst: {
    about: 'The frame on which every timer, a one-shot, is due',
    needs: ['once'],
    meetsEngineFault: true,
    setUp(world, size) {
      const targets = world.addTargets(size);
      return {
        prepare() {
          world.startOver();
          for (const target of targets) world.driver.once(target.update, target, 1);
          world.driver.update(0);
        },
        // A second frame, because some schedulers leave the removal to it.
        step() {
          world.driver.update(1);
          world.driver.update(0);
        },
      };
    },
  },

  restless: {
    about: '`sparse`, where every callback cancels a random timer and schedules it again',
    needs: ['every', 'cancel'],
    meetsEngineFault: true,
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      const { driver } = world;
      const targets = world.addTargets(size);
      const callback: Callback = function () {
        this.calls++;
        const other = world.below(size);
        driver.cancel(callback, targets[other], handles[other]);
        handles[other] = driver.every(callback, targets[other], world.between(SPARSE));
      };
      const handles = targets.map((target) =>
        driver.every(callback, target, world.between(SPARSE)),
      );
      return frames(world);
    },
  },

  staggered: {
    about:
      'Timers of 30 to 300 s, one a target, paused for different lengths of time, so that each has its own sum until it is called',
    needs: ['every', 'pause'],
    setUp(world, size) {
      const { driver } = world;
      // The timers of one target would be resumed together, onto one sum.
      const timers = world.addTargets(size).map((target) => ({
        target,
        handles: [driver.every(target.update, target, world.between([30, 300]))],
      }));
      // A timer that is paused before its first frame has no time of its own to keep.
      for (let frame = 0; frame < 2; frame++) driver.update(1 / 60);
      // Neighbours share a sum if they have the same time on them. So those that are resumed
      // together are runs in which each was paused on another frame.
      const slices = 24;
      for (const [act, run] of [
        [driver.pause, 1],
        [driver.resume, slices],
      ] as const) {
        for (let slice = 0; slice < slices; slice++) {
          timers.forEach(({ target, handles }, index) => {
            if (Math.floor(index / run) % slices === slice) act.call(driver, target, handles);
          });
          driver.update(world.between([0.5, 1.5]));
        }
      }
      return frames(world);
    },
  },

  shuffled: {
    about: '`busy`, after every timer was cancelled and scheduled again in random order',
    needs: ['every', 'cancel'],
    settlesAfter: 0.5,
    setUp(world, size) {
      const { driver } = world;
      const timers = world.shuffled(world.populate(size, [0.05, 0.5]));
      for (const { callback, target, handle } of timers) {
        driver.cancel(callback, target, handle);
        driver.every(callback, target, world.between([0.05, 0.5]));
      }
      return frames(world);
    },
  },

  priorities: {
    about: 'Updates that each have their own priority, of which one in 100 changes every frame',
    needs: ['scheduleUpdate'],
    setUp(world, size) {
      const { driver } = world;
      const targets = world.addTargets(size);
      for (const target of targets) driver.scheduleUpdate(target, world.between([-size, size]));
      return {
        step(dt) {
          for (let count = 0; count < size / 100; count++) {
            driver.scheduleUpdate(targets[world.below(size)], world.between([-size, size]));
          }
          driver.update(dt);
        },
      };
    },
  },

  nested: {
    about: '`sparse`, with ten timers in each of many nested schedulers',
    needs: ['every', 'nest'],
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      for (let count = 0; count < size; count += 10) {
        const child = world.driver.nest();
        world.schedulePairs(world.addTargets(5), SPARSE, child);
      }
      return frames(world);
    },
  },

  emptied: {
    about: '`sparse`, after all but 100 of its timers were cancelled',
    needs: ['every', 'cancel'],
    settlesAfter: SPARSE[1],
    setUp(world, size) {
      const timers = world.populate(size, SPARSE);
      for (let frame = 0; frame < 10; frame++) world.driver.update(0.3);
      timers.forEach(({ callback, target, handle }, index) => {
        if (index % (size / 100) >= 1) world.driver.cancel(callback, target, handle);
      });
      return frames(world);
    },
  },

  loading: {
    about: 'Scheduling all of `sparse` on a new scheduler, and its first frame',
    needs: ['every'],
    setUp(world, size) {
      const targets = world.addTargets(size / 2);
      return {
        prepare: () => world.startOver(),
        step(dt) {
          world.schedulePairs(targets, SPARSE);
          world.driver.update(dt);
        },
      };
    },
  },

  firstframe: {
    about: 'That first frame alone',
    needs: ['every'],
    setUp(world, size) {
      const targets = world.addTargets(size / 2);
      return {
        prepare() {
          world.startOver();
          world.schedulePairs(targets, SPARSE);
        },
        step: (dt) => world.driver.update(dt),
      };
    },
  },

  startup: {
    about: 'In a new process: the first scheduler, its first timer and its first frame',
    needs: ['every'],
    measures: 'startup',
    setUp(world) {
      world.driver.every(CALLBACKS[0], world.addTargets(1)[0], 1);
      return frames(world);
    },
  },
};
