// Timers as `getTimers` shows them. Every number is finite, so that JSON keeps it.

import {
  FOREVER,
  TIMER_ELAPSED,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_INTERVAL,
  TIMER_IS_DELAYED,
  TIMER_IS_ENDING,
  TIMER_IS_HANDLE,
  TIMER_REPEAT,
  TIMER_REPEATS,
  TIMER_WAIT,
} from '../../assembly/protocol.ts';
import type { ListedTimer, TimerCallback, TimerState } from '../types.ts';
import type { Registry } from './registry.ts';
import { runTask, type Task, userCallback } from './task.ts';

function finite(value: number): number {
  return Math.max(Math.min(value, Number.MAX_VALUE), -Number.MAX_VALUE);
}

function describeTimer({ timeline, closures }: Registry, timer: number): TimerState {
  timeline.core.describeTimer(timeline.address, timer, +timeline.isExact);
  const { description } = timeline;
  const flags = description[TIMER_FLAGS];
  const elapsed = description[TIMER_ELAPSED];
  const repeat = description[TIMER_REPEAT];
  return {
    callback: closures.timers[2 * timer] as TimerCallback,
    interval: finite(description[TIMER_INTERVAL]),
    repeat: flags & TIMER_IS_ENDING ? -1 : repeat === FOREVER ? Number.MAX_VALUE : repeat,
    delay: flags & TIMER_IS_DELAYED ? finite(description[TIMER_WAIT]) : 0,
    elapsed: Number.isNaN(elapsed) ? undefined : finite(elapsed),
  };
}

export function listTimersOf(registry: Registry, target: number): TimerState[] {
  const timers = registry.closures.timersOf(target).reverse();
  return timers.map((timer) => describeTimer(registry, timer));
}

/** `undefined` if the id is another kind of timer, or has ended. */
function describeHandle({ timeline, closures }: Registry, id: number): ListedTimer | undefined {
  const { core, address } = timeline;
  core.describeTimer(address, id, 1);
  const { description } = timeline;
  const flags = description[TIMER_FLAGS];
  if ((flags & (TIMER_IS_HANDLE | TIMER_IS_ENDING)) !== TIMER_IS_HANDLE) return undefined;
  const wait = finite(description[TIMER_WAIT]);
  const repeats = (flags & (TIMER_REPEATS | TIMER_IS_DELAYED)) === TIMER_REPEATS;
  const [callback, argument] = closures.exact.slice(2 * id, 2 * id + 2);
  return {
    callback: userCallback(callback, argument) as TimerCallback,
    target: callback === runTask ? (argument as Task).target : undefined,
    interval: repeats ? wait : 0,
    repeat: repeats ? Number.MAX_VALUE : 0,
    delay: repeats ? 0 : wait,
    elapsed: wait * core.handleProgress(address, id, description[TIMER_GENERATION]),
  };
}

/** Each target's timers, and then the handles, in the order of scheduling. */
export function listEveryTimer(registry: Registry): ListedTimer[] {
  const { closures, targets, timeline } = registry;
  const listed: ListedTimer[] = [];
  closures.forgetEnded();
  targets.keys.forEach((key, target) => {
    if (key === undefined) return;
    for (const timer of closures.timersOf(target).reverse()) {
      listed.push({
        ...describeTimer(registry, timer),
        target: closures.timers[2 * timer + 1] as object,
      });
    }
  });
  timeline.readList(timeline.core.listTimers(timeline.address, 1)).forEach((id) => {
    const handle = describeHandle(registry, id);
    if (handle) listed.push(handle);
  });
  return listed;
}
