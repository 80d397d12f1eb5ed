// The lane: timers that are due so often that taking each of their turns costs less than waking
// them. A timer joins when a sweep finds its interval short enough. It leaves when it is changed,
// or when frames have grown so much shorter that it cannot soon want to come back.

import { DEBUG } from '../../build';
import { countExamined } from '../../debug/counters';
import { FOREVER } from '../../protocol';
import { Items } from '../../structures/items';
import { earlier, later } from '../../structures/numbers';
import { addAndListReached, addScaled, DOUBLES_PER_STEP } from '../../structures/simd';
import { DELAYED } from '../timer';
import { mergeWithStrays } from './ordering';
import { CocosTiming } from './state';
import { CocosTimer, IN_LANE } from './timer';

/** About this many turns in the lane cost as much as one call through the tree. */
const TURNS_PER_WAKE: f64 = DEBUG ? 4 : 32;
/** With fewer timers, the tree's fixed costs are spread thin, and the lane takes ever longer waits. */
const FEW_TIMERS: f64 = DEBUG ? 16 : 560;
/** Timers leave at this many times the interval at which they join, once one is at its square. */
const LEAVING_FACTOR: f64 = 1.4;
/** What tidying a seat costs, and calling one that is out of order, in turns. */
const TIDYING_COST: u32 = 16;
export const STRAY_COST: u32 = 32;
const USUAL_DT_GAIN: f64 = 1.0 / 16;

/** The longest wait that may join in this frame. One long frame lets in no more than usual. */
export function joiningLimit(timing: CocosTiming): f64 {
  const fewness = later(FEW_TIMERS / <f64>(<i32>timing.timers.count + 1), 1);
  timing.turnsPerSeat = TURNS_PER_WAKE * fewness * fewness;
  return timing.turnsPerSeat * earlier(later(timing.dt, 0), timing.usualDt);
}

/** Only in a sweep, with a seat reserved. */
export function joinLane(
  timing: CocosTiming,
  id: u32,
  timer: CocosTimer,
  elapsed: f64,
  rate: f64,
): void {
  const seats = timing.seats;
  timing.dueInLane.length = 0;
  timing.dueInLane.reserve(seats.laneCount + 2 * DOUBLES_PER_STEP);
  const seat = seats.laneCount++;
  const last = seats.count++;
  if (last !== seat) {
    const guest = timing.timer(seats.timerAt(seat));
    const id = seats.timerAt(seat);
    seats.fill(last, id, seats.elapsed.get(seat), seats.fuses.get(seat), guest.place, guest.order);
    guest.seat = last;
  }
  const fuse = timer.has(DELAYED) ? 0 : timer.repeat;
  seats.fill(seat, id, elapsed, fuse, timer.place, timer.order);
  seats.thresholds.set(seat, timer.threshold);
  if (seats.hasRates) seats.rates.set(seat, rate);
  if (seats.sortedCount === seat && (!seat || seats.isBefore(seat - 1, seat))) seats.sortedCount++;
  timer.seat = seat;
  timer.state = IN_LANE;
  timing.fusedSeats += u32(fuse !== <u32>FOREVER);
  if (Number.isNaN(elapsed)) timing.hasStarter = true;
  timing.longestInLane = later(timer.longestWait / rate, timing.longestInLane);
  timing.fullPasses = 0;
}

/** The caller saves the timer's elapsed time, and gives it another state. */
export function leaveLane(timing: CocosTiming, timer: CocosTimer): void {
  const seats = timing.seats;
  const fuse = seats.fuses.get(timer.seat);
  if (!timer.has(DELAYED)) timer.repeat = fuse;
  timing.fusedSeats -= u32(fuse !== <u32>FOREVER);
  seats.vacate(timer.seat);
  seats.thresholds.set(timer.seat, Infinity);
  timing.holes++;
}

/** After its delayed call, a timer stays in its seat with its interval and what was left over. */
export function endDelayInLane(timing: CocosTiming, timer: CocosTimer, leftOver: f64): void {
  const seats = timing.seats;
  seats.thresholds.set(timer.seat, timer.interval);
  seats.nextElapsed.set(timer.seat, leftOver);
  seats.fuses.set(timer.seat, timer.repeat);
  timing.fusedSeats -= u32(timer.repeat === <u32>FOREVER);
  timing.fullPasses = 0;
}

function evictLongerThan(timing: CocosTiming, limit: f64): void {
  const seats = timing.seats;
  let longest = -Infinity;
  for (let seat: u32 = 0; seat < seats.laneCount; seat++) {
    const id = seats.timerAt(seat);
    if (!id) continue;
    const timer = timing.timer(id);
    const wait = timer.longestWait / timing.rateOf(timer);
    if (wait <= limit) {
      longest = later(wait, longest);
      continue;
    }
    leaveLane(timing, timer);
    timer.elapsed = seats.elapsed.get(seat);
    timing.wakeNextFrame(id, timer);
  }
  timing.longestInLane = longest;
}

