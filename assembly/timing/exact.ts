// Exact timing: each call has a due time, and calls are made in the order of time.

import { ENDS_RUN, enlist } from '../agenda';
import { DEBUG } from '../build';
import { MAX_CHAIN } from '../protocol';
import { NEVER, wakeAt } from '../structures/wake-tree';
import { Phase, Timeline } from '../timeline';
import { DELAYED, FROZEN, Timer } from '../timer';
import { dueTime, later, runsEachUpdate, TOLERANCE, timeOfStep, timePassed } from './due';

const MAX_STEPS: u32 = DEBUG ? 1 << 20 : 1 << 31;
/** Many timers may each start a short chain at one instant without being a runaway. */
const CHAIN_ALLOWED_PER_TIMER = 8;

export function wakeOf(line: Timeline, time: f64): i32 {
  return wakeAt(time - line.epoch);
}

/** Sums `dt` with compensation, so that the end does not depend on how time was sliced. */
export function beginFrame(line: Timeline): void {
  const before = line.total;
  const total = before + line.dt;
  const added = total - before;
  line.totalError += before - (total - added) + (line.dt - added);
  line.total = total;
  line.start = line.now;
  line.end = max(total + line.totalError, line.now);
  line.deadline = max(total + line.totalError + TOLERANCE, line.now);
  line.chainInstant = -Infinity;
}

/** The clock counts as at least a second, since near 0 it could creep for ever. */
function isTooShortToMoveClock(line: Timeline, time: f64): bool {
  const clock = later(line.end, 1);
  return clock + time <= clock;
}

/** Whether the timer's next call is its last, because it would otherwise repeat without end. */
export function stalls(line: Timeline, timer: Timer): bool {
  return (
    isTooShortToMoveClock(line, timer.interval) &&
    timer.interval > 0 &&
    timer.repeat > <u32>MAX_CHAIN
  );
}

/** Counts a call that is about to be planned, and says whether it is one link too many. */
export function overrunsChain(line: Timeline, wait: f64, isNewTimer: bool): bool {
  if (line.phase !== Phase.Calling || !isTooShortToMoveClock(line, wait)) return false;
  if (!isTooShortToMoveClock(line, line.now - line.chainInstant)) {
    line.chainInstant = line.now;
    line.chainFirstOrder = line.lastOrder + 1;
    line.chainAllowed = MAX_CHAIN + CHAIN_ALLOWED_PER_TIMER * (line.timers.count - 1);
  }
  const isLink = !isNewTimer || line.mailbox.cursor.tie >= line.chainFirstOrder;
  return isLink && --line.chainAllowed < 0;
}

/** The present, as the timer's origin counts it. */
export function clockOf(line: Timeline, timer: Timer): f64 {
  return timer.has(FROZEN) ? 0 : line.now;
}

/** Makes the timer due one threshold after `origin`, or now if that has passed. */
export function countFrom(line: Timeline, timer: Timer, origin: f64): void {
  timer.origin = origin;
  if (runsEachUpdate(timer)) {
    // Once an update has reached its end, such a timer waits for the next.
    timer.servedFrame = origin - clockOf(line, timer) + line.now >= line.end ? line.frame : 0;
  } else {
    timer.steps = 1;
  }
}

/** When the wait for the next call began. */
export function startOfWait(timer: Timer): f64 {
  return runsEachUpdate(timer) || timer.steps === 1
    ? timer.origin
    : timeOfStep(timer, timer.steps - 1);
}

export function remainingOf(line: Timeline, timer: Timer): f64 {
  if (runsEachUpdate(timer)) return line.end - line.now;
  return timeOfStep(timer, timer.steps) - clockOf(line, timer);
}

/** Puts the timer on the agenda if it is due in the open window. Returns its wake. */
export function examine(line: Timeline, id: u32, timer: Timer): i32 {
  const due = dueTime(line, timer);
  const wake = wakeOf(line, due);
  if (wake > line.window) return wake;
  const eachUpdate = runsEachUpdate(timer);
  if (due > line.deadline || (eachUpdate && timer.servedFrame === line.frame)) {
    line.wastedWakes++;
    return wake;
  }
  // Slightly early, since the true next time is rounded another way.
  const next = (due + timer.interval) * (1 - 4 * f64.EPSILON);
  const comesAgain = !eachUpdate && wakeOf(line, next) <= line.window;
  const endsRun = comesAgain || !timer.repeat || stalls(line, timer);
  enlist(line, timer, due, endsRun ? id | ENDS_RUN : id, timePassed(line, timer));
  return NEVER;
}

/** Moves a timer on to its next call, after one that was not its last. */
export function settle(line: Timeline, timer: Timer): void {
  const wasOverdue = line.now > timeOfStep(timer, timer.steps);
  if (wasOverdue || timer.has(DELAYED) || runsEachUpdate(timer) || timer.steps === MAX_STEPS) {
    timer.flags &= ~DELAYED;
    timer.threshold = timer.interval;
    timer.origin = line.now;
    if (runsEachUpdate(timer)) timer.servedFrame = line.frame;
    else timer.steps = 1;
  } else {
    timer.steps++;
  }
}
