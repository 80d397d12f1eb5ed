// The turns of one frame, and the seats that they find due, handed to the facade in runs.

import { DEBUG } from '../../build';
import { FOREVER } from '../../protocol';
import { Items } from '../../structures/items';
import { earlier } from '../../structures/numbers';
import { NEVER } from '../../structures/wake-tree';
import { maintainLane, passLane, STRAY_COST, timeToNextInLane } from './lane';
import { mergeWithStrays, searchSeats } from './ordering';
import { renumberIfRunningOut } from './orders';
import { timeToNextWake, wakeSleepers } from './sleep';
import { CocosTiming } from './state';
import { settleFromRecord } from './timers';

const FEW_SEATS: u32 = DEBUG ? 3 : 64;

/** The facade reads one call ahead, so a seat that exists must follow the last. */
function endAgenda(end: usize): void {
  store<u32>(end, 0);
}

/** The agenda, where some due seats are guests or in the lane's unsorted part. */
function orderAgenda(timing: CocosTiming): void {
  const seats = timing.seats;
  const due = timing.dueInLane;
  const strays = timing.strays;
  let inOrder = due.length;
  while (inOrder && due.get(inOrder - 1) >= seats.sortedCount) inOrder--;
  timing.waste += (due.length - inOrder) * STRAY_COST;
  strays.length = 0;
  strays.reserve(due.length - inOrder + seats.count - seats.laneCount + 1);
  for (let index = inOrder; index < due.length; index++) strays.push(due.get(index));
  for (let guest = seats.laneCount; guest < seats.count; guest++) {
    strays.push(guest);
    if (!timing.isScaled) continue;
    const rate = timing.rateOf(timing.timer(seats.timerAt(guest)));
    seats.waited.set(guest, seats.elapsed.get(guest) + timing.dt * rate);
  }
  const agenda = mergeWithStrays(timing, due.items, inOrder);
  timing.upcoming = agenda.items.address;
  timing.agendaEnd = agenda.items.addressOf(agenda.length);
  endAgenda(timing.agendaEnd);
}

/** A few timers that are all in order in the lane, where none can be worth evicting. */
function needsNoUpkeep(timing: CocosTiming): bool {
  const count = timing.timers.count;
  if (count > FEW_SEATS || count !== timing.seats.sortedCount) return false;
  const others =
    timing.holes | timing.waking.length | timing.rates.scaledCount | u32(timing.isScaled);
  return !others && timing.wakes.earliest === NEVER;
}

function doUpkeep(timing: CocosTiming, dt: f64): void {
  renumberIfRunningOut(timing);
  timing.isScaled = timing.rates.scaledCount !== 0;
  if (timing.isScaled) if (!timing.seats.hasRates) timing.seats.addRates();
  maintainLane(timing, dt);
  wakeSleepers(timing, dt);
}

/** Works out every timer's turn, and returns whether any is due. `endTurns` must follow. */
export function beginTurns(timing: CocosTiming, dt: f64): bool {
  const seats = timing.seats;
  const due = timing.dueInLane;
  timing.dt = dt;
  if (!needsNoUpkeep(timing)) doUpkeep(timing, dt);
  const laneCount = seats.laneCount;
  const isSteady = laneCount ? passLane(timing, laneCount, dt) : false;
  if (!due.length) if (seats.count === laneCount) return false;
  const first = due.items.address;
  const end = first + (due.length << 2);
  timing.upcoming = first;
  timing.agendaEnd = end;
  timing.isSteady = isSteady;
  if (seats.count !== laneCount) {
    timing.isSteady = false;
    orderAgenda(timing);
  } else if (load<u32>(end - 4) >= seats.sortedCount) {
    orderAgenda(timing);
  } else {
    endAgenda(end);
  }
  timing.isCalling = true;
  timing.reachedPlace = timing.reachedOrder = 0;
  timing.chainLength = 0;
  return true;
}

