// One method at a time, on a scheduler that holds `sparse`.

import type { Driver } from '../driver.ts';
import { byTarget, CALLBACKS, type Timer, type World } from '../world.ts';
import { SPARSE, type Workload } from './workload.ts';

const CALLS = 1000;

function onRandomTimers(
  name: string,
  needs: (keyof Driver)[],
  act: (driver: Required<Driver>, timer: Timer, world: World) => void,
): Workload {
  return {
    about: `${CALLS} times ${name}, on random timers`,
    needs: ['every', ...needs],
    setUp(world, size) {
      const { driver } = world;
      const timers = world.populate(size, SPARSE);
      return {
        prepare: () => driver.update(0),
        step() {
          for (let count = 0; count < CALLS; count++) act(driver, timers[world.below(size)], world);
        },
      };
    },
  };
}

function onEverything(
  about: string,
  needs: (keyof Driver)[],
  act: (world: World, timers: Timer[]) => () => void,
): Workload {
  return {
    about,
    needs: ['every', ...needs],
    setUp(world, size) {
      let step = (): void => {};
      return {
        prepare() {
          world.targets.length = 0;
          world.startOver();
          step = act(world, world.populate(size, SPARSE));
          world.driver.update(0);
        },
        step() {
          step();
          world.driver.update(0);
        },
      };
    },
  };
}

function clearEachTarget({ driver }: World, timers: Timer[]): () => void {
  const pairs = byTarget(timers);
  return () => {
    for (const { target, handles } of pairs) driver.clearTarget(target, handles);
  };
}

export const operations: Record<string, Workload> = {
  reschedule: onRandomTimers('unschedule and schedule', ['cancel'], (driver, timer) => {
    driver.cancel(timer.callback, timer.target, timer.handle);
    timer.handle = driver.every(timer.callback, timer.target, 1);
  }),
  retune: onRandomTimers('a change of interval', ['retune'], (driver, timer, world) => {
    driver.retune(timer.callback, timer.target, world.between(SPARSE), timer.handle);
  }),
  isScheduled: onRandomTimers(
    '`isScheduled`',
    ['isScheduled'],
    (driver, { callback, target, handle }) => {
      if (driver.isScheduled(callback, target, handle)) target.flips++;
    },
  ),
  getRemaining: onRandomTimers(
    '`getRemaining`',
    ['getRemaining'],
    (driver, { callback, target, handle }) => {
      if (driver.getRemaining(callback, target, handle)) target.flips++;
    },
  ),
  pauseTarget: onRandomTimers('pause and resume', ['pause'], (driver, { target, handle }) => {
    const handles = [handle];
    driver.pause(target, handles);
    driver.resume(target, handles);
  }),
  scheduleUpdate: onRandomTimers(
    '`scheduleUpdate` and its undoing',
    ['scheduleUpdate', 'unscheduleUpdate'],
    (driver, { target }) => {
      driver.scheduleUpdate(target, 0);
      driver.unscheduleUpdate(target);
    },
  ),
  nextDueIn: onRandomTimers('`nextDueIn`', ['nextDueIn'], (driver, { target }) => {
    if (driver.nextDueIn()) target.flips++;
  }),

  clearTargets: onEverything(
    'Clear every target, one by one, and run a frame',
    ['clearTarget'],
    clearEachTarget,
  ),
  teardown: onEverything(
    'Drop a scene whose nodes have two timers each. Without scenes, clear the targets one by one',
    ['clearTarget'],
    (world, timers) => world.driver.tearDown?.bind(world.driver) ?? clearEachTarget(world, timers),
  ),
  clearAll: onEverything('`unscheduleAll`, and a frame', ['clearAll'], ({ driver }) =>
    driver.clearAll.bind(driver),
  ),

  pauseAll: {
    about: 'Pause all targets, run a frame, resume them, and run another',
    needs: ['every', 'pauseAll'],
    setUp(world, size) {
      const { driver } = world;
      world.populate(size, SPARSE);
      return {
        step(dt) {
          const resume = driver.pauseAll();
          driver.update(dt);
          resume();
          driver.update(dt);
        },
      };
    },
  },

  wait: {
    about: 'Start that many waits, and run the frames that end them',
    needs: ['wait'],
    setUp({ driver }, size) {
      return {
        step() {
          for (let count = 0; count < size; count++) driver.wait(0.5);
          for (let frame = 0; frame < 3; frame++) driver.update(1);
        },
      };
    },
  },

  post: {
    about: `${CALLS} notifications, among 8 names that each have that many observers`,
    needs: ['post'],
    setUp(world, size) {
      const { driver } = world;
      const names = ['spawn', 'hit', 'heal', 'die', 'score', 'level', 'chat', 'quit'];
      for (const name of names) {
        for (const target of world.addTargets(size)) {
          driver.observe(target, CALLBACKS[world.below(CALLBACKS.length)], name);
        }
      }
      return {
        step() {
          for (let count = 0; count < CALLS; count++)
            driver.post(names[count % names.length], count);
        },
      };
    },
  },
};
