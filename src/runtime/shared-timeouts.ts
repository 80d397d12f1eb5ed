import type { Scheduler } from '../api/scheduler.ts';
import { type SetTimeout, setter } from '../api/timeouts.ts';
import { Director } from './director.ts';

function sharedScheduler(): Scheduler {
  return Director.getInstance().getScheduler();
}

/** On the shared director's time. */
export const setTimeout: SetTimeout = /* @__PURE__ */ setter(sharedScheduler, false);
/** On the shared director's time. */
export const setInterval: SetTimeout = /* @__PURE__ */ setter(sharedScheduler, true);
