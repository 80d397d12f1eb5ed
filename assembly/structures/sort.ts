// A distribution sort: linear in time when keys are spread evenly, as places and due times are,
// and recursing into any bucket where they are not.

import { allocate, release } from './allocator';
import { ENTRY_SIZE, Entry, spareEntry } from './entry';
import { Items } from './items';
import { earlier, later } from './numbers';

const FEW: u32 = 16;

enum Field {
  Key,
  Rank,
  Tie,
}

function read(entry: Entry, field: Field): f64 {
  return field === Field.Key ? entry.key : field === Field.Tie ? entry.tie : entry.rank;
}

function insertionSort(first: Entry, count: u32): void {
  for (let index: u32 = 1; index < count; index++) {
    let hole = first.plus(index);
    if (!hole.isBefore(hole.plus(-1))) continue;
    spareEntry.copy(hole);
    do {
      hole.copy(hole.plus(-1));
      hole = hole.plus(-1);
    } while (hole !== first && spareEntry.isBefore(hole.plus(-1)));
    hole.copy(spareEntry);
  }
}

function isSorted(first: Entry, count: u32): bool {
  for (let index: u32 = 1; index < count; index++) {
    if (first.plus(index).isBefore(first.plus(index - 1))) return false;
  }
  return true;
}

/** Leaves every entry within `FEW` places of where it belongs. They must not all be equal. */
function distribute(first: Entry, count: u32): void {
  let field = Field.Key;
  let low: f64;
  let high: f64;
  for (; ; field++) {
    low = high = read(first, field);
    for (let index: u32 = 1; index < count; index++) {
      const value = read(first.plus(index), field);
      low = earlier(value, low);
      high = later(value, high);
    }
    if (low !== high) break;
  }
  // Halves, where the whole range would overflow.
  const scale = high - low < Infinity ? 1.0 : 0.5;
  low *= scale;
  const range = high * scale - low;

  const copies = changetype<Entry>(allocate(count * (ENTRY_SIZE + sizeof<u32>() * 2)));
  const bucketOf = changetype<Items<u32>>(copies.plus(count));
  const starts = changetype<Items<u32>>(bucketOf.addressOf(count));
  memory.fill(starts.address, 0, count * sizeof<u32>());
  for (let index: u32 = 0; index < count; index++) {
    const entry = first.plus(index);
    const bucket = <i32>(((read(entry, field) * scale - low) / range) * <f64>(<i32>count - 1));
    copies.plus(index).copy(entry);
    bucketOf.set(index, bucket);
    starts.set(bucket, starts.get(bucket) + 1);
  }
  let largest: u32 = 0;
  for (let bucket: u32 = 0, end: u32 = 0; bucket < count; bucket++) {
    largest = max(largest, starts.get(bucket));
    end += starts.get(bucket);
    starts.set(bucket, end);
  }
  for (let index = count; index--; ) {
    const bucket = bucketOf.get(index);
    const place = starts.get(bucket) - 1;
    starts.set(bucket, place);
    first.plus(place).copy(copies.plus(index));
  }
  for (let bucket = largest > FEW ? count : 0, end = count; bucket--; ) {
    const start = starts.get(bucket);
    if (end - start > FEW) sortEntries(first.plus(start), end - start);
    end = start;
  }
  release(copies.address);
}

/** Keys and ranks must be finite. If it fails, the entries are all still there. */
export function sortEntries(first: Entry, count: u32): void {
  if (count > FEW) {
    if (isSorted(first, count)) return;
    distribute(first, count);
  }
  insertionSort(first, count);
}
