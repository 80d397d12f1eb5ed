// The clock of exact timing, and what counts as one instant.

import { later } from '../../structures/numbers';
import { clockIdOf, rateOf, readingAt, timeOfReading } from './clocks';
import { ExactTiming } from './state';
import { ExactTimer } from './timer';

/** A call due this soon after the end of an update belongs to it. */
const NANOSECOND: f64 = 1e-9;
/** Two sums of three rounded terms, equal on paper, differ by up to three epsilons. */
const ROUNDING: f64 = 3.5 * f64.EPSILON;

/** How far another time may be from this one and still be the same instant. */
export function roundingAt(time: f64): f64 {
  return abs(time) * ROUNDING;
}

/** The last time of the instant that begins at this one. */
export function reachOf(time: f64): f64 {
  return time + roundingAt(time);
}

/** How far a call may be past this end of an update, and `at` before this present. */
export function toleranceAt(time: f64): f64 {
  return later(roundingAt(time), NANOSECOND);
}

export function isPast(time: f64, now: f64): bool {
  return time < now - toleranceAt(now);
}

/** Sets the bounds of a new update. The sum is compensated, so slicing does not move its end. */
export function addToClock(timing: ExactTiming, dt: f64): void {
  const before = timing.total;
  const total = before + dt;
  const added = total - before;
  timing.totalError += before - (total - added) + (dt - added);
  timing.total = total;
  const end = total + timing.totalError;
  timing.dt = dt;
  timing.start = timing.now;
  timing.end = later(end, timing.now);
  timing.deadline = later(end + toleranceAt(end), reachOf(timing.now));
}

/** It may be in the past, if a shorter interval or `setElapsed` has put it there. */
export function dueTime(timing: ExactTiming, timer: ExactTimer): f64 {
  if (!timing.clocks.count)
    return timer.runsEachUpdate ? timing.end : timer.timeOfStep(timer.steps);
  return dueOnClock(timing, timer, clockIdOf(timer));
}

function dueOnClock(timing: ExactTiming, timer: ExactTimer, clock: u32): f64 {
  if (timer.runsEachUpdate) return rateOf(timing, clock) ? timing.end : Infinity;
  return timeOfReading(timing, clock, timer.timeOfStep(timer.steps));
}

/** What is overdue, or due within rounding, belongs to the present instant. */
export function keyFor(timing: ExactTiming, due: f64): f64 {
  return due > reachOf(timing.now) ? due : timing.now;
}

/** What a scheduled timer's callback is given. */
export function timePassed(timing: ExactTiming, timer: ExactTimer): f64 {
  return timer.runsEachUpdate ? timeSinceLastUpdate(timing, timer) : timer.wait;
}

function timeSinceLastUpdate(timing: ExactTiming, timer: ExactTimer): f64 {
  const clock = clockIdOf(timer);
  const end = readingAt(timing, clock, timing.end);
  const passed = later(end - timer.origin, 0);
  const whole = timing.dt * rateOf(timing, clock);
  return abs(passed - whole) <= toleranceAt(end) ? whole : passed;
}
