import { Scheduler } from 'tickwork';
import type { Adapter } from '../driver.ts';
import { snapshotOf } from './snapshot-api.ts';
import { FRAME } from './web-api.ts';

// The workloads' callbacks want a `this`, so each timer gets a closure, as Colyseus's do.
export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  return {
    // Exact time, except that every frame has to be 1/60 s.
    rules: 'own',
    update: (dt) => scheduler.update(dt),
    every: (callback, target, interval) =>
      scheduler.every(interval || FRAME, () => callback.call(target, interval)),
    once: (callback, target, delay) => scheduler.after(delay, () => callback.call(target, delay)),
    after(delay, event, target) {
      scheduler.after(delay, event, target);
    },
    events: (handle) => (delay, id) => void scheduler.after(delay, handle, id),
    now: () => scheduler.now,
    cancel: (_callback, _target, timer) => timer.cancel(),
    retune: (_callback, _target, interval, timer) => timer.restart(interval),
    isScheduled: (_callback, _target, timer) => timer.isActive,
    getRemaining: (_callback, _target, timer) => timer.remaining,
    pause(_target, timers) {
      for (const timer of timers) timer.pause();
    },
    resume(_target, timers) {
      for (const timer of timers) timer.resume();
    },
    clearTarget(_target, timers) {
      for (const timer of timers) timer.cancel();
    },
    clearAll: () => scheduler.unscheduleAll(),
    nextDueIn: () => scheduler.nextDueIn(),
    wait: (seconds) => scheduler.wait(seconds),
    snapshot: () => snapshotOf(scheduler),
    dispose: () => scheduler.dispose(),
  };
}) satisfies Adapter;
