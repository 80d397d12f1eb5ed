// The engine scheduler's methods, over a `Scheduler`. None throws for input that the engine took.

import type { Scheduler } from '../api/scheduler.ts';
import type { TimerCallback } from '../types.ts';
import type { EngineScheduler } from './engine.ts';
import type { StateReader } from './engine-state.ts';
import { HostTimers } from './host-timers.ts';
import { HostUpdates } from './host-updates.ts';
import { type Host, SHARED_KEY } from './hosts.ts';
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

  const readTarget = (given: unknown): object | undefined => {
    if (given && typeof given === 'object' && (!host.needsKey || host.targetKey(given)))
      return given;
    const key = given ? host.targetKey(given) : undefined;
    // A function is an object too, and a primitive can share the key of all that have no id.
    if (key === SHARED_KEY || (typeof given === 'function' && (key || !host.needsKey)))
      return Object(given);
    warn('a call was ignored, because its target is missing or has no id');
    return undefined;
  };

  const setPaused = (given: unknown, paused: boolean): void => {
    const target = readTarget(given);
    if (!target) return;
    if (paused) scheduler.pauseTarget(target);
    else scheduler.resumeTarget(target);
    updates.notePaused(target, paused);
  };

  const getTimeScale = (): number => scheduler.getTimeScale();
  const setTimeScale = (timeScale: unknown): void => {
    if (Number.isFinite(Number(timeScale))) scheduler.setTimeScale(Number(timeScale));
    else warn('setTimeScale was ignored, because its argument is not a finite number');
  };

  const scheduleUpdate = (given: unknown, priority: unknown, paused: unknown): void => {
    const target = readTarget(given);
    if (target) updates.schedule(target, priority, !!paused);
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
      if (typeof callback !== 'function') {
        return warn('schedule was ignored, because its callback is no function');
      }
      // biome-ignore lint/complexity/noArguments: the engines tell their short form by the count
      const count = arguments.length;
      if (count >= host.shortFormFrom && count <= 5) {
        [paused, key] = [repeat, delay];
        [repeat, delay] = [Infinity, 0];
      }
      if (repeat === undefined) repeat = host.missingRepeat;
      const target = readTarget(callback === first ? second : first);
      if (target)
        timers.schedule(callback as TimerCallback, target, interval, repeat, delay, !!paused, key);
    },
    unschedule(callback: unknown, given: unknown) {
      const target = callback && given ? readTarget(given) : undefined;
      if (!target) return;
      if (typeof callback === 'function') timers.unschedule(callback, target);
      else if (host.hasTimerKeys) timers.unscheduleByKey(callback, target);
    },
    isScheduled(callback: unknown, given: unknown) {
      const target = readTarget(given);
      return !!target && typeof callback === 'function' && scheduler.isScheduled(callback, target);
    },
    scheduleUpdate,
    unscheduleUpdate(given: unknown) {
      const target = given ? readTarget(given) : undefined;
      scheduler.unscheduleUpdate(target);
      if (target) updates.forget(target);
    },
    unscheduleAllForTarget(given: unknown) {
      const target = given ? readTarget(given) : undefined;
      scheduler.unscheduleAllForTarget(target);
      if (target) updates.forget(target);
    },
    unscheduleAll: () => updates.unscheduleAll(host.reachOfAll),
    unscheduleAllWithMinPriority: (min: unknown) => updates.unscheduleAll(readMinPriority(min)),
    pauseAllTargets: () => updates.pauseAll(host.reachOfAll),
    pauseAllTargetsWithMinPriority: (min: unknown) => updates.pauseAll(readMinPriority(min)),
    pauseTarget: (target: unknown) => setPaused(target, true),
    resumeTarget: (target: unknown) => setPaused(target, false),
    resumeTargets(given: ArrayLike<unknown> | undefined) {
      const targets = Array.from({ length: given?.length ?? 0 }, (_, index) =>
        readTarget(given?.[index]),
      ).filter((target) => !!target);
      scheduler.resumeTargets(targets);
      for (const target of targets) updates.notePaused(target, false);
    },
    isTargetPaused(given: unknown) {
      const target = readTarget(given);
      return !!target && scheduler.isTargetPaused(target);
    },
    setTimeScale,
    getTimeScale,
    update(dt: unknown) {
      if (isUpdating) return warn('update was ignored, because a frame is in progress');
      if (!Number.isFinite(Number(dt) * getTimeScale())) {
        return warn('update was ignored, because its dt is not finite');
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
    // Games are known to read and write this private field.
    Object.defineProperty(engine, reader.timeScale, { get: getTimeScale, set: setTimeScale });
    for (const timer of reader.timers(engine)) {
      const { callback, interval, repeat, delay, paused, key, elapsed } = timer;
      const target = typeof callback === 'function' && readTarget(timer.target);
      if (!target) continue;
      timers.schedule(callback, target, interval, repeat, delay, paused, key);
      if (Number.isFinite(elapsed)) timers.setElapsed(callback, target, elapsed as number);
    }
    for (const { target, priority, paused } of reader.updates(engine))
      scheduleUpdate(target, priority, paused);
    engine.unscheduleAllWithMinPriority(-Infinity);
  };

  return { methods, adopt };
}
