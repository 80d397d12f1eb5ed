// Timers that run once an update, at its end. They wait in `parked`, in the order of their last calls.
//
// A frame leaves them there until it has made its earlier calls. They then go straight to the front
// of the agenda, which spares them the ladder and leaves little to sort.

import { IS_NEAR_NEXT } from '../../protocol';
import { earlier, later } from '../../structures/numbers';
import { file, fileAt, fillEntry, isForNextUpdate, makeHeadroom, reserveFiling } from './agenda';
import { reachOf, roundingAt } from './clock';
import { ExactTiming } from './state';
import { LISTED, PARKED } from './timer';

/** Lowers the deadline of an update that has just opened, until `reachEnd` raises it again. */
export function holdBackEnd(timing: ExactTiming): void {
  // An instant that begins by then cannot take in the end. A tiny update has no such time, nor has 0.
  const shortOfEnd = timing.end - 2 * roundingAt(timing.end);
  if (shortOfEnd <= reachOf(timing.now) || reachOf(shortOfEnd) >= timing.end) {
    releaseParked(timing);
    return;
  }
  timing.isEndHeldBack = true;
  timing.fullDeadline = timing.deadline;
  timing.deadline = shortOfEnd;
}

/** Files those that have a call at the end of the update that is open. */
export function releaseParked(timing: ExactTiming): void {
  const parked = timing.parked;
  const count = parked.length;
  parked.length = 0;
  for (let index: u32 = 0; index < count; index++) {
    const id = parked.get(index);
    if (timing.timer(id).state !== PARKED) continue;
    reserveFiling(timing);
    const timer = timing.timer(id);
    if (timing.isInLeg || isForNextUpdate(timing, timer)) file(timing, id, timer);
    else fileAt(timing, id, timer, timing.end);
  }
}

/** Puts them first on the agenda, whose next call is at `nextKey`. The caller posts a run at once. */
export function listParked(timing: ExactTiming, nextKey: f64): void {
  const key = earlier(nextKey, timing.end);
  // Only a new instant that takes in the end can go first.
  if (reachOf(key) < timing.end || key <= reachOf(timing.now)) {
    releaseParked(timing);
    return;
  }
  const parked = timing.parked;
  makeHeadroom(timing, parked.length);
  const end = timing.upcoming;
  let entry = end;
  let firstKept = parked.length;
  let isInOrder = nextKey > timing.deadline;
  for (let index = parked.length; index--; ) {
    const id = parked.get(index);
    const timer = timing.timer(id);
    if (timer.state !== PARKED) continue;
    if (isForNextUpdate(timing, timer)) {
      parked.items.set(--firstKept, id);
      continue;
    }
    entry = entry.plus(-1);
    fillEntry(timing, entry, id, timer, key);
    timer.state = LISTED;
    const next = entry.plus(1);
    if (next !== end) if (!entry.winsTie(next.rank, next.tie)) isInOrder = false;
  }
  parked.length -= firstKept;
  memory.copy(parked.items.address, parked.items.addressOf(firstKept), parked.length << 2);
  if (entry === end) return;
  timing.upcoming = entry;
  timing.dueEnd = isInOrder ? end : entry;
  timing.horizon = later(reachOf(key), timing.horizon);
  // This has the instant formed, and so sorted, before any of its calls is made.
  if (!isInOrder) entry.word |= IS_NEAR_NEXT;
}

export function hasParked(timing: ExactTiming): bool {
  const parked = timing.parked;
  for (; parked.length; parked.length--) {
    if (timing.timer(parked.get(parked.length - 1)).state === PARKED) return true;
  }
  return false;
}
