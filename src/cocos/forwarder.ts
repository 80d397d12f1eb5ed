// The engine scheduler's methods, over a `Scheduler`. None throws for input that the engine took.

import type { Scheduler } from '../scheduler.ts';
import type { TimerCallback } from '../types.ts';
import type { EngineScheduler } from './engine.ts';
import type { StateReader } from './engine-state.ts';
import { HostTimers } from './host-timers.ts';
import { HostUpdates } from './host-updates.ts';
import type { Host } from './hosts.ts';
import { createWarner } from './warnings.ts';

type Methods = Record<string, (...args: never[]) => unknown>;

export interface Forwarder {
  methods: Methods;
  /** Moves over all that the engine's scheduler holds. It must not be in a frame. */
  adopt(engine: EngineScheduler, reader: StateReader): void;
}

/** No priority is at or above one that is no number. */
function readMinPriority(value: unknown): number {
  return Number.isNaN(Number(value)) ? Infinity : Number(value);
}

export function createForwarder(scheduler: Scheduler, host: Host): Forwarder {
  const warn = createWarner();
  const timers = new HostTimers(scheduler, host, warn);
  const updates = new HostUpdates(scheduler, host);
  let isUpdating = false;

  const isTarget = (target: unknown): target is object => {
    if (Object(target) === target && (!host.needsKey || host.targetKey(target as object)))
      return true;
    warn('a call was ignored, because its target is missing or has no id');
    return false;
  };

  const setPaused = (target: unknown, paused: boolean): void => {
    if (!isTarget(target)) return;
    if (paused) scheduler.pauseTarget(target);
    else scheduler.resumeTarget(target);
    updates.notePaused(target, paused);
  };

  const setTimeScale = (timeScale: unknown): void => {
    if (Number.isFinite(Number(timeScale))) scheduler.setTimeScale(Number(timeScale));
    else warn('setTimeScale was ignored, because its argument is not a finite number');
  };

  const methods: Methods = {
    schedule(
      first: unknown,
      second: unknown,
      interval: unknown,
      repeat: unknown,
      delay: unknown,
      paused: unknown,
      key: unknown,
    ) {
      const callback = typeof first === 'function' ? first : second;
      const target = typeof first === 'function' ? second : first;
      // biome-ignore lint/complexity/noArguments: the engines tell their short form by the count
      const count = arguments.length;
      if (count >= host.shortFormFrom && count <= 5) {
        [paused, key] = [repeat, delay];
        [repeat, delay] = [Infinity, 0];
      }
      if (repeat === undefined) repeat = host.missingRepeat;
      if (typeof callback !== 'function')
        warn('schedule was ignored, because its callback is no function');
      else if (isTarget(target))
        timers.schedule(callback as TimerCallback, target, interval, repeat, delay, !!paused, key);
    },
    unschedule(callback: unknown, target: unknown) {
      if (!callback || !target || !isTarget(target)) return;
      if (typeof callback === 'function') timers.unschedule(callback, target);
      else if (host.hasTimerKeys) timers.unscheduleByKey(callback, target);
    },
    isScheduled: (callback: unknown, target: unknown) =>
      typeof callback === 'function' && isTarget(target) && scheduler.isScheduled(callback, target),
    scheduleUpdate(target: unknown, priority: unknown, paused: unknown) {
      if (isTarget(target)) updates.schedule(target, priority, !!paused);
    },
    unscheduleUpdate(target: unknown) {
      if (!target || !isTarget(target)) return;
      scheduler.unscheduleUpdate(target);
      updates.forget(target);
    },
    unscheduleAllForTarget(target: unknown) {
      if (!target || !isTarget(target)) return;
      scheduler.unscheduleAllForTarget(target);
      updates.forget(target);
    },
    unscheduleAll: () => updates.unscheduleAll(host.reachOfAll),
    unscheduleAllWithMinPriority: (min: unknown) => updates.unscheduleAll(readMinPriority(min)),
    pauseAllTargets: () => updates.pauseAll(host.reachOfAll),
    pauseAllTargetsWithMinPriority: (min: unknown) => updates.pauseAll(readMinPriority(min)),
    pauseTarget: (target: unknown) => setPaused(target, true),
    resumeTarget: (target: unknown) => setPaused(target, false),
    resumeTargets(targets: ArrayLike<unknown> | undefined) {
      const valid = Array.from(
        { length: targets?.length ?? 0 },
        (_, index) => targets?.[index],
      ).filter(isTarget);
      scheduler.resumeTargets(valid);
      for (const target of valid) updates.notePaused(target, false);
    },
    isTargetPaused: (target: unknown) => isTarget(target) && scheduler.isTargetPaused(target),
    setTimeScale(this: EngineScheduler, timeScale: unknown) {
      setTimeScale(timeScale);
      // Games are known to read the engine's private copy.
      Object.getPrototypeOf(this).setTimeScale.call(this, scheduler.getTimeScale());
    },
    getTimeScale: () => scheduler.getTimeScale(),
    update(dt: unknown) {
      if (isUpdating || !Number.isFinite(Number(dt) * scheduler.getTimeScale())) {
        warn(
          `update was ignored, because ${isUpdating ? 'a frame is in progress' : 'its dt is not finite'}`,
        );
        return;
      }
      isUpdating = true;
      try {
        scheduler.update(Number(dt));
      } finally {
        isUpdating = false;
      }
    },
  };

  const adopt = (engine: EngineScheduler, reader: StateReader): void => {
    if (engine.getTimeScale() !== 1) setTimeScale(engine.getTimeScale());
    for (const { callback, target, interval, repeat, delay, paused, key, elapsed } of reader.timers(
      engine,
    )) {
      if (typeof callback !== 'function') continue;
      timers.schedule(callback, target, interval, repeat, delay, paused, key);
      if (Number.isFinite(elapsed)) timers.setElapsed(callback, target, elapsed as number);
    }
    for (const { target, priority, paused } of reader.updates(engine)) {
      updates.schedule(target, priority, paused);
    }
    engine.unscheduleAllWithMinPriority(-Infinity);
  };

  return { methods, adopt };
}
