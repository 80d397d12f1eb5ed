// Orders and places are 32-bit counters. Before they can wrap, they are dealt out again.

import { DEBUG } from '../../build';
import { allocate, release } from '../../structures/allocator';
import { ENTRY_SIZE, Entry } from '../../structures/entry';
import { sortEntries } from '../../structures/sort';
import { ENDED, FREE } from '../timer';
import { tidyLane } from './lane';
import { CocosTiming } from './state';
import { IN_LANE } from './timer';

/** Half the range is left for the frame in progress. */
const SPARE_ORDERS: u32 = DEBUG ? 16 : 1 << 31;

/** No frame may be making calls. */
export function renumberIfRunningOut(timing: CocosTiming): void {
  if (timing.lastOrder > SPARE_ORDERS + 2 * timing.timers.top) renumber(timing);
}

function renumber(timing: CocosTiming): void {
  // A hole has no timer to take a new order from.
  tidyLane(timing);
  const count = timing.timers.liveCount;
  const sorted = changetype<Entry>(allocate(count * ENTRY_SIZE));
  for (let id = timing.timers.top, index = count; id; id--) {
    const timer = timing.timer(id);
    if (timer.state === FREE || timer.state === ENDED) continue;
    sorted.plus(--index).fill(<f64>timer.place, <f64>timer.order, id, 0);
  }
  sortEntries(sorted, count);
  for (let index: u32 = 0, place: u32 = 0; index < count; index++) {
    const entry = sorted.plus(index);
    const timer = timing.timer(entry.id);
    timer.order = index + 1;
    if (!index || entry.key !== entry.plus(-1).key) place = timer.order;
    timer.place = place;
    if (timer.state !== IN_LANE) continue;
    timing.seats.places.set(timer.seat, place);
    timing.seats.orders.set(timer.seat, timer.order);
  }
  timing.lastOrder = count;
  release(sorted.address);
}
