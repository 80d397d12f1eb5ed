// The life of one timer in Cocos timing. A change follows `prepareChange`, and then cannot fail.
// It lifts the timer out of wherever it is, alters the record, and files it again.

import { CHAIN_CUT, FOREVER, MAX_CHAIN } from '../../protocol';
import { spareEntry } from '../../structures/entry';
import { AT_ONCE } from '../../structures/wake-tree';
import { DELAYED, ENDING, flagsFor, HELD, RUNNING } from '../timer';
import { endDelayInLane, leaveLane } from './lane';
import { renumberIfRunningOut } from './orders';
import { examine } from './sleep';
import { CocosTiming } from './state';
import { ASLEEP, CocosTimer, IN_LANE, NO_SEAT, WAKING } from './timer';

export function prepareChange(timing: CocosTiming): void {
  if (!timing.isCalling) return;
  if (timing.isScaled && !timing.seats.hasRates) timing.seats.addRates();
  if (timing.seats.reserve()) timing.mailbox.interrupt();
  timing.sums.reserve();
  timing.latecomers.reserve(1);
}

/** After this, one timer can be added and started. Places read before it may be out of date. */
export function prepareNew(timing: CocosTiming): void {
  if (timing.isCalling) prepareChange(timing);
  else renumberIfRunningOut(timing);
  timing.timers.reserve(1, offsetof<CocosTimer>());
  timing.wakes.reserve(timing.timers.count + 1);
}

function isGuest(timing: CocosTiming, timer: CocosTimer): bool {
  return timing.sums.isFresh(timer.sum) && timer.seat !== NO_SEAT;
}

/** As of the point that the frame has reached. `NaN` until the timer has started. */
export function elapsedOf(timing: CocosTiming, timer: CocosTimer): f64 {
  const state = timer.state;
  if (state !== ASLEEP && state !== IN_LANE) return timer.elapsed;
  const seats = timing.seats;
  const hadTurn = timing.isCalling && !timing.isAhead(timer.place, timer.order);
  if (state === IN_LANE) return (hadTurn ? seats.nextElapsed : seats.elapsed).get(timer.seat);
  if (timing.sums.isFresh(timer.sum) && !hadTurn) {
    return timer.seat === NO_SEAT ? NaN : seats.elapsed.get(timer.seat);
  }
  const before = timing.sums.valueOf(timer.sum);
  return hadTurn ? before + timing.dt * timing.rateOf(timer) : before;
}

export function repeatOf(timing: CocosTiming, timer: CocosTimer): u32 {
  const isInFuse = timer.state === IN_LANE && !timer.has(DELAYED);
  return isInFuse ? timing.seats.fuses.get(timer.seat) : timer.repeat;
}

export function remainingOf(timing: CocosTiming, timer: CocosTimer): f64 {
  const elapsed = elapsedOf(timing, timer);
  return max(timer.threshold - (Number.isNaN(elapsed) ? 0 : elapsed), 0);
}

/** The facade reads one call ahead. */
function withdrawSeat(timing: CocosTiming, seat: u32): void {
  if (timing.isCalling && load<u32>(timing.upcoming) === seat) timing.mailbox.interrupt();
}

/** Takes the timer out of its seat, its sum and the tree. Its elapsed time is lost. */
export function stop(timing: CocosTiming, id: u32, timer: CocosTimer): void {
  const state = timer.state;
  if (state === IN_LANE) {
    withdrawSeat(timing, timer.seat);
    leaveLane(timing, timer);
  } else if (state >= RUNNING) {
    timing.wakes.clearLeaf(id);
    if (state !== ASLEEP) return;
    if (isGuest(timing, timer)) {
      withdrawSeat(timing, timer.seat);
      timing.seats.vacate(timer.seat);
    }
    timing.sums.leave(timer.sum);
  }
}

function lift(timing: CocosTiming, id: u32, timer: CocosTimer): void {
  const elapsed = elapsedOf(timing, timer);
  stop(timing, id, timer);
  timer.elapsed = elapsed;
}

