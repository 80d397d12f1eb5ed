// The calls that are due, in order, handed to the facade in runs.
//
// A sweep lists them and sorts the list. Those that come due while it is being called wait in a
// heap of latecomers and are slipped in. A call that has not been made yet is undone by
// withdrawing its entry.

import { Entry } from './structures/entry';
import { Phase, Timeline } from './timeline';
import { LATE, LISTED, Timer } from './timer';
import { orderKey, timePassed } from './timing/due';

/** The facade ends its run after this call, because settling it affects the calls that follow. */
export const ENDS_RUN: i32 = 1 << 31;
/** The entry stays listed from frame to frame. */
export const STANDS: i32 = 1 << 24;
/** Nothing is left to do after the call: the timer is steady, or was reset ahead of it. */
export const SETTLED: i32 = 1 << 25;

/** A run that is interrupted is measured again, so it may not be measured far. */
const LONGEST_RUN_BEFORE_LATECOMER = 16;

export function enlist(line: Timeline, timer: Timer, key: f64, word: i32, value: f64): void {
  const isLate = line.phase === Phase.Calling;
  const entry = isLate ? openLatePlace(line, key, timer.order) : line.listed.append();
  entry.fill(key, timer.order, word, value);
  timer.flags |= isLate ? LATE : LISTED;
  line.isSteady = false;
}

function openLatePlace(line: Timeline, key: f64, tie: u32): Entry {
  line.mailbox.interrupt();
  line.latecomersAllowed--;
  return line.latecomers.heapPush(key, tie);
}

/** The timer's entry in the sorted list, or null. */
export function listedEntryOf(line: Timeline, timer: Timer): Entry | null {
  const listed = line.listed;
  const key = orderKey(line, timer);
  // A standing entry that was withdrawn before this frame may lie just before the live one.
  for (let index = listed.search(key, timer.order); index < listed.sortedLength; index++) {
    const entry = listed.at(index);
    if (entry.tie !== timer.order) break;
    if (entry.word) return entry;
  }
  return null;
}

export function cancel(line: Timeline, entry: Entry): void {
  entry.word = 0;
  // The facade reads one entry ahead.
  if (entry === line.mailbox.cursor.plus(1)) line.mailbox.interrupt();
}

/** Call it before changing anything that the timer's key depends on. */
export function withdraw(line: Timeline, timer: Timer): void {
  if (timer.has(LISTED)) {
    cancel(line, changetype<Entry>(listedEntryOf(line, timer)));
    line.isSteady = false;
  }
  timer.flags &= ~(LISTED | LATE);
}

/** Whether a latecomer is waiting. Withdrawn ones are dropped as they reach the top. */
export function hasLatecomer(line: Timeline): bool {
  const heap = line.latecomers;
  for (; heap.length; heap.heapPop()) {
    const entry = heap.first;
    const timer = line.timer(entry.id);
    if (timer.has(LATE) && timer.order === entry.tie && orderKey(line, timer) === entry.key) {
      // This may be an older entry of the same timer, which was withdrawn.
      entry.value = line.isExact ? timePassed(line, timer) : line.sums.valueOf(timer.sum);
      return true;
    }
  }
  return false;
}

/** Posts the next calls in the mailbox, if any are left. */
export function postNextRun(line: Timeline): bool {
  let first = line.upcoming;
  let end = line.listed.at(line.listed.length);
  if (line.latecomers.length && hasLatecomer(line)) {
    const latecomer = line.latecomers.first;
    let count = 0;
    for (; count < LONGEST_RUN_BEFORE_LATECOMER; count++) {
      if (first.plus(count) === end || latecomer.isBefore(first.plus(count))) break;
    }
    if (!count) {
      first = line.lateCall;
      first.copy(latecomer);
      line.latecomers.heapPop();
    }
    end = first.plus(max(count, 1));
  }
  if (first === end) return false;
  line.unsettled = first;
  line.mailbox.postRun(first, end);
  return true;
}
