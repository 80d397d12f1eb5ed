// The web's timeouts, on a scheduler's time.

import { checkFunction } from '../arguments.ts';
import { badValue } from '../errors.ts';
import { REPEAT_FOREVER, type Scheduler } from '../scheduler.ts';
import { Director } from './director.ts';

/** What `setTimeout` and `setInterval` return. It is the target of their timer. */
export class Timeout {
  /** @internal */
  constructor(
    /** @internal */ readonly scheduler: Scheduler,
    /** @internal */ readonly callback: (...args: unknown[]) => void,
    /** @internal */ readonly args: unknown[],
  ) {}
}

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

function fire(this: Timeout): void {
  const { callback, args } = this;
  if (args.length) callback(...args);
  else callback();
}

function setter(getScheduler: () => Scheduler, repeat: number): SetTimeout {
  return (callback, milliseconds, ...args) => {
    checkFunction('callback', callback);
    const timeout = new Timeout(getScheduler(), callback as Timeout['callback'], args);
    // As on the web, whatever is not a positive number means as soon as possible.
    const seconds = Math.max(Number(milliseconds) || 0, 0) / 1000;
    timeout.scheduler.schedule(fire, timeout, seconds, repeat, 0, false);
    return timeout;
  };
}

function sharedScheduler(): Scheduler {
  return Director.getInstance().getScheduler();
}

/** On the shared director's time. */
export const setTimeout: SetTimeout = /* @__PURE__ */ setter(sharedScheduler, 0);
/** On the shared director's time. */
export const setInterval: SetTimeout = /* @__PURE__ */ setter(sharedScheduler, REPEAT_FOREVER);

/** Clears a timeout or an interval of any scheduler. As on the web, anything else is ignored. */
export const clearTimeout: ClearTimeout = (timeout) => {
  if (timeout instanceof Timeout) timeout.scheduler.unschedule(fire, timeout);
};
export const clearInterval: ClearTimeout = clearTimeout;

/** The same four functions, on this scheduler's time. */
export function createTimeouts(scheduler: Scheduler): Timeouts {
  if (typeof scheduler?.schedule !== 'function') {
    throw badValue(TypeError, 'scheduler', 'a Scheduler', scheduler);
  }
  return {
    setTimeout: setter(() => scheduler, 0),
    setInterval: setter(() => scheduler, REPEAT_FOREVER),
    clearTimeout,
    clearInterval,
  };
}
