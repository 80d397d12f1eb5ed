// The life of one timer in exact timing. A change follows `prepareChange`, and then cannot fail.

import { later } from '../../structures/numbers';
import { DELAYED, flagsFor, HANDLE, HELD, REPEATS, RUNNING } from '../timer';
import { file, fileAt, refile, unfile } from './agenda';
import { reachOf } from './clock';
import { clockAt, clockIdOf, readingAt, timeOfReading } from './clocks';
import { ExactTiming } from './state';
import { ExactTimer, HandleTimer, QUEUED, ScheduledTimer } from './timer';

function presentOf(timing: ExactTiming, timer: ExactTimer): f64 {
  return readingAt(timing, clockIdOf(timer), timing.now);
}

/** The present, as the timer's origin counts it. */
function clockOf(timing: ExactTiming, timer: ExactTimer): f64 {
  return timer.state === HELD ? 0 : presentOf(timing, timer);
}

/** Makes the timer due one wait after `origin`, or now if that has passed. */
function countFrom(timing: ExactTiming, timer: ExactTimer, origin: f64): void {
  timer.origin = origin;
  if (timer.runsEachUpdate) {
    // Once an update has reached its end, such a timer waits for the next. A delayed one always does.
    const isAtEnd = origin - clockOf(timing, timer) + timing.now >= timing.end;
    timer.steps = isAtEnd || timer.has(DELAYED) ? timing.update : 0;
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
  timer: ScheduledTimer,
  owner: u32,
  clock: u32,
  isHeld: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  timer.reset(owner, flagsFor(repeat, delay) | (isHeld ? HELD : RUNNING));
  timer.interval = later(interval, 0);
  timer.repeat = repeat;
  timer.clock = clock;
  begin(timing, id, timer, delay > 0 ? delay : timer.interval);
}

/** A batch's one-shot, which is due at `due` to the last bit. That may be in the past. */
export function startAt(timing: ExactTiming, id: u32, isHeld: bool, due: f64): void {
  const timer = changetype<ScheduledTimer>(timing.timer(id));
  startScheduled(timing, id, timer, 0, 0, true, due - timing.now, 0, 0);
  if (due < Infinity) {
    timer.origin = isHeld ? due - timing.now : due;
    timer.steps = 0;
  }
  if (!isHeld) file(timing, id, timer);
}

/** When a call that is made at `key` was due, which is earlier only if `startAt` said so. */
export function dueTimeOfCall(timer: ExactTimer, key: f64): f64 {
  return !timer.steps && !timer.has(REPEATS) && reachOf(timer.origin) < key ? timer.origin : key;
}

/** A handle that the caller must give a due time, and file. */
export function createHandle(
  timing: ExactTiming,
  clock: u32,
  flags: u32,
  wait: f64,
  priority: f64,
  generation: f64,
): u32 {
  const id = timing.timers.add();
  const timer = changetype<HandleTimer>(timing.timer(id));
  timer.reset(clock, HANDLE | flags);
  timer.priority = priority;
  timer.generation = generation;
  timer.order = ++timing.lastOrder;
  timer.wait = wait;
  if (clock) joinClock(timing, id, timer);
  return id;
}

function joinClock(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  const clock = clockAt(timing, timer.owner);
  clock.firstHandle = timing.timers.link(id, timer, clock.firstHandle);
}

export function leaveClock(timing: ExactTiming, timer: ExactTimer): void {
  if (!timer.owner) return;
  const clock = clockAt(timing, timer.owner);
  clock.firstHandle = timing.timers.unlink(timer, clock.firstHandle);
}

/** A one-shot is due at `due` to the last bit, which `now + wait` may not be. */
export function startHandle(timing: ExactTiming, id: u32, due: f64): void {
  const timer = timing.timer(id);
  if (i32(timer.has(REPEATS)) | i32(due === Infinity)) {
    countFrom(timing, timer, presentOf(timing, timer));
    file(timing, id, timer);
  } else {
    timer.origin = due;
    timer.steps = 0;
    fileAt(timing, id, timer, timeOfReading(timing, timer.owner, due));
  }
}

/** Before their clock is set: takes the running timers of a list off the agenda. */
export function unfileList(timing: ExactTiming, first: u32): void {
  for (let id = first; id; id = timing.timer(id).chain) {
    const timer = timing.timer(id);
    unfile(timing, id, timer);
    if (timer.state >= RUNNING) timer.state = QUEUED;
  }
}

export function refileList(timing: ExactTiming, first: u32): void {
  for (let id = first; id; id = timing.timer(id).chain) {
    if (timing.timer(id).state >= RUNNING) refile(timing, id);
  }
}

/** Between those two: has scheduled timers that were on the scheduler's clock go on on this one. */
export function moveListToClock(timing: ExactTiming, first: u32, clock: u32): void {
  const shift = readingAt(timing, clock, timing.now) - timing.now;
  for (let id = first; id; id = timing.timer(id).chain) {
    const timer = changetype<ScheduledTimer>(timing.timer(id));
    timer.clock = clock;
    if (timer.state !== HELD) timer.origin += shift;
  }
}

export function restart(timing: ExactTiming, id: u32, timer: ExactTimer, wait: f64): void {
  unfile(timing, id, timer);
  if (timer.has(DELAYED)) timer.setFlag(REPEATS | DELAYED, false);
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

export function setHeld(timing: ExactTiming, id: u32, timer: ExactTimer, isHeld: bool): void {
  if (isHeld && timer.state >= RUNNING) {
    unfile(timing, id, timer);
    timer.origin -= presentOf(timing, timer);
    timer.state = HELD;
  } else if (!isHeld && timer.state === HELD) {
    timer.origin += presentOf(timing, timer);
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
  if (timer.runsEachUpdate) {
    const end = later(timing.end, timing.now);
    return readingAt(timing, clockIdOf(timer), end) - presentOf(timing, timer);
  }
  return later(timer.timeOfStep(timer.steps) - clockOf(timing, timer), 0);
}
