// Puts lists of seats into the order of calls.

import { IdList } from '../../structures/id-list';
import { Items } from '../../structures/items';
import { sortEntries } from '../../structures/sort';
import { Seats } from './seats';
import { CocosTiming } from './state';

/** A loop copies this many quicker than a call does. */
const SHORT_COPY: u32 = 8;

/** The first index from `low` to `high` whose seat does not precede `seat`. Near `low` is quickest. */
export function searchSeats(seats: Seats, list: Items<u32>, low: u32, high: u32, seat: u32): u32 {
  const place = seats.places.get(seat);
  const order = seats.orders.get(seat);
  for (let step: u32 = 1; low < high; ) {
    const probe = low + min(step - 1, (high - low) >> 1);
    if (seats.precedes(list.get(probe), place, order)) {
      low = probe + 1;
      step <<= 2;
    } else {
      high = probe;
    }
  }
  return low;
}

function sortStrays(timing: CocosTiming): void {
  const seats = timing.seats;
  const strays = timing.strays;
  const count = strays.length;
  let sorted: u32 = 1;
  while (sorted < count && seats.isBefore(strays.get(sorted - 1), strays.get(sorted))) sorted++;
  if (sorted >= count) return;
  const room = timing.latecomers;
  room.reserve(count);
  for (let index: u32 = 0; index < count; index++) {
    const seat = strays.get(index);
    room.at(index).fill(<f64>seats.places.get(seat), <f64>seats.orders.get(seat), 0, 0);
    room.at(index).note = seat;
  }
  sortEntries(room.first, count);
  for (let index: u32 = 0; index < count; index++) strays.items.set(index, room.at(index).note);
}

function appendRange(list: IdList, from: Items<u32>, start: u32, end: u32): void {
  if (end - start > SHORT_COPY) {
    memory.copy(list.items.addressOf(list.length), from.addressOf(start), (end - start) << 2);
    list.length += end - start;
  } else {
    while (start < end) list.push(from.get(start++));
  }
}

function merge(
  seats: Seats,
  into: IdList,
  few: Items<u32>,
  fewCount: u32,
  many: Items<u32>,
  manyCount: u32,
): void {
  let taken: u32 = 0;
  for (let index: u32 = 0; index < fewCount; index++) {
    const end = searchSeats(seats, many, taken, manyCount, few.get(index));
    appendRange(into, many, taken, end);
    into.push(few.get(index));
    taken = end;
  }
  appendRange(into, many, taken, manyCount);
}

/** The strays and the first `count` of `inOrder`, together in the order of calls. */
export function mergeWithStrays(timing: CocosTiming, inOrder: Items<u32>, count: u32): IdList {
  const strays = timing.strays;
  sortStrays(timing);
  if (!count) return strays;
  const merged = timing.merged;
  merged.length = 0;
  merged.reserve(count + strays.length + 1);
  if (count < strays.length)
    merge(timing.seats, merged, inOrder, count, strays.items, strays.length);
  else merge(timing.seats, merged, strays.items, strays.length, inOrder, count);
  return merged;
}