function permute<T>(items: Items<T>, order: Items<u32>, first: u32, count: u32, room: usize): void {
  const moved = changetype<Items<T>>(room);
  for (let seat = first; seat < count; seat++) moved.set(seat, items.get(order.get(seat)));
  memory.copy(items.addressOf(first), moved.addressOf(first), (count - first) * sizeof<T>());
}

/** Closes the holes, and puts the whole lane in the order of calls. Only between frames. */
export function tidyLane(timing: CocosTiming): void {
  const seats = timing.seats;
  const inOrder = timing.dueInLane;
  const strays = timing.strays;
  inOrder.length = strays.length = timing.fullPasses = 0;
  inOrder.reserve(seats.sortedCount);
  strays.reserve(seats.laneCount - seats.sortedCount);
  for (let seat: u32 = 0; seat < seats.laneCount; seat++) {
    if (seats.slots.get(seat)) (seat < seats.sortedCount ? inOrder : strays).push(seat);
  }
  const merged = mergeWithStrays(timing, inOrder.items, inOrder.length);
  const order = merged.items;
  const count = merged.length;
  let first: u32 = 0;
  while (first < count && order.get(first) === first) first++;
  const room = seats.nextElapsed.address;
  permute<f64>(seats.elapsed, order, first, count, room);
  permute<f64>(seats.thresholds, order, first, count, room);
  if (seats.hasRates) permute<f64>(seats.rates, order, first, count, room);
  permute<u32>(seats.slots, order, first, count, room);
  permute<u32>(seats.fuses, order, first, count, room);
  permute<u32>(seats.places, order, first, count, room);
  permute<u32>(seats.orders, order, first, count, room);
  for (let seat = first; seat < count; seat++) timing.timer(seats.timerAt(seat)).seat = seat;
  seats.count = seats.laneCount = seats.sortedCount = count;
  inOrder.length = timing.holes = timing.waste = 0;
  if (!count) timing.longestInLane = -Infinity;
}

/** Before a frame's sweep. Each kind of upkeep waits until it has been paid for. */
export function maintainLane(timing: CocosTiming, dt: f64): void {
  let usualDt = timing.usualDt;
  if (dt > 0) usualDt += (dt - usualDt) * USUAL_DT_GAIN;
  timing.usualDt = usualDt;
  if (timing.longestInLane > LEAVING_FACTOR * LEAVING_FACTOR * usualDt * timing.turnsPerSeat) {
    evictLongerThan(timing, LEAVING_FACTOR * usualDt * timing.turnsPerSeat);
  }
  const holes = timing.holes;
  const waste = timing.waste + holes;
  if (!waste) return;
  const count = timing.seats.laneCount;
  timing.waste = waste;
  if (waste > count * TIDYING_COST || holes > count >> 1) tidyLane(timing);
}

/** `NaN` is not below any threshold, but a timer's first turn only starts it. */
function unlistStarters(timing: CocosTiming): void {
  const due = timing.dueInLane;
  const count = due.length;
  due.length = 0;
  for (let index: u32 = 0; index < count; index++) {
    const seat = due.get(index);
    if (!Number.isNaN(timing.seats.elapsed.get(seat))) due.push(seat);
  }
  timing.hasStarter = false;
}

/** Takes every turn in the lane, and lists the seats that are due. Returns whether it is steady. */
export function passLane(timing: CocosTiming, count: u32, dt: f64): bool {
  const seats = timing.seats;
  const due = timing.dueInLane;
  timing.laneDueIn = NaN;
  let from = seats.elapsed.address;
  if (timing.isScaled) {
    addScaled(from, seats.rates.address, seats.waited.address, count, dt);
    from = seats.waited.address;
    dt = 0;
    timing.fullPasses = 0;
  }
  // After two full passes both arrays of times are all 0, and a third would change nothing.
  if (timing.fullPasses >= 2) if (dt >= timing.longestInLane) return true;
  countExamined(count);
  const found = addAndListReached(
    from,
    seats.thresholds.address,
    seats.nextElapsed.address,
    count,
    dt,
    due.items.address,
    due.length > count >> 6,
  );
  due.length = found;
  // The padding may seem due.
  if (ASC_FEATURE_SIMD) while (due.length && due.get(due.length - 1) >= count) due.length--;
  if (timing.hasStarter) unlistStarters(timing);
  timing.fullPasses = due.length + timing.holes === count ? timing.fullPasses + 1 : 0;
  return false;
}

/** Only between frames. */
export function timeToNextInLane(timing: CocosTiming): f64 {
  if (Number.isNaN(timing.laneDueIn)) {
    const seats = timing.seats;
    let soonest = Infinity;
    for (let seat: u32 = 0; seat < seats.laneCount; seat++) {
      const left = seats.thresholds.get(seat) - seats.elapsed.get(seat);
      soonest = earlier(seats.hasRates ? left / seats.rates.get(seat) : left, soonest);
    }
    timing.laneDueIn = later(soonest, 0);
  }
  return timing.holes === timing.seats.laneCount ? Infinity : timing.laneDueIn;
}
