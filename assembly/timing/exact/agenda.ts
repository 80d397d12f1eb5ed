// Where a running timer waits: in the ladder, on the agenda, or parked.
//
// A timer that leaves the ladder, the heap or the parked list is not looked for there. Its entry
// goes stale, and is dropped when it comes up, or when stale ones outnumber the timers.

import { countExamined } from '../../debug/counters';
import { ENDS_RUN, ID_MASK, IS_HANDLE, IS_ONE_SHOT } from '../../protocol';
import { Entry, spareEntry } from '../../structures/entry';
import { HANDLE, REPEATS, RUNNING } from '../timer';
import { dueTime, keyFor, roundingAt, timePassed } from './clock';
import { ExactTiming, Stage } from './state';
import { ExactTimer, HandleTimer, LATE, LISTED, PARKED, QUEUED, ScheduledTimer } from './timer';

const FEW_STALE: u32 = 64;

/** A little before the call after the one at `key`, or `Infinity` if this update cannot have it. */
export function comesAgainAt(timer: ExactTimer, key: f64): f64 {
  if (!timer.has(REPEATS) || timer.wait === 0) return Infinity;
  const next = key + (timer.has(HANDLE) ? timer.wait : changetype<ScheduledTimer>(timer).interval);
  return next - roundingAt(next);
}

export function fillEntry(
  timing: ExactTiming,
  entry: Entry,
  id: u32,
  timer: ExactTimer,
  key: f64,
): void {
  if (timer.has(HANDLE)) {
    const word = id | (timer.has(REPEATS) ? IS_HANDLE : IS_HANDLE | IS_ONE_SHOT);
    entry.fill(key, timer.order, word, changetype<HandleTimer>(timer).priority);
  } else {
    entry.fill(key, timer.order, id, timePassed(timing, timer));
  }
}

/** After this, one `file` cannot fail. */
export function reserveFiling(timing: ExactTiming): void {
  timing.ladder.reserve();
  timing.latecomers.reserve(1);
  timing.parked.reserve(1);
}

/** Comes before a change to one timer, when every call that was made has been settled. */
export function prepareChange(timing: ExactTiming): void {
  if (timing.staleCount > timing.timers.top + FEW_STALE) refileAll(timing);
  reserveFiling(timing);
}

/** Sets a timer running. It must not be filed already. */
export function file(timing: ExactTiming, id: u32, timer: ExactTimer): void {
  timing.drainSize = 0;
  if (timer.runsEachUpdate && (timing.stage === Stage.Closed || timer.steps === timing.update)) {
    timer.state = PARKED;
    timing.parked.push(id);
    return;
  }
  const due = dueTime(timing, timer);
  if (due > timing.horizon) {
    timer.state = QUEUED;
    if (due < Infinity) timing.ladder.push(due, id);
  } else {
    timer.state = LATE;
    addLatecomer(timing, id, timer, due);
  }
}

function addLatecomer(timing: ExactTiming, id: u32, timer: ExactTimer, due: f64): void {
  fillEntry(timing, spareEntry, id, timer, keyFor(timing, due));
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

/** Moves the first latecomer to just before the upcoming entry, where there must be room. */
export function listLatecomer(timing: ExactTiming): void {
  const late = timing.latecomers.first;
  const timer = timing.timer(late.id);
  const entry = timing.upcoming.plus(-1);
  fillEntry(timing, entry, late.id, timer, late.key);
  if (comesAgainAt(timer, late.key) <= timing.horizon) entry.word |= ENDS_RUN;
  timer.state = LISTED;
  timing.upcoming = entry;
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

function refile(timing: ExactTiming, id: u32): void {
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
    if (timing.timer(id).state >= RUNNING) refile(timing, id);
  }
}

/** Gives the timers that run once an update their call at the end of the one that has opened. */
export function releaseParked(timing: ExactTiming): void {
  const parked = timing.parked;
  const count = parked.length;
  parked.length = 0;
  for (let index: u32 = 0; index < count; index++) {
    const id = parked.get(index);
    if (timing.timer(id).state === PARKED) refile(timing, id);
  }
}

export function hasParked(timing: ExactTiming): bool {
  const parked = timing.parked;
  for (; parked.length; parked.length--) {
    if (timing.timer(parked.get(parked.length - 1)).state === PARKED) return true;
  }
  return false;
}
