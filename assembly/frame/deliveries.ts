// The calls that a batch's handler has yet to be given, as three arrays.

import { Batch } from '../owners/batch';
import { allocate, release } from '../structures/allocator';
import { ENTRY_SIZE, Entry } from '../structures/entry';
import { sortEntries } from '../structures/sort';

export function reserveCalls(batch: Batch, more: u32): void {
  const count = batch.dueCount + more;
  batch.dueEntities = batch.dueEntities.withRoomFor(count);
  batch.dueElapsed = batch.dueElapsed.withRoomFor(count);
  if (batch.isExact) batch.dueTimes = batch.dueTimes.withRoomFor(count);
}

export function recordCall(batch: Batch, entity: u32, elapsed: f64): void {
  batch.dueEntities.set(batch.dueCount, entity);
  batch.dueElapsed.set(batch.dueCount++, elapsed);
}

export function recordTimedCall(batch: Batch, entity: u32, elapsed: f64, time: f64): void {
  const count = batch.dueCount;
  if (count && batch.dueTimes.get(count - 1) > time) batch.isDueUnsorted = true;
  batch.dueTimes.set(count, time);
  recordCall(batch, entity, elapsed);
}

/** Calls that were overdue came in the order of scheduling, which is kept for their ties. */
export function sortCalls(batch: Batch): void {
  const count = batch.dueCount;
  const sorted = changetype<Entry>(allocate(count * ENTRY_SIZE));
  for (let index: u32 = 0; index < count; index++) {
    const entry = sorted.plus(index);
    entry.fill(batch.dueTimes.get(index), <f64>(<i32>index), 0, batch.dueElapsed.get(index));
    entry.note = batch.dueEntities.get(index);
  }
  sortEntries(sorted, count);
  batch.dueCount = 0;
  for (let entry = sorted; batch.dueCount < count; entry = entry.plus(1)) {
    recordTimedCall(batch, entry.note, entry.value, entry.key);
  }
  batch.isDueUnsorted = false;
  release(sorted.address);
}
