// The web's timeouts, on a scheduler's time.

import { AFTER, EVERY } from '../../assembly/protocol.ts';
import { checkFunction } from '../arguments.ts';
import { badValue } from '../errors.ts';
import type { Scheduler } from './scheduler.ts';
import { Timer } from './timer.ts';

// As on the web, timeouts that are nested deeply take some time, so that polling lets time pass.
const FREELY_NESTED = 5;
const LEAST_NESTED_MILLISECONDS = 4;

/** What `setTimeout` and `setInterval` return. */
export type Timeout = Timer;

interface Task {
  callback: (...args: unknown[]) => void;
  args: unknown[];
  depth: number;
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

function run({ callback, args, depth: ownDepth }: Task): void {
  const outerDepth = depth;
  depth = ownDepth;
  try {
    if (args.length) callback(...args);
    else callback();
  } finally {
    depth = outerDepth;
  }
}

/** @internal */
export function setter(getScheduler: () => Scheduler, repeats: boolean): SetTimeout {
  return (callback, milliseconds, ...args) => {
    checkFunction('callback', callback);
    // As on the web, whatever is not a positive number means as soon as possible.
    let wait = Math.max(Number(milliseconds) || 0, 0);
    // An interval of 0 runs once a frame, so it needs no clamping.
    if (depth > FREELY_NESTED && (wait || !repeats))
      wait = Math.max(wait, LEAST_NESTED_MILLISECONDS);
    const handles = getScheduler()._handles;
    const task = { callback, args, depth: depth + 1 };
    const id = handles.add(repeats ? EVERY : AFTER, wait / 1000, run, task, 0);
    return new Timer(handles, id, handles.generation);
  };
}

/** Clears a timeout or an interval of any scheduler. As on the web, anything else is ignored. */
export const clearTimeout: ClearTimeout = (timeout) => {
  // Not `instanceof`, as it may come from another copy of this package.
  if (timeout?._handles) timeout.cancel();
};
export const clearInterval: ClearTimeout = clearTimeout;

/** The web's four functions, on this scheduler's time. */
export function createTimeouts(scheduler: Scheduler): Timeouts {
  if (!scheduler?._handles) throw badValue(TypeError, 'scheduler', 'a Scheduler', scheduler);
  return {
    setTimeout: setter(() => scheduler, false),
    setInterval: setter(() => scheduler, true),
    clearTimeout,
    clearInterval,
  };
}
