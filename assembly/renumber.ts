// Orders and places are 32-bit counters. Before they can wrap, they are dealt out again.

import { DEBUG } from './build';
import { ENTRY_SIZE, Entry } from './structures/entry';
import { allocate, release } from './structures/heap';
import { sortEntries } from './structures/sort';
import { Timeline } from './timeline';

/** Half the range is left for the frame in progress. */
const SPARE_ORDERS: u32 = DEBUG ? 16 : 1 << 31;

export function areOrdersRunningOut(line: Timeline): bool {
  return line.lastOrder > SPARE_ORDERS + 2 * line.timers.top;
}

/** No call may be in progress. */
export function renumber(line: Timeline): void {
  const count = line.timers.count;
  const sorted = changetype<Entry>(allocate(count * ENTRY_SIZE));
  for (let id = line.timers.top, index = count; id; id--) {
    const timer = line.timer(id);
    if (timer.order)
      sorted.plus(--index).fill(line.isExact ? 0 : <f64>timer.place, timer.order, id, 0);
  }
  sortEntries(sorted, count);
  for (let index: u32 = 0, place: u32 = 0; index < count; index++) {
    const entry = sorted.plus(index);
    const timer = line.timer(entry.id);
    timer.order = index + 1;
    if (line.isExact) continue;
    if (!index || entry.key !== entry.plus(-1).key) place = timer.order;
    timer.place = place;
    if (timer.target) line.target(timer.target).place = place;
  }
  release(sorted.address);
  line.lastOrder = count;
  line.chainFirstOrder = 0;

  line.listed.keep(-1);
  line.standingCount = line.listed.length;
  for (let index: u32 = 0; index < line.listed.length; index++) {
    const entry = line.listed.at(index);
    const timer = line.timer(entry.id);
    entry.key = <f64>timer.place;
    entry.tie = timer.order;
  }
}
