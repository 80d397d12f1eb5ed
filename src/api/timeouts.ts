// The web's timeouts, on a scheduler's time.

import { checkFunction } from '../arguments.ts';
import { runTask, type Task } from '../bridge/task.ts';
import { badValue } from '../errors.ts';
import type { Scheduler } from './scheduler.ts';

// As on the web, timeouts that are nested deeply take some time, so that polling lets time pass.
const FREELY_NESTED = 5;
const LEAST_NESTED_MILLISECONDS = 4;

/** What `setTimeout` and `setInterval` return. */
export interface Timeout {
  cancel(): void;
}

/** How deeply the timeout whose callback is running is nested. */
let depth = 0;

export type SetTimeout = <Args extends unknown[]>(
  callback: (...args: Args) => void,
  milliseconds?: number,
  ...args: Args
) => Timeout;

export type ClearTimeout = (timeout: Timeout | null | undefined) => void;

export interface Timeouts {
  setTimeout: SetTimeout;
  setInterval: SetTimeout;
  clearTimeout: ClearTimeout;
  clearInterval: ClearTimeout;
}

class TimeoutTask implements Task {
  private readonly depth = depth + 1;

  constructor(
    readonly callback: (...args: unknown[]) => void,
    private readonly args: unknown[],
  ) {}

  run(): void {
    const { callback, args } = this;
    const outerDepth = depth;
    depth = this.depth;
    try {
      if (args.length) callback(...args);
      else callback();
    } finally {
      depth = outerDepth;
    }
  }
}

/** A handle needs an interval. Under `install`, targets may share a key, so each has its own callback. */
function everyFrame(scheduler: Scheduler, task: Task): Timeout {
  const callback = (): void => task.run();
  scheduler.schedule(callback, task);
  const timeout = { _handles: true, cancel: () => scheduler.unschedule(callback, task) };
  return timeout;
}

/** @internal */
export function setter(getScheduler: () => Scheduler, repeats: boolean): SetTimeout {
  return (callback, milliseconds, ...args) => {
    checkFunction('callback', callback);
    const task = new TimeoutTask(callback as TimeoutTask['callback'], args);
    // As on the web, whatever is not a positive number means as soon as possible.
    const least = depth > FREELY_NESTED ? LEAST_NESTED_MILLISECONDS : 0;
    const wanted = Math.max(Number(milliseconds) || 0, 0);
    const seconds = Math.max(wanted, least) / 1000;
    if (!repeats) return getScheduler().after(seconds, runTask, task);
    if (wanted / 1000 === 0) return everyFrame(getScheduler(), task);
    return getScheduler().every(seconds, runTask, task);
  };
}

/** Clears a timeout or an interval of any scheduler. As on the web, anything else is ignored. */
export const clearTimeout: ClearTimeout = (timeout) => {
  // Not `instanceof`, as it may come from another copy of this package.
  if ((timeout as { _handles?: unknown } | undefined)?._handles) timeout?.cancel();
};
export const clearInterval: ClearTimeout = clearTimeout;

/** The web's four functions, on this scheduler's time. */
export function createTimeouts(scheduler: Scheduler): Timeouts {
  if (typeof scheduler?.after !== 'function')
    throw badValue(TypeError, 'scheduler', 'a Scheduler', scheduler);
  return {
    setTimeout: setter(() => scheduler, false),
    setInterval: setter(() => scheduler, true),
    clearTimeout,
    clearInterval,
  };
}
