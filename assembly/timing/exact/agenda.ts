// Where a running timer waits: in the ladder, on the agenda, or parked.
//
// A timer that leaves the ladder, the heap or the parked list is not looked for there. Its entry
// goes stale, and is dropped when it comes up, or when stale ones outnumber the timers.

import { countExamined } from '../../debug/counters';
import { ENDS_RUN, ID_MASK, IS_HANDLE, IS_NEAR_NEXT, IS_ONE_SHOT } from '../../protocol';
import { ENTRY_SIZE, Entry, spareEntry } from '../../structures/entry';
import { DELAYED, HANDLE, REPEATS, RUNNING } from '../timer';
import { dueTime, keyFor, reachOf, roundingAt, timePassed } from './clock';
import { clockIdOf, rateOf, readingAt } from './clocks';
import { ExactTiming, Stage } from './state';
import {
  ExactTimer,
  HandleTimer,
  intervalOf,
  isOneShot,
  LATE,
  LISTED,
  PARKED,
  QUEUED,
} from './timer';

const FEW_STALE: u32 = 64;
const MOST_MOVED = 128;
const MOST_RESERVED: u32 = 32;
const TIMERS_PER_RESERVED: u32 = 8;

/** A little before the call after the one at `key`, or `Infinity` if this update cannot have it. */
export function comesAgainAt(timing: ExactTiming, timer: ExactTimer, key: f64): f64 {
  if (!timer.has(REPEATS)) return Infinity;
  if (timer.wait === 0) return Infinity;
  const next = key + intervalOf(timer) / rateOf(timing, clockIdOf(timer));
  // This call may be a rounding after its due time, and the sum is rounded too.
  return next - 2 * roundingAt(next);
}

export function fillEntry(
  timing: ExactTiming,
  entry: Entry,
  id: u32,
  timer: ExactTimer,
  key: f64,
): void {
  if (timer.has(HANDLE)) {
    const word = id | (isOneShot(timer) ? IS_HANDLE | IS_ONE_SHOT : IS_HANDLE);
    entry.fill(key, timer.order, word, changetype<HandleTimer>(timer).priority);
  } else {
    entry.fill(key, timer.order, id, timePassed(timing, timer));
  }
}

/** Reserving for several at once keeps it off the path of each. */
function growReserve(timing: ExactTiming): void {
  const count = min(timing.timers.count / TIMERS_PER_RESERVED + 1, MOST_RESERVED);
  timing.timers.reserve(count, offsetof<HandleTimer>());
  timing.ladder.reserve(count);
  timing.latecomers.reserve(count);
  timing.parked.reserve(count);
  timing.reserved = count;
}

/** After this, one `file` cannot fail. The records may have moved. */
export function reserveFiling(timing: ExactTiming): void {
  if (timing.reserved <= 0) growReserve(timing);
  timing.reserved--;
}

/** Comes before one timer is added or changed, when every call that was made has been settled. */
export function prepareChange(timing: ExactTiming): void {
  if (timing.staleCount > timing.timers.top + FEW_STALE) refileAll(timing);
  reserveFiling(timing);
}

/** Sets a timer running. It must not be filed already. */
export function file(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  if (timer.runsEachUpdate) if (park(timing, id, timer)) return;
  fileAt(timing, id, timer, dueTime(timing, timer));
}

/** Whether a timer that runs once an update has no call left in the frame that is open. */
export function isForNextUpdate(timing: ExactTiming, timer: ExactTimer): bool {
  return timer.steps === timing.update;
}

/** Returns whether a timer that runs once an update must wait for one, and now does. */
function park(timing: ExactTiming, id: u32, timer: ExactTimer): bool {
  if (dueTime(timing, timer) === Infinity) return false;
  if (!timing.isInLeg) {
    if (timing.stage !== Stage.Closed && !isForNextUpdate(timing, timer)) return false;
  } else if (timer.has(DELAYED)) {
    // No frame is coming, so it becomes a one-shot that is due now.
    timer.setFlag(REPEATS | DELAYED, false);
    timer.origin = readingAt(timing, timer.owner, timing.now);
    return false;
  }
  parkNow(timing, id, timer);
  return true;
}

export function parkNow(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  timer.state = PARKED;
  timing.parked.push(id);
}

export function fileAt(timing: ExactTiming, id: u32, timer: ExactTimer, due: f64): void {
  timing.drainSize = 0;
  if (due > timing.horizon) {
    timer.state = QUEUED;
    if (due < Infinity) timing.ladder.push(due, id);
  } else {
    addLatecomer(timing, id, timer, keyFor(timing, due));
  }
}

function list(timing: ExactTiming, entry: Entry, id: u32, timer: ExactTimer, key: f64): void {
  fillEntry(timing, entry, id, timer, key);
  if (comesAgainAt(timing, timer, key) <= timing.horizon) entry.word |= ENDS_RUN;
  timer.state = LISTED;
}

