// The life of one timer in exact timing. A change follows `prepareChange`, and then cannot fail.

import { DEBUG } from '../../build';
import { FOREVER, IS_ONE_SHOT, TIMER_STALLED } from '../../protocol';
import { Entry } from '../../structures/entry';
import { later } from '../../structures/numbers';
import { DELAYED, ENDING, flagsFor, HANDLE, HELD, REPEATS, RUNNING } from '../timer';
import { file, fileAt, reserveFiling, unfile } from './agenda';
import { reachOf } from './clock';
import { stalls } from './runaways';
import { ExactTiming } from './state';
import { ExactTimer, HandleTimer, ScheduledTimer } from './timer';

const MAX_STEPS: u32 = DEBUG ? 1 << 20 : 1 << 30;

/** The present, as the timer's origin counts it. */
function clockOf(timing: ExactTiming, timer: ExactTimer): f64 {
  return timer.state === HELD ? 0 : timing.now;
}

/** Makes the timer due one wait after `origin`, or now if that has passed. */
function countFrom(timing: ExactTiming, timer: ExactTimer, origin: f64): void {
  timer.origin = origin;
  if (timer.runsEachUpdate) {
    // Once an update has reached its end, such a timer waits for the next.
    const isAtEnd = origin - clockOf(timing, timer) + timing.now >= timing.end;
    timer.steps = isAtEnd ? timing.update : 0;
  } else {
    timer.steps = 1;
  }
}

function fileIfRunning(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  if (timer.state >= RUNNING) file(timing, id, timer);
}

/** Counts afresh from now, and goes last among ties. */
function begin(timing: ExactTiming, id: u32, timer: ExactTimer, wait: f64): void {
  timer.order = ++timing.lastOrder;
  timer.wait = wait;
  countFrom(timing, timer, clockOf(timing, timer));
  fileIfRunning(timing, id, timer);
}

export function startScheduled(
  timing: ExactTiming,
  id: u32,
  owner: u32,
  isHeld: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  const timer = changetype<ScheduledTimer>(timing.timer(id));
  timer.reset(owner, flagsFor(repeat, delay) | (isHeld ? HELD : RUNNING));
  timer.interval = later(interval, 0);
  timer.repeat = repeat;
  begin(timing, id, timer, delay > 0 ? delay : timer.interval);
}

/** A one-shot is due at `due` to the last bit, which `now + wait` may not be. */
export function startHandle(
  timing: ExactTiming,
  repeats: bool,
  wait: f64,
  due: f64,
  priority: f64,
  generation: f64,
): u32 {
  const id = timing.timers.add();
  const timer = changetype<HandleTimer>(timing.timer(id));
  timer.reset(0, HANDLE | RUNNING | (repeats ? REPEATS : 0));
  timer.priority = priority;
  timer.generation = generation;
  timer.order = ++timing.lastOrder;
  timer.wait = wait;
  if (repeats || wait === Infinity) {
    countFrom(timing, timer, timing.now);
    file(timing, id, timer);
  } else {
    timer.origin = due;
    timer.steps = 0;
    fileAt(timing, id, timer, due);
  }
  return id;
}

export function restart(timing: ExactTiming, id: u32, timer: ExactTimer, wait: f64): void {
  unfile(timing, id, timer);
  begin(timing, id, timer, wait);
}

/** A new interval counts from the timer's last call. */
export function retune(timing: ExactTiming, id: u32, interval: f64): void {
  const timer = changetype<ScheduledTimer>(timing.timer(id));
  interval = later(interval, 0);
  if (interval === timer.interval) return;
  unfile(timing, id, timer);
  timer.interval = interval;
  if (!timer.has(DELAYED)) {
    const startOfWait = timer.startOfWait;
    timer.wait = interval;
    countFrom(timing, timer, startOfWait);
  }
  fileIfRunning(timing, id, timer);
}

export function setHeld(timing: ExactTiming, id: u32, isHeld: bool): void {
  const timer = timing.timer(id);
  if (isHeld && timer.state >= RUNNING) {
    unfile(timing, id, timer);
    timer.origin -= timing.now;
    timer.state = HELD;
  } else if (!isHeld && timer.state === HELD) {
    timer.origin += timing.now;
    file(timing, id, timer);
  }
}

export function setElapsed(timing: ExactTiming, id: u32, elapsed: f64): void {
  const timer = timing.timer(id);
  unfile(timing, id, timer);
  countFrom(timing, timer, clockOf(timing, timer) - elapsed);
  fileIfRunning(timing, id, timer);
}

export function elapsedOf(timing: ExactTiming, timer: ExactTimer): f64 {
  return clockOf(timing, timer) - timer.startOfWait;
}

export function remainingOf(timing: ExactTiming, timer: ExactTimer): f64 {
  if (timer.runsEachUpdate) return later(timing.end - timing.now, 0);
  return later(timer.timeOfStep(timer.steps) - clockOf(timing, timer), 0);
}

/** Moves a timer on to its next call, after one that was not its last. */
function moveOn(timing: ExactTiming, id: u32, timer: ExactTimer, interval: f64): void {
  const keepsOrigin =
    !timer.has(DELAYED) &&
    interval !== 0 &&
    timer.steps !== MAX_STEPS &&
    reachOf(timer.timeOfStep(timer.steps)) >= timing.now;
  if (keepsOrigin) {
    timer.steps++;
  } else {
    timer.setFlag(DELAYED, false);
    timer.wait = interval;
    timer.origin = timing.now;
    timer.steps = interval === 0 ? timing.update : 1;
  }
  file(timing, id, timer);
}

function reach(timing: ExactTiming, entry: Entry): void {
  timing.now = entry.key;
  timing.callingOrder = entry.tie;
}

/** Settles the calls of one-shot handles that come next. Returns whether no other is left. */
export function settleOneShots(timing: ExactTiming, cursor: usize): bool {
  let entry = timing.upcoming;
  do {
    if (!(entry.word & IS_ONE_SHOT)) return false;
    reach(timing, entry);
    timing.timers.free(entry.id, timing.timer(entry.id));
    entry = entry.plus(1);
    timing.upcoming = entry;
  } while (entry.address !== cursor);
  return true;
}

/** Returns whether the timer is now `ENDING`. */
function settleFromRecord(timing: ExactTiming, id: u32): bool {
  reserveFiling(timing);
  const timer = timing.timer(id);
  const scheduled = changetype<ScheduledTimer>(timer);
  const isHandle = timer.has(HANDLE);
  const interval = isHandle ? timer.wait : scheduled.interval;
  const repeat = isHandle ? <u32>FOREVER : scheduled.repeat;
  if (!isHandle) timing.calling = id;
  if (!repeat || stalls(timing, interval, repeat)) {
    if (repeat) timing.mailbox.news |= TIMER_STALLED;
    timer.state = ENDING;
    return true;
  }
  if (repeat !== <u32>FOREVER) scheduled.repeat--;
  moveOn(timing, id, timer, interval);
  return false;
}

/**
 * Settles the calls that the facade has made, as far as one that leaves its timer `ENDING`, whose
 * id it returns. It returns 0 once it has settled them all.
 */
export function settleToNextEnding(timing: ExactTiming): u32 {
  const cursor = timing.mailbox.cursor;
  while (timing.upcoming.address !== cursor) {
    timing.calling = 0;
    if (settleOneShots(timing, cursor)) break;
    const entry = timing.upcoming;
    if (entry.id) reach(timing, entry);
    const isEnding = entry.id !== 0 && settleFromRecord(timing, entry.id);
    timing.upcoming = entry.plus(1);
    if (isEnding) return entry.id;
  }
  return 0;
}