/** Gives the timer the turn that this frame still owes it, and returns its wake. */
function examineLate(timing: CocosTiming, id: u32, timer: CocosTimer): i32 {
  timer.state = WAKING;
  const rate = timing.rateOf(timer);
  const waited = timer.elapsed + timing.dt * rate;
  const isDue = waited >= timer.threshold;
  if (isDue && timing.isLateCall && ++timing.chainLength > <u32>MAX_CHAIN + timing.timers.count) {
    timing.mailbox.news |= CHAIN_CUT;
    return AT_ONCE;
  }
  const wake = examine(timing, id, timer, timer.elapsed, rate);
  if (isDue) {
    if (timing.isScaled) timing.seats.waited.set(timer.seat, waited);
    spareEntry.fill(<f64>timer.place, <f64>timer.order, 0, 0);
    spareEntry.note = timer.seat;
    timing.latecomers.heapPush();
    timing.mailbox.interrupt();
  }
  return wake;
}

function file(timing: CocosTiming, id: u32, timer: CocosTimer): void {
  if (timing.isCalling && timing.isAhead(timer.place, timer.order))
    timing.wakes.set(id, examineLate(timing, id, timer));
  else timing.wakeNextFrame(id, timer);
}

/** With `place` 0, the timer takes the last place. */
export function start(
  timing: CocosTiming,
  id: u32,
  timer: CocosTimer,
  owner: u32,
  place: u32,
  isHeld: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  const order = timing.lastOrder + 1;
  timer.reset(owner, flagsFor(repeat, delay) | HELD);
  timing.lastOrder = order;
  timer.order = order;
  timer.place = place ? place : order;
  timer.repeat = repeat;
  timer.elapsed = NaN;
  timer.interval = interval;
  timer.threshold = delay > 0 ? delay : interval;
  if (!isHeld) file(timing, id, timer);
}

export function retune(timing: CocosTiming, id: u32, interval: f64): void {
  const timer = timing.timer(id);
  if (interval === timer.interval) return;
  timer.interval = interval;
  lift(timing, id, timer);
  if (!timer.has(DELAYED)) timer.threshold = interval;
  if (timer.state >= RUNNING) file(timing, id, timer);
}

export function setHeld(timing: CocosTiming, id: u32, timer: CocosTimer, isHeld: bool): void {
  if (isHeld && timer.state >= RUNNING) {
    lift(timing, id, timer);
    timer.state = HELD;
  } else if (!isHeld && timer.state === HELD) {
    file(timing, id, timer);
  }
}

export function setElapsed(timing: CocosTiming, id: u32, elapsed: f64): void {
  const timer = timing.timer(id);
  stop(timing, id, timer);
  timer.elapsed = elapsed;
  if (timer.state >= RUNNING) file(timing, id, timer);
}

/** What the call of a due seat is given. */
export function waitedAt(timing: CocosTiming, seat: u32): f64 {
  const seats = timing.seats;
  return timing.isScaled ? seats.waited.get(seat) : seats.elapsed.get(seat) + timing.dt;
}

/** Settles a call whose seat's fuse has run out. Returns whether the timer is now `ENDING`. */
export function settleFromRecord(timing: CocosTiming, id: u32, seat: u32): bool {
  const timer = timing.timer(id);
  if (!repeatOf(timing, timer)) {
    stop(timing, id, timer);
    timer.elapsed = 0;
    timer.state = ENDING;
    return true;
  }
  if (timer.repeat !== <u32>FOREVER) timer.repeat--;
  if (!timer.has(DELAYED)) return false;
  const leftOver = waitedAt(timing, seat) - timer.threshold;
  if (timer.state === IN_LANE) {
    endDelayInLane(timing, timer, leftOver);
  } else {
    stop(timing, id, timer);
    timer.elapsed = leftOver;
    timing.wakeNextFrame(id, timer);
  }
  timer.threshold = timer.interval;
  timer.setFlag(DELAYED, false);
  return false;
}
