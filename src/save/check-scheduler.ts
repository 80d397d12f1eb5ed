import { Scheduler } from '../api/scheduler.ts';
import { badValue } from '../errors.ts';
import { checkRewindable } from '../internals.ts';

export function checkScheduler(method: string, scheduler: unknown): void {
  if (scheduler instanceof Scheduler) checkRewindable(method, scheduler);
  else
    throw badValue(TypeError, 'scheduler', 'a Scheduler from the same copy of tickwork', scheduler);
}
