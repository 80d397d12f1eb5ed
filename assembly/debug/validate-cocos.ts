// The invariants of Cocos timing, between frames.

import { FOREVER } from '../protocol';
import { LANE_BITS, LANES } from '../structures/simd';
import { NEVER, wakeAt } from '../structures/wake-tree';
import { CocosTiming } from '../timing/cocos/state';
import { ASLEEP, IN_LANE, WAKING } from '../timing/cocos/timer';
import { elapsedOf } from '../timing/cocos/timers';
import { ENDING, FREE } from '../timing/timer';

function validateTree(timing: CocosTiming): void {
  const wakes = timing.wakes;
  for (let slot: u32 = 0; slot < wakes.firstLeaf + wakes.capacity; slot++) {
    const above = slot < LANES ? wakes.earliest : wakes.slot((slot >> LANE_BITS) - 1);
    assert(above <= wakes.slot(slot), 'a slot is later than one below it');
    if (slot < wakes.firstLeaf || wakes.slot(slot) === NEVER) continue;
    const id = slot - wakes.firstLeaf;
    assert(id && id <= timing.timers.top, 'a wake has no timer');
    const state = timing.timer(id).state;
    assert(state === WAKING || state === ASLEEP, 'a timer outside the tree has a wake');
  }
}

function validateLane(timing: CocosTiming): void {
  const seats = timing.seats;
  let holes: u32 = 0;
  let fused: u32 = 0;
  assert(seats.count === seats.laneCount, 'a guest outlived its frame');
  for (let seat: u32 = 0; seat < seats.laneCount; seat++) {
    const isSorted = !seat || seat >= seats.sortedCount || seats.isBefore(seat - 1, seat);
    assert(isSorted, 'the lane is out of order');
    fused += u32(seats.fuses.get(seat) !== <u32>FOREVER);
    if (!seats.timerAt(seat)) {
      holes++;
      continue;
    }
    const timer = timing.timer(seats.timerAt(seat));
    assert(timer.state === IN_LANE && timer.seat === seat, 'a seat has lost its timer');
    assert(seats.thresholds.get(seat) === timer.threshold, 'a seat has the wrong interval');
    assert(
      timer.longestWait / timing.rateOf(timer) <= timing.longestInLane,
      'a seat is over the limit',
    );
    assert(seats.orders.get(seat) === timer.order, 'a seat has the wrong order');
  }
  assert(holes === timing.holes && fused === timing.fusedSeats, 'seats are miscounted');
}

function isListedAsWaking(timing: CocosTiming, id: u32): bool {
  for (let index = timing.waking.length; index--; )
    if (timing.waking.get(index) === id) return true;
  return false;
}

export function validateCocos(timing: CocosTiming): void {
  assert(!timing.latecomers.length, 'a frame was left unfinished');
  validateTree(timing);
  validateLane(timing);
  let count: u32 = 0;
  let inLane: u32 = 0;
  let sharesOfSums: f64 = 0;
  for (let id = timing.timers.top; id; id--) {
    const timer = timing.timer(id);
    const state = timer.state;
    const wake = timing.wakes.slot(timing.wakes.firstLeaf + id);
    count += u32(state !== FREE);
    inLane += u32(state === IN_LANE);
    assert(state !== ENDING, 'a last call outlived its frame');
    if (state === WAKING)
      assert(wake <= 0 || isListedAsWaking(timing, id), 'a timer will not be woken');
    if (state !== ASLEEP) continue;
    sharesOfSums += 1 / <f64>timing.sums.holdersOf(timer.sum);
    const remaining = max(timer.threshold - elapsedOf(timing, timer), 0) / timing.rateOf(timer);
    assert(wake <= wakeAt(timing.clock + remaining), 'a wake is late');
  }
  assert(count === timing.timers.count, 'the timer count is wrong');
  assert(inLane + timing.holes === timing.seats.laneCount, 'a timer has lost its seat');
  assert(abs(sharesOfSums - <f64>timing.sums.count) < 1e-6, 'a sum is miscounted');
}
