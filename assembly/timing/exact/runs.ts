// Opens and closes an update, and hands its calls to the facade in runs.
//
// An instant begins at the earliest due time that is left, and takes in all that are within
// rounding of it. That depends only on the timers that exist when it is reached, never on how they
// happen to be filed, so slicing time another way gives the same calls.

import { ENDS_RUN, IS_NEAR_NEXT } from '../../protocol';
import { Entry } from '../../structures/entry';
import { earlier, later } from '../../structures/numbers';
import { sortEntries } from '../../structures/sort';
import { hasLatecomer, listLatecomer, spill } from './agenda';
import { reachOf } from './clock';
import { hasParked, listParked } from './parked';
import { ladderKey, refill } from './refill';
import { forgetChains } from './runaways';
import { ExactTiming, Stage } from './state';

/** A heap this small is as quick as sorting afresh. */
const FEW_LATECOMERS: u32 = 32;
/** A run that is interrupted is measured again, so it may not be measured far. */
const LONGEST_RUN_BEFORE_LATECOMER = 32;

/** The update's bounds must be set. The caller deals with the timers that are parked. */
export function openUpdate(timing: ExactTiming): void {
  timing.stage = Stage.Open;
  timing.update = max(timing.update + 1, 1);
  forgetChains(timing);
  timing.drainSize = 0;
  timing.dueEnd = timing.upcoming;
}

export function closeUpdate(timing: ExactTiming, now: f64): void {
  timing.stage = Stage.Closed;
  timing.now = later(now, timing.now);
}

/** The key of the next call. If that is after `limit`, it may give any time after `limit`. */
function nextKey(timing: ExactTiming, limit: f64): f64 {
  const late = hasLatecomer(timing) ? timing.latecomers.first.key : Infinity;
  const end = timing.listed.end;
  while (timing.upcoming !== end && !timing.upcoming.id) timing.upcoming = timing.upcoming.plus(1);
  if (timing.upcoming === end) {
    if (late <= limit) limit = reachOf(late);
    if (ladderKey(timing) > limit) return late;
    refill(timing, limit);
    if (timing.upcoming === timing.listed.end) return late;
  }
  return earlier(timing.upcoming.key, late);
}

/** When no update is open: the time of the next call that needs none. */
export function timeOfNextCall(timing: ExactTiming): f64 {
  return nextKey(timing, Infinity);
}

/** The time until the next call, when no update is open. */
export function timeToNextCall(timing: ExactTiming): f64 {
  return hasParked(timing) ? 0 : timeOfNextCall(timing) - timing.now;
}

/** Puts the entries of the instant that begins at `key` first in the list, in their order. */
function formInstant(timing: ExactTiming, key: f64): void {
  const reach = reachOf(key);
  const heap = timing.latecomers;
  timing.horizon = later(reach, timing.horizon);
  // An instant in progress is in order already, and takes its latecomers one at a time.
  const isInProgress = key === timing.now;
  while (hasLatecomer(timing) && heap.first.key <= reach) {
    const hasListed = timing.upcoming !== timing.listed.end;
    if (isInProgress && hasListed && timing.upcoming.isBefore(heap.first)) return;
    listLatecomer(timing);
    if (isInProgress) break;
  }
  const first = timing.upcoming;
  const end = timing.listed.end;
  let count: u32 = 1;
  if (!isInProgress) {
    for (count = 0; first.plus(count) !== end && first.plus(count).key <= reach; count++) {
      first.plus(count).key = key;
      first.plus(count).word &= ~IS_NEAR_NEXT;
    }
    if (count > 1) sortEntries(first, count);
  }
  const next = first.plus(count);
  if (next !== end && next.word & IS_NEAR_NEXT) next.plus(-1).word |= ENDS_RUN;
  // A run must begin with a call, as it may be cut after its first.
  while (!timing.upcoming.id) timing.upcoming = timing.upcoming.plus(1);
}

function endOfDue(timing: ExactTiming): Entry {
  const end = timing.listed.end;
  if (end.plus(-1).key <= timing.deadline) return end;
  let entry = timing.dueEnd.address > timing.upcoming.address ? timing.dueEnd : timing.upcoming;
  while (entry.key <= timing.deadline) entry = entry.plus(1);
  timing.dueEnd = entry;
  return entry;
}

function endBeforeLatecomer(timing: ExactTiming, end: Entry): Entry {
  const late = timing.latecomers.first;
  let entry = timing.upcoming.plus(1);
  for (let count = 1; entry !== end && count < LONGEST_RUN_BEFORE_LATECOMER; count++) {
    if (entry.key === timing.now ? !entry.isBefore(late) : reachOf(entry.key) >= late.key) break;
    entry = entry.plus(1);
  }
  return entry;
}

/** Whether the update has surely no call left. It looks at no timer. */
export function isQuiet(timing: ExactTiming): bool {
  const deadline = timing.deadline;
  if (timing.latecomers.length && timing.latecomers.first.key <= deadline) return false;
  const isListEmpty = timing.upcoming === timing.listed.end;
  return (isListEmpty ? ladderKey(timing) : timing.upcoming.key) > deadline;
}

/** Posts the next calls in the mailbox, or returns false if the update has none left. */
export function postRun(timing: ExactTiming): bool {
  const listed = timing.listed;
  const heap = timing.latecomers;
  if (heap.length > FEW_LATECOMERS + listed.length - listed.indexOf(timing.upcoming)) spill(timing);
  const key = nextKey(timing, timing.deadline);
  if (key > timing.deadline || key === Infinity) return false;
  const hasLate = heap.length > 0 && heap.first.key <= reachOf(key);
  if (hasLate || timing.upcoming.word & IS_NEAR_NEXT) formInstant(timing, key);
  timing.now = key;
  timing.stage = Stage.Calling;
  let end = endOfDue(timing);
  if (hasLatecomer(timing)) end = endBeforeLatecomer(timing, end);
  timing.mailbox.postRun(timing.upcoming.address, end.address);
  return true;
}

/** Goes on to the last instant, which `holdBackEnd` has kept the update from. */
export function reachEnd(timing: ExactTiming): void {
  timing.deadline = timing.fullDeadline;
  listParked(timing, nextKey(timing, timing.deadline));
  timing.isEndHeldBack = false;
}