/** Where a call that is an instant of its own goes in the list, if that is near its end. Or null. */
function placeNearEnd(timing: ExactTiming, key: f64): Entry | null {
  const listed = timing.listed;
  if (timing.latecomers.length || listed.isFull || key === timing.now) return null;
  const end = listed.end;
  const first = listed.at(
    max(<i32>listed.indexOf(timing.upcoming), <i32>listed.length - MOST_MOVED),
  );
  let place = end;
  for (; place !== first; place = place.plus(-1)) if (place.plus(-1).key < key) break;
  if (place === end || place.key <= reachOf(key) || place.word & IS_NEAR_NEXT) return null;
  return place === timing.upcoming || reachOf(place.plus(-1).key) < key ? place : null;
}

/** Most are slipped into the list, even into the run being called. The others wait in the heap. */
function addLatecomer(timing: ExactTiming, id: u32, timer: ExactTimer, key: f64): void {
  const place = placeNearEnd(timing, key);
  if (place) {
    for (let to = timing.listed.append(); to !== place; to = to.plus(-1)) to.copy(to.plus(-1));
    list(timing, place, id, timer, key);
    if (timing.stage === Stage.Calling && key <= timing.deadline)
      timing.mailbox.extendRun(ENTRY_SIZE);
    return;
  }
  timer.state = LATE;
  fillEntry(timing, spareEntry, id, timer, key);
  timing.latecomers.heapPush();
  if (timing.stage === Stage.Calling) timing.mailbox.interrupt();
}

/** Call it before changing anything that the timer's place in the order depends on. */
export function unfile(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  if (timer.state === LISTED) withdrawListed(timing, id, timer);
  else if (timer.state >= RUNNING) timing.staleCount++;
}

function withdrawListed(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  const listed = timing.listed;
  const key = keyFor(timing, dueTime(timing, timer));
  const rank = timer.has(HANDLE) ? changetype<HandleTimer>(timer).priority : 0;
  let entry = listed.at(listed.search(listed.indexOf(timing.upcoming), key, rank, timer.order));
  // An entry that was withdrawn earlier may have the same place.
  while (!entry.id) entry = entry.plus(1);
  assert(entry.id === id);
  entry.word &= ~(ID_MASK | IS_ONE_SHOT);
}

/** Whether a latecomer is waiting. Stale ones are dropped as they reach the top. */
export function hasLatecomer(timing: ExactTiming): bool {
  const heap = timing.latecomers;
  for (; heap.length; heap.heapPop()) {
    const entry = heap.first;
    const timer = timing.timer(entry.id);
    const isLive =
      timer.state === LATE &&
      timer.order === entry.tie &&
      keyFor(timing, dueTime(timing, timer)) === entry.key;
    if (isLive) return true;
  }
  return false;
}

/** After this, so many entries can be put before the upcoming one. */
export function makeHeadroom(timing: ExactTiming, wanted: u32): void {
  const listed = timing.listed;
  const first = listed.indexOf(timing.upcoming);
  if (first >= wanted) return;
  const left = listed.length - first;
  const room = wanted + (left >> 2) + 4;
  listed.reserve(room - first);
  memory.copy(listed.at(room).address, listed.at(first).address, left * ENTRY_SIZE);
  listed.length = room + left;
  timing.upcoming = timing.dueEnd = listed.at(room);
}

/** Moves the first latecomer to just before the upcoming entry. */
export function listLatecomer(timing: ExactTiming): void {
  makeHeadroom(timing, 1);
  const late = timing.latecomers.first;
  timing.upcoming = timing.upcoming.plus(-1);
  list(timing, timing.upcoming, late.id, timing.timer(late.id), late.key);
  timing.latecomers.heapPop();
}

export function emptyList(timing: ExactTiming): void {
  timing.listed.length = 0;
  timing.upcoming = timing.dueEnd = timing.listed.first;
  timing.horizon = -Infinity;
}

/** Sends the agenda back to the ladder, so that the latecomers can be sorted in bulk. */
export function spill(timing: ExactTiming): void {
  const end = timing.listed.end;
  const first = timing.upcoming;
  emptyList(timing);
  for (let entry = first; entry !== end; entry = entry.plus(1)) {
    if (entry.id) refile(timing, entry.id);
  }
  const heap = timing.latecomers;
  for (let index: u32 = 0; index < heap.length; index++) {
    const id = heap.at(index).id;
    if (timing.timer(id).state === LATE) refile(timing, id);
  }
  heap.length = 0;
}

export function refile(timing: ExactTiming, id: u32): void {
  reserveFiling(timing);
  file(timing, id, timing.timer(id));
}

/** Files every running timer afresh, which leaves nothing stale. */
export function refileAll(timing: ExactTiming): void {
  timing.ladder.reserveAfresh(timing.timers.count);
  timing.ladder.removeAll();
  timing.latecomers.length = timing.parked.length = timing.staleCount = 0;
  emptyList(timing);
  if (timing.stage === Stage.Calling) timing.mailbox.interrupt();
  countExamined(timing.timers.top);
  for (let id: u32 = 1; id <= timing.timers.top; id++) {
    const timer = timing.timer(id);
    if (timer.runsEachUpdate) timing.parked.reserve(1);
    if (timer.state >= RUNNING) file(timing, id, timer);
  }
  timing.reserved = 0;
}
