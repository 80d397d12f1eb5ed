// Timers that are known by an id and a generation. They always keep exact time.

import { AT, ENDLESS_CHAIN, EVERY, IN_THE_PAST, NEXT_FRAME, NO_INTERVAL } from '../protocol';
import { checkStack } from '../stack';
import { later } from '../structures/numbers';
import { prepareChange, unfile } from '../timing/exact/agenda';
import { isPast } from '../timing/exact/clock';
import { readingAt } from '../timing/exact/clocks';
import { overrunsChain } from '../timing/exact/runaways';
import { Stage } from '../timing/exact/state';
import { HandleTimer, isOneShot } from '../timing/exact/timer';
import * as exact from '../timing/exact/timers';
import {
  DELAYED,
  ENDED,
  ENDING,
  HANDLE,
  HELD,
  PAUSED,
  PAUSED_IN_BULK,
  REPEATS,
  RUNNING,
} from '../timing/timer';
import { ensureExactClock } from './clock';
import { Scheduler } from './scheduler';

const MOST_TOGGLED: u32 = 4096;

export function handleAt(scheduler: Scheduler, id: u32): HandleTimer {
  return changetype<HandleTimer>(scheduler.exact.timer(id));
}

export function isLive(timer: HandleTimer): bool {
  return timer.has(HANDLE) && timer.state !== ENDING && timer.state !== ENDED;
}

/** Whether this id is still the timer that was given this generation. */
export function isCurrent(scheduler: Scheduler, id: u32, generation: f64): bool {
  if (!id || !scheduler.hasExact || id > scheduler.exact.timers.top) return false;
  const timer = handleAt(scheduler, id);
  return isLive(timer) && timer.generation === generation;
}

/** Returns the id, or a refusal. `NEXT_FRAME` takes 0 seconds. */
export function addHandle(
  scheduler: Scheduler,
  scope: u32,
  kind: i32,
  seconds: f64,
  priority: f64,
  generation: f64,
): i32 {
  ensureExactClock(scheduler);
  const timing = scheduler.exact;
  const now = readingAt(timing, scope, timing.now);
  let wait = seconds;
  let due = now + seconds;
  if (kind === AT) {
    due = scope ? seconds : seconds + scheduler.rewound;
    if (isPast(due, now)) return IN_THE_PAST;
    wait = later(due - now, 0);
  }
  prepareChange(timing);
  let flags = RUNNING;
  if (kind >= EVERY) flags |= kind === EVERY ? REPEATS : REPEATS | DELAYED;
  const awaitsUpdate = kind >= EVERY && !wait && !(kind === NEXT_FRAME && timing.isInLeg);
  if (!awaitsUpdate && overrunsChain(timing, wait, scope, true)) return ENDLESS_CHAIN;
  const id = exact.createHandle(timing, scope, flags, wait, priority, generation);
  exact.startHandle(timing, id, due);
  return id;
}

export function cancelHandle(scheduler: Scheduler, id: u32): void {
  const timer = handleAt(scheduler, id);
  unfile(scheduler.exact, id, timer);
  exact.leaveClock(scheduler.exact, timer);
  scheduler.exact.timers.free(id, timer);
}

/** A handle is held while it has either of its two flags. */
function followFlags(scheduler: Scheduler, id: u32): void {
  prepareChange(scheduler.exact);
  const timer = handleAt(scheduler, id);
  exact.setHeld(scheduler.exact, id, timer, timer.has(PAUSED | PAUSED_IN_BULK));
}

/** Comes before exact time moves, and before anything asks how handles are filed. */
export function applyToggledHandles(scheduler: Scheduler): void {
  const toggled = scheduler.toggledHandles;
  checkStack();
  for (; toggled.length; toggled.length--) {
    const id = toggled.get(toggled.length - 1);
    if (isLive(handleAt(scheduler, id))) followFlags(scheduler, id);
  }
}

/** While time stands still the timer need not follow, so a pause that is undone costs nothing. */
export function setHandleFlag(scheduler: Scheduler, id: u32, flag: u32, isSet: bool): void {
  const toggled = scheduler.toggledHandles;
  if (toggled.length === MOST_TOGGLED) applyToggledHandles(scheduler);
  toggled.reserve(1);
  const timer = handleAt(scheduler, id);
  timer.setFlag(flag, isSet);
  if (timer.has(PAUSED | PAUSED_IN_BULK) === (timer.state === HELD)) return;
  toggled.push(id);
  if (scheduler.exact.stage !== Stage.Closed) applyToggledHandles(scheduler);
}

/** Sets or clears `PAUSED_IN_BULK` on the handles up to this generation, and counts them. */
export function setHandlesPaused(scheduler: Scheduler, isPaused: bool, generation: f64): u32 {
  let count: u32 = 0;
  for (let id: u32 = 1; scheduler.hasExact && id <= scheduler.exact.timers.top; id++) {
    const timer = handleAt(scheduler, id);
    if (!isLive(timer) || timer.generation > generation) continue;
    setHandleFlag(scheduler, id, PAUSED_IN_BULK, isPaused);
    count++;
  }
  return count;
}

/** With `seconds` `NaN`, it waits as long as before. Returns 0, or a refusal. */
export function restartHandle(scheduler: Scheduler, id: u32, seconds: f64): i32 {
  const timing = scheduler.exact;
  prepareChange(timing);
  const timer = handleAt(scheduler, id);
  if (seconds === 0 && !isOneShot(timer)) return NO_INTERVAL;
  const wait = Number.isNaN(seconds) ? timer.wait : seconds;
  if (overrunsChain(timing, wait, timer.owner, false)) return ENDLESS_CHAIN;
  exact.restart(timing, id, timer, wait);
  return 0;
}

/** From 0 when a wait begins, to 1 when it is over. */
export function progressOf(scheduler: Scheduler, id: u32): f64 {
  const timer = handleAt(scheduler, id);
  if (timer.wait === Infinity) return 0;
  const remaining = exact.remainingOf(scheduler.exact, timer);
  return remaining ? later(1 - remaining / timer.wait, 0) : 1;
}
