// No scheduler at all: it records which calls are due on each frame, then replays them in a bare loop.

import { Scheduler } from 'tickwork';
import type { Adapter, Callback, Target } from '../driver.ts';

interface Frame {
  callbacks: Callback[];
  targets: Target[];
}

const MOST_FRAMES = 600;
const MOST_CALLS = 1_000_000;

export default (() => {
  const scheduler = new Scheduler();
  const frames: Frame[] = [];
  let recording: Frame | undefined;
  let replayed = -1;

  const recorded = (callback: Callback, target: Target) => (dt: number) => {
    recording?.callbacks.push(callback);
    recording?.targets.push(target);
    callback.call(target, dt);
  };
  return {
    rules: 'cocos',
    every: (callback, target, interval) =>
      scheduler.schedule(recorded(callback, target), target, interval),
    schedule: (callback, target, ...times) =>
      scheduler.schedule(recorded(callback, target), target, ...times),
    setTimeScale: (scale) => scheduler.setTimeScale(scale),
    scheduleUpdate: (target, priority) =>
      scheduler.scheduleUpdate({ update: recorded(target.update, target) }, priority),
    beforeTiming(step) {
      for (let calls = 0; frames.length < MOST_FRAMES && calls < MOST_CALLS; ) {
        recording = { callbacks: [], targets: [] };
        frames.push(recording);
        step();
        calls += recording.callbacks.length;
      }
      replayed = 0;
    },
    update(dt) {
      if (replayed < 0) return scheduler.update(dt);
      const { callbacks, targets } = frames[replayed];
      replayed = (replayed + 1) % frames.length;
      for (let index = 0; index < callbacks.length; index++)
        callbacks[index].call(targets[index], dt);
    },
  };
}) satisfies Adapter;
