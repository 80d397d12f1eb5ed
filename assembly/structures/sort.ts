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

/** Sorts into `to`, which may be `from` itself. */
function insertionSort(from: Entry, to: Entry, count: u32): void {
  to.copy(from);
  for (let index: u32 = 1; index < count; index++) {
    let hole = to.plus(index);
    let next = from.plus(index);
    const key = next.key;
    if (key <= hole.plus(-1).key) {
      spareEntry.copy(next);
      next = spareEntry;
      do {
        const previous = hole.plus(-1);
        if (key > previous.key) break;
        if (key === previous.key) if (!next.isBefore(previous)) break;
        hole.copy(previous);
        hole = previous;
      } while (hole !== to);
    }
    hole.copy(next);
  }
}

function isSorted(first: Entry, count: u32): bool {
  for (let index: u32 = 1; index < count; index++) {
    if (first.plus(index).isBefore(first.plus(index - 1))) return false;
  }
  return true;
}

/** They must not all be equal. */
function distributionSort(first: Entry, count: u32): void {
  const buckets = count << 1;
  const dealt = changetype<Entry>(allocate(count * (ENTRY_SIZE + 16)));
  const values = changetype<Items<f64>>(dealt.plus(count));
  const starts = changetype<Items<u32>>(values.addressOf(count));
  let low: f64;
  let high: f64;
  let field = Field.Key;
  do {
    low = Infinity;
    high = -Infinity;
    for (let index: u32 = 0; index < count; index++) {
      const value = read(first.plus(index), field);
      values.set(index, value);
      low = earlier(value, low);
      high = later(value, high);
    }
    field++;
  } while (low === high);
  // Halves, where the whole range would overflow.
  const scale = high - low < Infinity ? 1.0 : 0.5;
  low *= scale;
  const range = high * scale - low;
  const lastBucket = <f64>(<i32>buckets - 1);

  memory.fill(starts.address, 0, buckets * sizeof<u32>());
  // Each value gives way to the address of its bucket's count.
  for (let at = values.address; at !== starts.address; at += sizeof<f64>()) {
    const bucket = starts.addressOf(<i32>(((load<f64>(at) * scale - low) / range) * lastBucket));
    store<usize>(at, bucket);
    store<u32>(bucket, load<u32>(bucket) + 1);
  }
  let sizes: u32 = 0;
  for (let bucket: u32 = 0, start: u32 = 0; bucket < buckets; bucket++) {
    const size = starts.get(bucket);
    starts.set(bucket, start);
    start += size;
    sizes |= size;
  }
  for (let index: u32 = 0; index < count; index++) {
    const bucket = load<usize>(values.addressOf(index));
    const place = load<u32>(bucket);
    store<u32>(bucket, place + 1);
    dealt.plus(place).copy(first.plus(index));
  }
  for (let bucket: u32 = 0, start: u32 = 0; sizes >= FEW && bucket < buckets; bucket++) {
    const end = starts.get(bucket);
    if (end - start > FEW) sortEntries(dealt.plus(start), end - start);
    start = end;
  }
  insertionSort(dealt, first, count);
  release(dealt.address);
}

/** Keys and ranks must be finite. If it fails, the entries are as they were. */
export function sortEntries(first: Entry, count: u32): void {
  if (isSorted(first, count)) return;
  if (count > FEW) distributionSort(first, count);
  else insertionSort(first, first, count);
}
