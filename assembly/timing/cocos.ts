// Cocos timing: `elapsed += dt` on each turn, and a call when it reaches the threshold.
//
// The shared sums gain `dt` at the end of the frame. Until then each holds the time before this
// frame, which is what a timer keeps if it is paused before its turn.

import { cancel, ENDS_RUN, enlist, listedEntryOf, SETTLED, STANDS, withdraw } from '../agenda';
import { DEBUG } from '../build';
import { FOREVER } from '../protocol';
import { Entry } from '../structures/entry';
import { AT_ONCE, NEVER, wakeAt } from '../structures/wake-tree';
import { NONE_STANDING, Phase, Timeline } from '../timeline';
import { DELAYED, LATE, LISTED, SHARES_SUM, STARTED, Timer } from '../timer';
import { later } from './due';
import { areWakesTooCoarse, rebaseWakes } from './rebase';

// A wake is never late. Each frame rounds a sum by at most 2^-53 of its size, and every timer is
// examined at least once in 2^26 frames, so a margin of 2^-23 covers a timer's sum (which may
// stray to four times its threshold under a negative time scale) and the clock's.
const FRAMES_BETWEEN_REBASES: u32 = DEBUG ? 1 << 6 : 1 << 26;
const MARGIN: f64 = f32.EPSILON;
/** A timer stands only if its interval is this far inside `dt`, so that jitter leaves it be. */
const STANDING_SHARE_OF_DT: f64 = 0.75;

function wakeAfter(line: Timeline, threshold: f64, elapsed: f64): i32 {
  return wakeAt((line.clock + threshold) * (1 - MARGIN) - elapsed - abs(elapsed) * 2 * MARGIN);
}

/** Whether the timers' part of this frame has begun and not yet passed this place and order. */
export function isAhead(line: Timeline, place: u32, order: u32): bool {
  if (line.phase !== Phase.Calling) return line.phase === Phase.Sweeping;
  return line.mailbox.cursor.precedes(<f64>place, order);
}

/** Whether the sweep has reset the timer for a turn that has not come: its first, or a call. */
function wasResetEarly(line: Timeline, timer: Timer): bool {
  return (
    timer.has(SHARES_SUM) && timer.sum === line.freshSum && isAhead(line, timer.place, timer.order)
  );
}

/** Puts the timer back as it was before such a reset. Whatever looks at one timer starts here. */
export function undoEarlyReset(line: Timeline, timer: Timer): bool {
  if (!wasResetEarly(line, timer)) return false;
  const entry = listedEntryOf(line, timer);
  hold(line, timer, entry ? entry.value : 0);
  if (entry) cancel(line, entry);
  else timer.flags &= ~STARTED;
  return true;
}

/** Not for a timer that was reset early. */
export function elapsedOf(line: Timeline, timer: Timer): f64 {
  if (!timer.has(SHARES_SUM)) return timer.elapsed;
  const before = line.sums.valueOf(timer.sum);
  const hadTurn = line.phase === Phase.Calling && !isAhead(line, timer.place, timer.order);
  return hadTurn ? before + line.dt : before;
}

/** Takes the timer out of its sum, and keeps its elapsed time in the record. */
export function hold(line: Timeline, timer: Timer, elapsed: f64): void {
  if (timer.has(SHARES_SUM)) line.sums.leave(timer.sum);
  timer.flags &= ~SHARES_SUM;
  timer.elapsed = elapsed;
}

/** The sum that will be 0 when this frame ends. The timeline holds it until then. */
function freshSum(line: Timeline): u32 {
  return line.freshSum ? line.freshSum : createFreshSum(line);
}

function createFreshSum(line: Timeline): u32 {
  line.freshSum = line.sums.create(-line.dt);
  return line.freshSum;
}

function joinSum(line: Timeline, timer: Timer): void {
  const sums = line.sums;
  const recent = line.recentSum;
  if (!timer.has(STARTED)) {
    timer.sum = line.sums.join(freshSum(line));
  } else if (
    recent &&
    recent !== line.freshSum &&
    sums.holdersOf(recent) &&
    sums.valueOf(recent) === timer.elapsed
  ) {
    timer.sum = sums.join(recent);
  } else {
    timer.sum = line.recentSum = sums.create(timer.elapsed);
  }
  timer.flags |= STARTED | SHARES_SUM;
}

