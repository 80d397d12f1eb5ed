import type { Scheduler } from './api/scheduler.ts';

/** Whether the target has an update or a timer. */
export function isScheduled(scheduler: Scheduler, target: object): boolean {
  return scheduler.getPriority(target) !== undefined || scheduler.getTimers(target).length > 0;
}
