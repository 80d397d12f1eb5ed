// A distribution sort: linear in time when keys are spread evenly, as places and due times are,
// and recursing into any bucket where they are not.

import { ENTRY_SIZE, Entry } from './entry';
import { allocate, release } from './heap';
import { Items } from './items';

const FEW: u32 = 24;

function insertionSort(first: Entry, count: u32): void {
  for (let index: u32 = 1; index < count; index++) {
    let hole = first.plus(index);
    const key = hole.key;
    const tie = hole.tie;
    if (hole.plus(-1).precedes(key, tie)) continue;
    const word = hole.word;
    const value = hole.value;
    do {
      hole.copy(hole.plus(-1));
      hole = hole.plus(-1);
    } while (hole !== first && !hole.plus(-1).precedes(key, tie));
    hole.fill(key, tie, word, value);
  }
}

function isSorted(first: Entry, count: u32): bool {
  for (let index: u32 = 1; index < count; index++) {
    const entry = first.plus(index);
    if (!entry.plus(-1).precedes(entry.key, entry.tie)) return false;
  }
  return true;
}

/** Leaves every entry within `FEW` places of where it belongs. */
function distribute(first: Entry, count: u32): void {
  let low = first.key;
  let high = low;
  let lowTie = first.tie;
  let highTie = lowTie;
  for (let index: u32 = 1; index < count; index++) {
    const entry = first.plus(index);
    if (entry.key < low) low = entry.key;
    if (entry.key > high) high = entry.key;
    lowTie = min(lowTie, entry.tie);
    highTie = max(highTie, entry.tie);
  }
  const byTie = low === high;
  const range = byTie ? <f64>(highTie - lowTie) : high - low;

  const copies = changetype<Entry>(allocate(count * (ENTRY_SIZE + sizeof<u32>() * 2)));
  const bucketOf = changetype<Items<u32>>(copies.plus(count));
  const starts = changetype<Items<u32>>(bucketOf.address + count * sizeof<u32>());
  memory.copy(copies.address, first.address, count * ENTRY_SIZE);
  memory.fill(starts.address, 0, count * sizeof<u32>());
  for (let index: u32 = 0; index < count; index++) {
    const entry = copies.plus(index);
    const offset = byTie ? <f64>(entry.tie - lowTie) : entry.key - low;
    const bucket = <i32>((offset / range) * <f64>(count - 1));
    bucketOf.set(index, bucket);
    starts.set(bucket, starts.get(bucket) + 1);
  }
  for (let bucket: u32 = 0, end: u32 = 0; bucket < count; bucket++) {
    end += starts.get(bucket);
    starts.set(bucket, end);
  }
  for (let index = count; index--; ) {
    const bucket = bucketOf.get(index);
    const place = starts.get(bucket) - 1;
    starts.set(bucket, place);
    first.plus(place).copy(copies.plus(index));
  }
  for (let bucket = count, end = count; bucket--; ) {
    const start = starts.get(bucket);
    if (end - start > FEW) sortEntries(first.plus(start), end - start);
    end = start;
  }
  release(copies.address);
}

/** No two entries may have the same key and tie, and the keys' range must be finite. */
export function sortEntries(first: Entry, count: u32): void {
  if (count > FEW) {
    if (isSorted(first, count)) return;
    distribute(first, count);
  }
  insertionSort(first, count);
}