function reset(line: Timeline, timer: Timer): void {
  line.sums.leave(timer.sum);
  timer.sum = line.sums.join(freshSum(line));
}

/**
 * Works out the turn that a timer has yet to take in this frame, and returns its next wake.
 * For a timer that is due, the wake supposes an ordinary call; `settle` mends the others.
 */
export function examine(line: Timeline, id: u32, timer: Timer): i32 {
  if (!timer.has(SHARES_SUM)) joinSum(line, timer);
  const threshold = timer.threshold;
  const before = line.sums.valueOf(timer.sum);
  let elapsed = before + line.dt;
  if (elapsed >= threshold && timer.sum !== line.freshSum) {
    elapsed = 0;
    const isOrdinary =
      timer.repeat === <u32>FOREVER && !timer.has(DELAYED | LISTED) && before !== 0;
    if (isOrdinary && line.phase === Phase.Sweeping) {
      // Settling now, while the record is in the cache, saves fetching it again after the call.
      line.listed.append().fill(<f64>timer.place, timer.order, id | SETTLED, before);
      reset(line, timer);
    } else if (!timer.has(LISTED)) {
      enlist(line, timer, <f64>timer.place, timer.repeat ? id : id | ENDS_RUN, before);
    }
  } else {
    line.wastedWakes++;
  }
  return wakeAfter(line, threshold, elapsed);
}

/** Brings a timer up to date after a call that was not its last. */
export function settle(line: Timeline, entry: Entry, timer: Timer): void {
  const id = entry.id;
  const threshold = timer.threshold;
  if (timer.has(DELAYED)) {
    hold(line, timer, entry.value + line.dt - threshold);
    timer.threshold = timer.interval;
    timer.flags &= ~(DELAYED | LISTED | LATE);
    line.wakes.set(id, AT_ONCE);
  } else if (
    entry.word & STANDS ||
    (entry.value === 0 && threshold <= line.dt * STANDING_SHARE_OF_DT && timer.has(LISTED))
  ) {
    hold(line, timer, 0);
    entry.word =
      id | STANDS | (timer.repeat === <u32>FOREVER ? SETTLED : timer.repeat ? 0 : ENDS_RUN);
    line.standingLimit = later(line.standingLimit, later(threshold, -f64.MAX_VALUE));
    line.wakes.setLeaf(id, NEVER);
  } else {
    reset(line, timer);
    timer.flags &= ~(LISTED | LATE);
  }
}

/** Sends back to the tree the standing timers that this frame is too short for. */
function unseatStanding(line: Timeline): void {
  const listed = line.listed;
  line.standingLimit = -f64.MAX_VALUE;
  for (let index: u32 = 0; index < listed.length; index++) {
    const entry = listed.at(index);
    if (!entry.word) continue;
    const id = entry.id;
    const timer = line.timer(id);
    if (timer.threshold > line.dt) {
      withdraw(line, timer);
      line.wakes.set(id, AT_ONCE);
    } else if (timer.threshold > line.standingLimit) {
      line.standingLimit = timer.threshold;
    }
  }
}

/** Returns the latest wake that this frame must examine. */
export function beginTimers(line: Timeline): i32 {
  const dt = line.dt;
  if (!(line.frame & (FRAMES_BETWEEN_REBASES - 1)) || areWakesTooCoarse(line, line.clock, dt)) {
    rebaseWakes(line);
    line.clock = 0;
  }
  if (dt > 0) line.clock += dt;
  if (dt < line.standingLimit) unseatStanding(line);
  return wakeAt(line.clock);
}

export function endTimers(line: Timeline): void {
  const listed = line.listed;
  if (line.standingLimit === NONE_STANDING) listed.truncate(0);
  else if (!line.isSteady || listed.length > line.standingCount) {
    line.isSteady = (listed.keep(STANDS) & SETTLED) !== 0;
  }
  if (!listed.length) {
    line.standingLimit = NONE_STANDING;
    line.isSteady = true;
  }
  line.standingCount = listed.length;
  line.sums.advance(line.dt);
  if (line.freshSum) line.sums.leave(line.freshSum);
  line.freshSum = 0;
}
