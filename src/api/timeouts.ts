// The web's timeouts, on a scheduler's time.

import { EVERY } from '../../assembly/protocol.ts';
import { checkFunction } from '../arguments.ts';
import { runTask, type Task } from '../bridge/task.ts';
import { badValue } from '../errors.ts';
import type { Scheduler } from './scheduler.ts';

// As on the web, timeouts that are nested deeply take some time, so that polling lets time pass.
const FREELY_NESTED = 5;
const LEAST_NESTED_MILLISECONDS = 4;

const NO_ARGS: unknown[] = [];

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

/** @internal */
export class TimeoutTask implements Task {
  constructor(
    readonly callback: (...args: unknown[]) => void,
    readonly args: unknown[],
    readonly depth: number,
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

/** @internal */
export function setter(getScheduler: () => Scheduler, repeats: boolean): SetTimeout {
  return (callback, milliseconds, ...args) => {
    checkFunction('callback', callback);
    const task = new TimeoutTask(
      callback as TimeoutTask['callback'],
      args.length ? args : NO_ARGS,
      depth + 1,
    );
    // As on the web, whatever is not a positive number means as soon as possible.
    const least = depth > FREELY_NESTED ? LEAST_NESTED_MILLISECONDS : 0;
    const wanted = Math.max(Number(milliseconds) || 0, 0);
    const seconds = Math.max(wanted, least) / 1000;
    if (!repeats) return getScheduler().after(seconds, runTask, task);
    return getScheduler()._addHandle(EVERY, wanted / 1000 && seconds, runTask, task, 0);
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
