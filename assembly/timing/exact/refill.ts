// Takes the earliest timers from the ladder, and sorts them into the agenda's list.

import { countExamined } from '../../debug/counters';
import { ENDS_RUN, IS_NEAR_NEXT } from '../../protocol';
import { Entry } from '../../structures/entry';
import { earlier, later } from '../../structures/numbers';
import { sortEntries } from '../../structures/sort';
import { comesAgainAt, emptyList, fillEntry } from './agenda';
import { dueTime, keyFor, reachOf } from './clock';
import { ExactTiming } from './state';
import { LISTED, QUEUED } from './timer';

// A longer list is cheaper to sort and to call, but more new timers come too late for it.
const FEWEST_WANTED: u32 = 32;
const MOST_WANTED: u32 = 512;
const TIMERS_PER_WANTED: u32 = 24;
/** While callbacks add no timers, each list is this much longer than the last. */
const DRAIN_GROWTH: u32 = 4;
/** The first few latecomers go here. */
const HEADROOM: u32 = 2;

/** Completes the entries from `from` on, drops the stale ones, and says when any comes again. */
function admit(timing: ExactTiming, from: Entry): f64 {
  const listed = timing.listed;
  const end = listed.end;
  let kept = from;
  let again = Infinity;
  countExamined(listed.length - listed.indexOf(from));
  for (let entry = from; entry !== end; entry = entry.plus(1)) {
    const id = entry.word;
    const timer = timing.timer(id);
    if (timer.state !== QUEUED || dueTime(timing, timer) !== entry.key) {
      timing.staleCount -= u32(timing.staleCount > 0);
      continue;
    }
    const key = keyFor(timing, entry.key);
    timer.state = LISTED;
    fillEntry(timing, kept, id, timer, key);
    again = earlier(comesAgainAt(timer, key), again);
    kept = kept.plus(1);
  }
  listed.length = listed.indexOf(kept);
  return again;
}

function latestKey(first: Entry, end: Entry, latest: f64): f64 {
  for (let entry = first; entry !== end; entry = entry.plus(1)) latest = later(entry.key, latest);
  return latest;
}

/** An instant whose times differ is formed only when it is reached, so a run stops before it. */
function markNearTimes(first: Entry, end: Entry): void {
  for (let next = first.plus(1); next !== end; next = next.plus(1)) {
    let entry = next.plus(-1);
    const key = entry.key;
    if (next.key > reachOf(key) || next.key === key) continue;
    for (; entry.address >= first.address && entry.key === key; entry = entry.plus(-1)) {
      entry.word |= IS_NEAR_NEXT;
    }
    entry.word |= ENDS_RUN;
  }
}

/** A timer that comes again within the list must be settled before the calls after it. */
function markReturning(timing: ExactTiming, first: Entry, end: Entry): void {
  for (let entry = first; entry !== end; entry = entry.plus(1)) {
    if (comesAgainAt(timing.timer(entry.id), entry.key) <= timing.horizon) entry.word |= ENDS_RUN;
  }
}

/** The list must be used up. It stays empty if no timer in the ladder is due by `limit`. */
export function refill(timing: ExactTiming, limit: f64): void {
  const ladder = timing.ladder;
  const listed = timing.listed;
  const bucketSize = min(max(timing.timers.count / TIMERS_PER_WANTED, FEWEST_WANTED), MOST_WANTED);
  const wanted = max(bucketSize, min(timing.drainSize * DRAIN_GROWTH, timing.timers.count));
  let latest = timing.now;
  let again = Infinity;
  emptyList(timing);
  while (ladder.earliest < Infinity) {
    const found = listed.length - min(listed.length, HEADROOM);
    // An instant is never split.
    const isSameInstant = found > 0 && ladder.earliest <= reachOf(latest);
    if (!isSameInstant && ladder.earliest > limit) break;
    const size = ladder.narrow(2 * bucketSize);
    if (!isSameInstant && found && found + size > wanted) break;
    listed.reserve(HEADROOM + size);
    listed.length = HEADROOM + found;
    timing.upcoming = timing.dueEnd = listed.at(HEADROOM);
    const added = listed.end;
    ladder.takeInto(listed);
    again = earlier(admit(timing, added), again);
    latest = latestKey(added, listed.end, latest);
  }
  const first = timing.upcoming;
  const end = listed.end;
  if (first === end) return;
  timing.horizon = reachOf(latest);
  timing.drainSize = wanted;
  sortEntries(first, listed.length - HEADROOM);
  markNearTimes(first, end);
  if (again <= timing.horizon) markReturning(timing, first, end);
}
