// A growing list of entries. Its owner keeps it sorted, or uses it as a binary heap.

import { release, reserve } from './allocator';
import { ENTRY_SIZE, Entry, spareEntry } from './entry';
import { zero } from './parts';

@unmanaged
export class EntryList {
  first: Entry;
  length: u32;
  private capacity: u32;

  at(index: u32): Entry {
    return this.first.plus(index);
  }

  get end(): Entry {
    return this.at(this.length);
  }

  get isFull(): bool {
    return this.length === this.capacity;
  }

  indexOf(entry: Entry): u32 {
    return <u32>(entry.address - this.first.address) / ENTRY_SIZE;
  }

  /** After this, so many more can be added without failing. The entries may have moved. */
  reserve(more: u32): void {
    if (this.length + more > this.capacity) this.grow(more);
  }

  private grow(more: u32): void {
    const capacity = max(this.length + more, this.capacity + (this.capacity >> 1) + 1);
    this.first = changetype<Entry>(reserve(this.first.address, capacity * ENTRY_SIZE));
    this.capacity = capacity;
  }

  /** Returns the new entry for the caller to fill. */
  append(): Entry {
    return this.at(this.length++);
  }

  /** In a sorted list: the index of the first entry from `low` on that does not precede this. */
  search(low: u32, key: f64, rank: f64, tie: f64): u32 {
    for (let high = this.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.at(middle).precedes(key, rank, tie)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Adds what has been put in `spareEntry`. */
  heapPush(): void {
    let index = this.length++;
    while (index) {
      const parent = (index - 1) >> 1;
      if (!spareEntry.isBefore(this.at(parent))) break;
      this.at(index).copy(this.at(parent));
      index = parent;
    }
    this.at(index).copy(spareEntry);
  }

  /** Removes `first`. */
  heapPop(): void {
    const length = --this.length;
    const last = this.at(length);
    let hole = this.first;
    for (let child: u32 = 1; child < length; child = 2 * child + 1) {
      if (child + 1 < length) child += u32(this.at(child + 1).isBefore(this.at(child)));
      if (last.isBefore(this.at(child))) break;
      hole.copy(this.at(child));
      hole = this.at(child);
    }
    hole.copy(last);
  }

  clear(): void {
    release(this.first.address);
    zero(this);
  }
}
