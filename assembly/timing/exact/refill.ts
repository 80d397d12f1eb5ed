// Takes the earliest timers from the ladder, and sorts them into the agenda's list.

import { IS_JAVASCRIPT } from '../../build';
import { countExamined } from '../../debug/counters';
import { ENDS_RUN, IS_NEAR_NEXT } from '../../protocol';
import { Entry } from '../../structures/entry';
import { earlier, later } from '../../structures/numbers';
import { CACHED_RECORDS, keepTouches } from '../../structures/prefetch';
import { sortEntries } from '../../structures/sort';
import { REPEATS } from '../timer';
import { comesAgainAt, emptyList, fillEntry } from './agenda';
import { dueTime, keyFor, reachOf } from './clock';
import { ExactTiming } from './state';
import { LISTED, QUEUED } from './timer';

// A longer list is cheaper to sort and to call, but more new timers come too late for it.
const FEWEST_WANTED: u32 = 32;
const MOST_WANTED: u32 = 256;
const TIMERS_PER_WANTED: u32 = 20;
/** While callbacks add no timers, each list is this much longer than the last. */
const DRAIN_GROWTH: u32 = 4;
const ROOM_FOR_LATECOMERS: u32 = 2;
/** Entries left free before the first, for latecomers from the heap. */
const HEADROOM: u32 = 2;

/** The latest that `admit` has kept during this refill. */
let latestKey: f64 = 0;

/** The rest of the present instant may have been sent back to the ladder, with later due times. */
export function ladderKey(timing: ExactTiming): f64 {
  return keyFor(timing, timing.ladder.earliest);
}

function prefetch(timing: ExactTiming, from: Entry): void {
  const end = timing.listed.end;
  let touched: u32 = 0;
  for (let entry = from; entry !== end; entry = entry.plus(1)) {
    touched += timing.timers.touch(entry.word);
  }
  keepTouches(touched);
}

/** Completes the entries from `from` on, drops the stale ones, and says when any comes again. */
function admit(timing: ExactTiming, from: Entry): f64 {
  const listed = timing.listed;
  const end = listed.end;
  let kept = from;
  let again = Infinity;
  let latest = latestKey;
  countExamined(listed.length - listed.indexOf(from));
  for (let entry = from; entry !== end; entry = entry.plus(1)) {
    const id = entry.word;
    const timer = timing.timer(id);
    if ((timer.state === QUEUED ? dueTime(timing, timer) : Infinity) !== entry.key) {
      timing.staleCount -= u32(timing.staleCount > 0);
      continue;
    }
    const key = keyFor(timing, entry.key);
    timer.state = LISTED;
    fillEntry(timing, kept, id, timer, key);
    if (timer.has(REPEATS)) again = earlier(comesAgainAt(timing, timer, key), again);
    latest = later(key, latest);
    kept = kept.plus(1);
  }
  listed.length = listed.indexOf(kept);
  latestKey = latest;
  return again;
}

/** An instant whose times differ is formed only when it is reached, so a run stops before it. */
function markNearTimes(first: Entry, end: Entry): void {
  for (let next = first.plus(1); next !== end; next = next.plus(1)) {
    let entry = next.plus(-1);
    const key = entry.key;
    if (next.key > reachOf(key)) continue;
    if (next.key === key) continue;
    for (; entry.address >= first.address && entry.key === key; entry = entry.plus(-1)) {
      entry.word |= IS_NEAR_NEXT;
    }
    entry.word |= ENDS_RUN;
  }
}

/** A timer that comes again within the list must be settled before the calls after it. */
function markReturning(timing: ExactTiming, first: Entry, end: Entry): void {
  for (let entry = first; entry !== end; entry = entry.plus(1)) {
    if (comesAgainAt(timing, timing.timer(entry.id), entry.key) <= timing.horizon)
      entry.word |= ENDS_RUN;
  }
}

/** The list must be used up. It stays empty if no timer in the ladder is due by `limit`. */
export function refill(timing: ExactTiming, limit: f64): void {
  const ladder = timing.ladder;
  const listed = timing.listed;
  const bucketSize = min(max(timing.timers.count / TIMERS_PER_WANTED, FEWEST_WANTED), MOST_WANTED);
  const wanted = max(bucketSize, min(timing.drainSize * DRAIN_GROWTH, timing.timers.count));
  let again = Infinity;
  latestKey = timing.now;
  emptyList(timing);
  // Narrowing the ladder may use up what was reserved.
  timing.reserved = 0;
  while (ladder.earliest < Infinity) {
    const found = listed.length - min(listed.length, HEADROOM);
    // An instant is never split.
    const isSameInstant = found > 0 && ladder.earliest <= reachOf(latestKey);
    if (!isSameInstant && ladderKey(timing) > limit) break;
    const size = ladder.narrow(2 * bucketSize);
    if (!isSameInstant && found && found + size > wanted) break;
    listed.reserve(HEADROOM + size + ROOM_FOR_LATECOMERS * min(size, bucketSize));
    listed.length = HEADROOM + found;
    timing.upcoming = timing.dueEnd = listed.at(HEADROOM);
    const added = listed.end;
    ladder.takeInto(listed);
    if (!IS_JAVASCRIPT && timing.timers.top > CACHED_RECORDS) prefetch(timing, added);
    again = earlier(admit(timing, added), again);
  }
  const first = timing.upcoming;
  const end = listed.end;
  if (first === end) return;
  timing.horizon = reachOf(latestKey);
  timing.drainSize = wanted;
  sortEntries(first, listed.length - HEADROOM);
  markNearTimes(first, end);
  if (again <= timing.horizon) markReturning(timing, first, end);
}