/** Where the run must end for the first latecomer. If that is first, it takes a used-up element. */
function endForLatecomer(timing: CocosTiming): usize {
  const seat = timing.latecomers.first.note;
  const rest = changetype<Items<u32>>(timing.upcoming);
  const count = <u32>(timing.agendaEnd - timing.upcoming) >> 2;
  const before = searchSeats(timing.seats, rest, 0, count, seat);
  if (before) return rest.addressOf(before);
  timing.latecomers.heapPop();
  timing.upcoming -= sizeof<u32>();
  store<u32>(timing.upcoming, seat);
  // That may have been an element of `dueInLane`.
  timing.fullPasses = 0;
  timing.isLateCall = true;
  timing.isSteady = false;
  return rest.address;
}

/** Posts the next calls in the mailbox, or returns false if the frame has none left. */
export function postRun(timing: CocosTiming): bool {
  timing.isLateCall = false;
  const end = timing.latecomers.length ? endForLatecomer(timing) : timing.agendaEnd;
  if (timing.upcoming === end) return false;
  timing.mailbox.postRun(timing.upcoming, end);
  const seats = timing.seats;
  if (timing.isScaled) timing.mailbox.postSeats(seats.slots.address, seats.waited.address, 0);
  else timing.mailbox.postSeats(seats.slots.address, seats.elapsed.address, timing.dt);
  return true;
}

/** Settles the calls from `at` that only count their fuses down. Returns the first that is left. */
function burnFuses(timing: CocosTiming, at: usize, cursor: usize): usize {
  const fuses = timing.seats.fuses;
  for (; at !== cursor; at += sizeof<u32>()) {
    const address = fuses.addressOf(load<u32>(at));
    const fuse = load<i32>(address);
    if (!fuse) break;
    if (fuse !== FOREVER) store<i32>(address, fuse - 1);
  }
  return at;
}

/** Whether the facade has made every call of the frame, and none needs its timer's record. */
export function settlePlainly(timing: CocosTiming): bool {
  const end = timing.agendaEnd;
  if (timing.latecomers.length | <u32>(timing.mailbox.cursor ^ end)) return false;
  if (!(timing.fusedSeats | u32(timing.hasFusedGuest))) return true;
  timing.upcoming = burnFuses(timing, timing.upcoming, end);
  return timing.upcoming === end;
}

function reach(timing: CocosTiming, upcoming: usize): void {
  const seats = timing.seats;
  const seat = load<u32>(upcoming - sizeof<u32>());
  timing.upcoming = upcoming;
  timing.reachedPlace = seats.places.get(seat);
  timing.reachedOrder = seats.orders.get(seat);
  timing.calling = seats.timerAt(seat);
}

/**
 * Settles the calls that the facade has made, as far as one that leaves its timer `ENDING`, whose
 * id it returns. It returns 0 once it has settled them all.
 */
export function settleToNextEnding(timing: CocosTiming): u32 {
  const cursor = timing.mailbox.cursor;
  if (timing.upcoming === cursor) return 0;
  if (timing.fusedSeats || timing.hasFusedGuest) {
    for (let at = burnFuses(timing, timing.upcoming, cursor); at !== cursor; ) {
      reach(timing, at + sizeof<u32>());
      if (settleFromRecord(timing, timing.calling, load<u32>(at))) return timing.calling;
      at = burnFuses(timing, timing.upcoming, cursor);
    }
    if (timing.upcoming === cursor) return 0;
  }
  reach(timing, cursor);
  return 0;
}

/** Counts every timer that exists as having had its turn. Those added later are still ahead. */
export function passAllTurns(timing: CocosTiming): void {
  timing.isCalling = true;
  timing.reachedPlace = timing.lastOrder;
  timing.reachedOrder = u32.MAX_VALUE;
}

export function endTurns(timing: CocosTiming): void {
  const seats = timing.seats;
  const elapsed = seats.elapsed;
  seats.elapsed = seats.nextElapsed;
  seats.nextElapsed = elapsed;
  seats.count = seats.laneCount;
  timing.isCalling = timing.hasFusedGuest = false;
  if (timing.sums.count) timing.sums.advance(timing.dt, timing.isScaled);
}

/** A lower bound, between frames. */
export function timeToNextCall(timing: CocosTiming): f64 {
  if (!timing.timers.liveCount) return Infinity;
  return earlier(timeToNextInLane(timing), timeToNextWake(timing));
}
