import type { Scheduler } from 'tickwork';
import type { Driver } from '../driver.ts';

const FOREVER = Number.MAX_VALUE;

/** Drives anything that has the Cocos scheduler's methods. */
export function driveCocosApi(scheduler: Scheduler, createChild: () => Scheduler): Driver {
  const every: Driver['every'] = (callback, target, interval) =>
    scheduler.schedule(callback, target, interval, FOREVER, 0, false);
  return {
    update: (dt) => scheduler.update(dt),
    every,
    retune: every,
    once: (callback, target, delay) => scheduler.schedule(callback, target, 0, 0, delay, false),
    schedule: (callback, target, interval, repeat, delay) =>
      scheduler.schedule(callback, target, interval, repeat, delay, false),
    cancel: (callback, target) => scheduler.unschedule(callback, target),
    isScheduled: (callback, target) => scheduler.isScheduled(callback, target),
    pause: (target) => scheduler.pauseTarget(target),
    resume: (target) => scheduler.resumeTarget(target),
    isPaused: (target) => scheduler.isTargetPaused(target),
    setTimeScale: (scale) => scheduler.setTimeScale(scale),
    clearTarget: (target) => scheduler.unscheduleAllForTarget(target),
    clearAll: () => scheduler.unscheduleAll(),
    pauseAll() {
      const paused = scheduler.pauseAllTargets();
      return () => scheduler.resumeTargets(paused);
    },
    scheduleUpdate: (target, priority) => scheduler.scheduleUpdate(target, priority, false),
    unscheduleUpdate: (target) => scheduler.unscheduleUpdate(target),
    nest() {
      const child = createChild();
      scheduler.scheduleUpdate(child, 1, false);
      return driveCocosApi(child, createChild);
    },
  };
}
