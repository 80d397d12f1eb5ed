// Scenarios that meet none of the differences from the engine, so that the real one can play them.

import { FOREVER } from './helpers.js';
import { METHODS, play, ROUNDING_TIMES, scenarios } from './scenarios.js';

const { throw: _, query, ...methods } = METHODS;

export const calmScenarios = scenarios({
  times: { ...ROUNDING_TIMES, scales: [1, 0.3, 2, 0] },
  methods,
});

/** `onFrame` is called before each frame, with its number. */
export function playCalmly(scenario, scheduler, onFrame) {
  const anchor = () => {};
  let inFrame = false;
  let frame = 0;
  let running;
  const wrapped = new Map();
  const tracked = (callback) => {
    if (!wrapped.has(callback)) {
      wrapped.set(callback, function (dt) {
        running = { callback, target: this };
        callback.call(this, dt);
        running = undefined;
      });
    }
    return wrapped.get(callback);
  };
  const isRunning = (callback, target) =>
    running?.callback === callback && running.target === target;
  const identify = (target) => Object.assign(target, { __instanceId: target.index + 1 });
  const always = (name) => (target) => scheduler[name](identify(target));
  const betweenFrames =
    (name) =>
    (first, ...rest) =>
      inFrame || scheduler[name](first?.update ? identify(first) : first, ...rest);

  const calm = {
    schedule(callback, target, interval, repeat, delay, paused) {
      if (isRunning(callback, target)) return;
      // A timer that never ends keeps the target's place, so that no neighbour misses a frame.
      scheduler.schedule(anchor, identify(target), Infinity, FOREVER, 0, paused);
      scheduler.schedule(
        tracked(callback),
        target,
        interval,
        Math.min(repeat, FOREVER),
        delay,
        paused,
      );
    },
    unschedule(callback, target) {
      if (!isRunning(callback, target)) scheduler.unschedule(tracked(callback), identify(target));
    },
    pauseTarget: always('pauseTarget'),
    resumeTarget: always('resumeTarget'),
    resumeTargets: (targets) => scheduler.resumeTargets(targets),
    setTimeScale: (scale) => scheduler.setTimeScale(scale),
    pauseAllTargetsWithMinPriority: (min) => scheduler.pauseAllTargetsWithMinPriority(min),
    scheduleUpdate: betweenFrames('scheduleUpdate'),
    unscheduleUpdate: betweenFrames('unscheduleUpdate'),
    unscheduleAllForTarget: betweenFrames('unscheduleAllForTarget'),
    unscheduleAllWithMinPriority: betweenFrames('unscheduleAllWithMinPriority'),
    update(dt) {
      onFrame?.(frame++);
      inFrame = true;
      scheduler.update(dt);
      inFrame = false;
    },
  };
  return play(scenario, [calm]);
}
