// Timers as `getTimers` shows them. Every number is finite, so that JSON keeps it.

import {
  DESCRIPTION,
  HANDLE_ORDER,
  HANDLE_REPEATS,
  HANDLE_WAIT,
  RECORD_GENERATION,
  TIMER_DELAY,
  TIMER_ELAPSED,
  TIMER_INTERVAL,
  TIMER_REPEAT,
} from '../../assembly/protocol.ts';
import type { ListedTimer, TimerCallback, TimerState } from '../types.ts';
import type { Registry } from './registry.ts';
import { userCallback } from './task.ts';

function described({ timeline }: Registry, field: number): number {
  timeline.instance.words();
  const value = timeline.instance.doubles[DESCRIPTION + field];
  return Math.max(Math.min(value, Number.MAX_VALUE), -Number.MAX_VALUE);
}

function describeTimer(registry: Registry, timer: number): TimerState {
  registry.timeline.core.describeTimer(registry.timeline.address, timer);
  const elapsed = described(registry, TIMER_ELAPSED);
  return {
    callback: registry.closures.timers[2 * timer] as TimerCallback,
    interval: described(registry, TIMER_INTERVAL),
    repeat: described(registry, TIMER_REPEAT),
    delay: described(registry, TIMER_DELAY),
    elapsed: Number.isNaN(elapsed) ? undefined : elapsed,
  };
}

export function listTimersOf(registry: Registry, target: number): TimerState[] {
  const timers = registry.closures.timersOf(target).reverse();
  return timers.map((timer) => describeTimer(registry, timer));
}

function describeHandle(registry: Registry, id: number): ListedTimer & { order: number } {
  const { core, address } = registry.timeline;
  core.describeHandle(address, id);
  const [callback, argument] = registry.closures.exact.slice(2 * id, 2 * id + 2);
  const wait = described(registry, HANDLE_WAIT);
  const repeats = described(registry, HANDLE_REPEATS) !== 0;
  return {
    order: described(registry, HANDLE_ORDER),
    callback: userCallback(callback, argument) as TimerCallback,
    target: undefined,
    interval: repeats ? wait : 0,
    repeat: repeats ? Number.MAX_VALUE : 0,
    delay: repeats ? 0 : wait,
    elapsed: wait * core.handleProgress(address, id, described(registry, RECORD_GENERATION)),
  };
}

/** Each target's timers, and then the handles, in the order of scheduling. */
export function listEveryTimer(registry: Registry): ListedTimer[] {
  const { closures, targets } = registry;
  const listed: ListedTimer[] = [];
  targets.keys.forEach((key, target) => {
    if (key === undefined) return;
    for (const timer of closures.timersOf(target).reverse()) {
      listed.push({
        ...describeTimer(registry, timer),
        target: closures.timers[2 * timer + 1] as object,
      });
    }
  });
  const handles = registry.listHandles(0).map((id) => describeHandle(registry, id));
  for (const { order: _, ...handle } of handles.sort((a, b) => a.order - b.order))
    listed.push(handle);
  return listed;
}
