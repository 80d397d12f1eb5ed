// A growing list of entries: a sorted head, and a tail in the order of arrival.
// A list that is never sorted can serve as a binary heap.

import { ENTRY_SIZE, Entry } from './entry';
import { allocate, release, reserve } from './heap';
import { sortEntries } from './sort';

@unmanaged
export class EntryList {
  first: Entry;
  length: u32;
  sortedLength: u32;
  private capacity: u32;

  @inline at(index: u32): Entry {
    return this.first.plus(index);
  }

  /** After this, one `append` cannot fail. */
  @inline reserve(): void {
    if (this.length === this.capacity) this.grow();
  }

  private grow(): void {
    const capacity = this.capacity + (this.capacity >> 1) + 2;
    this.first = changetype<Entry>(reserve(this.first.address, capacity * ENTRY_SIZE));
    this.capacity = capacity;
  }

  /** Returns the new entry for the caller to fill. */
  append(): Entry {
    this.reserve();
    return this.at(this.length++);
  }

  @inline truncate(length: u32): void {
    this.length = this.sortedLength = length;
  }

  /** The index of the first sorted entry that does not precede this key and tie. */
  search(key: f64, tie: u32): u32 {
    let low: u32 = 0;
    for (let high = this.sortedLength; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.at(middle).precedes(key, tie)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Merges the tail into the head, and returns how many leading entries stayed put. */
  sort(): u32 {
    let head = this.sortedLength;
    let tail = this.length - head;
    this.sortedLength = this.length;
    if (tail > 1) sortEntries(this.at(head), tail);
    if (!head || !tail) return head;
    const copies = changetype<Entry>(allocate(tail * ENTRY_SIZE));
    memory.copy(copies.address, this.at(head).address, tail * ENTRY_SIZE);
    while (tail) {
      const place = this.at(head + tail - 1);
      const fromHead = head > 0 && copies.plus(tail - 1).isBefore(this.at(head - 1));
      place.copy(fromHead ? this.at(--head) : copies.plus(--tail));
    }
    release(copies.address);
    return head;
  }

  /** Keeps the sorted entries whose word has any of `bits`. Returns the bits that they all have. */
  keep(bits: i32): i32 {
    let kept: u32 = 0;
    let shared = -1;
    for (let index: u32 = 0; index < this.length; index++) {
      const entry = this.at(index);
      if (!(entry.word & bits)) continue;
      shared &= entry.word;
      this.at(kept++).copy(entry);
    }
    this.truncate(kept);
    return shared;
  }

  /** Opens a place in the heap for an entry with this key and tie, for the caller to fill. */
  heapPush(key: f64, tie: u32): Entry {
    let index = this.length;
    this.append();
    while (index) {
      const parent = (index - 1) >> 1;
      if (this.at(parent).precedes(key, tie)) break;
      this.at(index).copy(this.at(parent));
      index = parent;
    }
    return this.at(index);
  }

  /** Removes `first`. */
  heapPop(): void {
    const length = --this.length;
    const last = this.at(length);
    let hole = this.first;
    for (let child: u32 = 1; child < length; child = 2 * child + 1) {
      if (child + 1 < length && this.at(child + 1).isBefore(this.at(child))) child++;
      if (last.isBefore(this.at(child))) break;
      hole.copy(this.at(child));
      hole = this.at(child);
    }
    hole.copy(last);
  }

  @inline destroy(): void {
    release(this.first.address);
  }
}
