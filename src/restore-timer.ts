import type { Scheduler } from './scheduler.ts';
import type { TimerState } from './types.ts';

/** Schedules a timer so that it carries on from the state that it had elsewhere. */
export function restoreTimer(
  scheduler: Scheduler,
  target: object,
  timer: TimerState,
  paused: boolean,
): void {
  const { callback, interval, repeat, delay, elapsed } = timer;
  if (repeat < 0) return;
  scheduler.schedule(callback, target, interval, repeat, delay, paused);
  if (Number.isFinite(elapsed)) scheduler.setElapsed(callback, target, elapsed as number);
}
