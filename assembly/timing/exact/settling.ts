// What the calls that the facade has made mean for their timers.

import { DEBUG } from '../../build';
import { FOREVER, IS_HANDLE, IS_ONE_SHOT, TIMER_STALLED } from '../../protocol';
import { ENTRY_SIZE, Entry } from '../../structures/entry';
import { later } from '../../structures/numbers';
import { DELAYED, ENDING, HANDLE } from '../timer';
import { file, parkNow, reserveFiling } from './agenda';
import { dueTime, reachOf } from './clock';
import { clockAt, clockIdOf, readingAt } from './clocks';
import { stalls } from './runaways';
import { ExactTiming } from './state';
import { ExactTimer, intervalOf, repeatOf, ScheduledTimer } from './timer';
import { leaveClock } from './timers';

const MAX_STEPS: u32 = DEBUG ? 1 << 20 : 1 << 30;

/** A shorter interval, `setElapsed` or `at` may have put a due time in the past. */
function isOnTime(timing: ExactTiming, timer: ExactTimer): bool {
  return !timer.runsEachUpdate && reachOf(dueTime(timing, timer)) >= timing.now;
}

/** Has the timer's clock read its due time, unless this instant has a reading already. */
function markClock(timing: ExactTiming, timer: ExactTimer, id: u32): void {
  const clock = clockAt(timing, id);
  if (clock.markedAt === timing.now || !isOnTime(timing, timer)) return;
  clock.mark = later(timer.timeOfStep(timer.steps), clock.mark);
  clock.markedAt = timing.now;
}

function awaitNextUpdate(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  timer.origin = readingAt(timing, clockIdOf(timer), timing.now);
  timer.steps = timing.update;
  parkNow(timing, id, timer);
}

/** Moves a timer on to its next call, after one that was not its last. */
function moveOn(timing: ExactTiming, id: u32, timer: ExactTimer, interval: f64): void {
  if (!timer.has(DELAYED) && timer.steps !== MAX_STEPS && isOnTime(timing, timer)) {
    timer.steps++;
  } else {
    timer.setFlag(DELAYED, false);
    timer.wait = interval;
    if (interval === 0) {
      awaitNextUpdate(timing, id, timer);
      return;
    }
    timer.origin = readingAt(timing, clockIdOf(timer), timing.now);
    timer.steps = 1;
  }
  file(timing, id, timer);
}

function reach(timing: ExactTiming, entry: Entry): void {
  timing.now = entry.key;
  timing.callingOrder = entry.tie;
}

function settleOnClock(timing: ExactTiming, timer: ExactTimer): void {
  markClock(timing, timer, timer.owner);
  leaveClock(timing, timer);
}

/** Settles the calls of one-shot handles that come next. Returns whether no other is left. */
export function settleOneShots(timing: ExactTiming, cursor: usize): bool {
  let entry = timing.upcoming;
  do {
    if (!(entry.word & IS_ONE_SHOT)) return false;
    const timer = timing.timer(entry.id);
    reach(timing, entry);
    if (timer.owner) settleOnClock(timing, timer);
    timing.timers.free(entry.id, timer);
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
  const clock = clockIdOf(timer);
  const interval = intervalOf(timer);
  const repeat = repeatOf(timer);
  if (clock) markClock(timing, timer, clock);
  if (!isHandle) timing.calling = id;
  if (!repeat || stalls(timing, clock, interval, repeat)) {
    if (repeat) timing.mailbox.news |= TIMER_STALLED;
    if (isHandle) leaveClock(timing, timer);
    timer.state = ENDING;
    return true;
  }
  if (repeat !== <u32>FOREVER) scheduled.repeat--;
  moveOn(timing, id, timer, interval);
  return false;
}

/** Settles the calls that come next of endless timers that run once an update, if there are any. */
function settleEachUpdate(timing: ExactTiming, cursor: usize): bool {
  const first = timing.upcoming;
  let entry = first;
  do {
    const timer = timing.timer(entry.id);
    if (!entry.id || entry.word & IS_ONE_SHOT) break;
    if (timer.wait !== 0 || repeatOf(timer) !== <u32>FOREVER) break;
    if (entry === first)
      timing.parked.reserve(<u32>(cursor - first.address) / ENTRY_SIZE + timing.reserved);
    reach(timing, entry);
    timing.calling = entry.word & IS_HANDLE ? 0 : entry.id;
    awaitNextUpdate(timing, entry.id, timer);
    entry = entry.plus(1);
  } while (entry.address !== cursor);
  timing.upcoming = entry;
  return entry !== first;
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
    if (timing.upcoming.key >= timing.end && settleEachUpdate(timing, cursor)) continue;
    const entry = timing.upcoming;
    if (entry.id) reach(timing, entry);
    const isEnding = entry.id !== 0 && settleFromRecord(timing, entry.id);
    timing.upcoming = entry.plus(1);
    if (isEnding) return entry.id;
  }
  return 0;
}
