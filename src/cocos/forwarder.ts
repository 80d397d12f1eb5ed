// The engine scheduler's methods, over a `Scheduler`. None throws for input that the engine took.

import type { Scheduler } from '../api/scheduler.ts';
import type { TimerCallback } from '../types.ts';
import type { EngineScheduler } from './engine.ts';
import type { StateReader } from './engine-state.ts';
import { HostTimers } from './host-timers.ts';
import { HostUpdates } from './host-updates.ts';
import { type Host, type HostTarget, SHARED_KEY } from './hosts.ts';
import type { Quirks } from './quirks.ts';
import { createWarner } from './warnings.ts';

type Given = HostTarget | null | undefined;
type Methods = Record<(typeof FORWARDED)[number], (...args: never[]) => unknown>;

export const FORWARDED = [
  'update',
  'schedule',
  'unschedule',
  'isScheduled',
  'scheduleUpdate',
  'unscheduleUpdate',
  'unscheduleAllForTarget',
  'unscheduleAll',
  'unscheduleAllWithMinPriority',
  'pauseAllTargets',
  'pauseAllTargetsWithMinPriority',
  'pauseTarget',
  'resumeTarget',
  'resumeTargets',
  'isTargetPaused',
  'setTimeScale',
  'getTimeScale',
] as const;

export interface Forwarder {
  methods: Methods;
  /** Moves over all that the engine's scheduler holds. It must not be in a frame. */
  adopt(engine: EngineScheduler, reader: StateReader): void;
}

/** Keeps the place of what is no target. It has nothing scheduled on any host. */
const NOBODY = { __instanceId: 'tickwork.nobody' };

/** No priority is at or above one that is no number. */
function readMinPriority(value: unknown): number {
  return Number.isNaN(Number(value)) ? Infinity : Number(value);
}

/** What `pauseAllTargets` returns need not have an id, so any object will do. */
function isNoObject(value: unknown): boolean {
  return typeof value === 'object' ? value === null : typeof value !== 'function';
}

/** `every` would cost a call for each, and pass over holes. */
function areAllObjects(values: unknown[]): boolean {
  for (let index = 0; index < values.length; index++) if (isNoObject(values[index])) return false;
  return true;
}

export function createForwarder(scheduler: Scheduler, host: Host, quirks: Quirks): Forwarder {
  const warn = createWarner();
  const timers = new HostTimers(scheduler, host, warn);
  const updates = new HostUpdates(scheduler, host);
  let isUpdating = false;

  const readOddTarget = (given: unknown): object | undefined => {
    const key = given ? host.targetKey(given) : undefined;
    // A function is an object too, and a primitive can share the key of all that have no id.
    if (key === SHARED_KEY || (given && Object(given) === given && (key || !host.needsKey)))
      return Object(given);
    warn('a call was ignored, because its target is missing or has no id');
    return undefined;
  };

  // The engine calls these whenever any component is enabled or disabled, and on iOS each call of
  // a function counts. So each method tests for the usual target itself, which has nothing scheduled.
  const { usualId } = host;
  const { _targets: index, resumeTarget: plainResume } = scheduler;
  const readTarget = (given: Given): object | undefined =>
    typeof given === 'object' && given?.[usualId] ? given : readOddTarget(given);

  const setPaused = (given: Given, paused: boolean): void => {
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

  const scheduleUpdate = (given: Given, priority: unknown, paused: unknown): void => {
    const target = readTarget(given);
    if (target) updates.schedule(target, priority, !!paused);
  };

  const methods: Methods = {
    schedule(
      first: Given,
      second: Given,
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
      if (count >= quirks.shortFormFrom && count <= 5) {
        paused = repeat;
        key = delay;
        repeat = Infinity;
        delay = 0;
      }
      if (repeat === undefined) repeat = quirks.missingRepeat;
      const target = readTarget(callback === first ? second : first);
      if (target)
        timers.schedule(callback as TimerCallback, target, interval, repeat, delay, !!paused, key);
    },
    unschedule(callback: unknown, given: Given) {
      const target = callback && given ? readTarget(given) : undefined;
      if (!target) return;
      if (typeof callback === 'function') timers.unschedule(callback, target);
      else if (host.hasTimerKeys) timers.unscheduleByKey(callback, target);
    },
    isScheduled(callback: unknown, given: Given) {
      const target = readTarget(given);
      return !!target && typeof callback === 'function' && scheduler.isScheduled(callback, target);
    },
    scheduleUpdate,
    unscheduleUpdate(given: Given) {
      const target = given ? readTarget(given) : undefined;
      scheduler.unscheduleUpdate(target);
      if (target && updates.hasOdd) updates.forget(target);
    },
    unscheduleAllForTarget(given: Given) {
      const target = given ? readTarget(given) : undefined;
      scheduler.unscheduleAllForTarget(target);
      if (target && updates.hasOdd) updates.forget(target);
    },
    unscheduleAll: () => updates.unscheduleAll(quirks.reachOfAll),
    unscheduleAllWithMinPriority: (min: unknown) => updates.unscheduleAll(readMinPriority(min)),
    pauseAllTargets: () => updates.pauseAll(quirks.reachOfAll),
    pauseAllTargetsWithMinPriority: (min: unknown) => updates.pauseAll(readMinPriority(min)),
    pauseTarget(given: Given) {
      const id = given?.[usualId];
      if (id && index.surelyLacks(id)) return;
      if (id && !updates.hasOdd) scheduler.pauseTarget(given as object);
      else setPaused(given, true);
    },
    resumeTarget(given: Given) {
      const id = given?.[usualId];
      // Once scopes follow the tree, they must hear of every target that enters.
      if (id && index.surelyLacks(id) && scheduler.resumeTarget === plainResume) return;
      if (id && !updates.hasOdd) scheduler.resumeTarget(given as object);
      else setPaused(given, false);
    },
    resumeTargets(given: ArrayLike<Given> | undefined) {
      // The scheduler is fastest with each target where `pauseAllTargets` put it.
      const targets =
        Array.isArray(given) && areAllObjects(given)
          ? (given as object[])
          : Array.from(given ?? [], (each) =>
              isNoObject(each) ? (readOddTarget(each) ?? NOBODY) : (each as object),
            );
      scheduler.resumeTargets(targets);
      if (updates.hasOdd) for (const target of targets) updates.notePaused(target, false);
    },
    isTargetPaused(given: Given) {
      const target = readTarget(given);
      return !!target && scheduler.isTargetPaused(target);
    },
    setTimeScale,
    getTimeScale,
    update(dt: unknown) {
      if (isUpdating) return warn('update was ignored, because a frame is in progress');
      const seconds = +(dt as number);
      const scaled = seconds * scheduler.getTimeScale();
      if (!(scaled > -Infinity && scaled < Infinity)) {
        return warn('update was ignored, because its dt is not finite');
      }
      isUpdating = true;
      try {
        scheduler.update(seconds);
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
