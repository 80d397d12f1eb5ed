// Records of one size, known by small ids that never change. Id 0 means none.
// Pages keep growth free of large copies and of slack. Only the first page ever moves, so
// a record's address holds until the next `reserve`.

import { release, reserve } from './allocator';
import { Items } from './items';
import { zero } from './parts';
import { listOwners } from './pointers';
import { touch } from './prefetch';

const PAGE_BITS: u32 = 10;
const PAGE_RECORDS: u32 = 1 << PAGE_BITS;
const FIRST_RECORDS: u32 = 4;

/** How every pooled record starts. */
@unmanaged
export class Pooled {
  /** The next record in whichever list holds this one, such as the free list or a hash chain. */
  chain: u32;
  /** What a `HashIndex` finds it by. */
  key: u32;
}

@unmanaged
export class Pool {
  private pages: Items<usize>;
  private firstFree: u32;
  private recordSize: u32;
  private capacity: u32;
  /** The highest id in use or on the free list. */
  top: u32;
  count: u32;

  at<T>(id: u32): T {
    return this.sized<T>(id, <u32>offsetof<T>());
  }

  /** For code that does not know the kind of record. */
  pooled(id: u32): Pooled {
    return this.sized<Pooled>(id, this.recordSize);
  }

  sized<T>(id: u32, recordSize: u32): T {
    return changetype<T>(this.pages.get(id >> PAGE_BITS) + (id & (PAGE_RECORDS - 1)) * recordSize);
  }

  /** Reads a record ahead. It may lie across two cache lines. */
  touch(id: u32): u32 {
    const address = changetype<usize>(this.pooled(id));
    return touch(address) + touch(address + this.recordSize - sizeof<u32>());
  }

  /** After this, so many calls of `add` cannot fail. */
  reserve(more: u32, recordSize: usize): void {
    if (this.count + more >= this.capacity) this.grow(more, <u32>recordSize);
  }

  private grow(more: u32, recordSize: u32): void {
    this.recordSize = recordSize;
    while (this.count + more >= this.capacity) this.addPage(recordSize);
  }

  private addPage(recordSize: u32): void {
    const capacity = this.capacity;
    const page = capacity >> PAGE_BITS;
    const inPage = capacity & (PAGE_RECORDS - 1);
    const records = page ? PAGE_RECORDS : max(FIRST_RECORDS, capacity << 1);
    const pages = this.pages.withRoomFor(page + 1);
    this.pages = pages;
    pages.set(page, reserve(inPage ? pages.get(page) : 0, records * recordSize));
    this.capacity = (page << PAGE_BITS) + records;
  }

  /** The record's fields are left as they were. */
  add(): u32 {
    this.count++;
    const id = this.firstFree;
    if (!id) return ++this.top;
    this.firstFree = this.pooled(id).chain;
    return id;
  }

  remove(id: u32, record: Pooled): void {
    record.chain = this.firstFree;
    this.firstFree = id;
    // Starting over makes ids ascend again, which keeps later frames in memory order.
    if (!--this.count) this.removeAll();
  }

  removeAll(): void {
    this.count = this.firstFree = this.top = 0;
  }

  listPointers(): void {
    listOwners(this);
    listOwners(this.pages, 0, (this.capacity + PAGE_RECORDS - 1) >> PAGE_BITS);
  }

  /** Gives the memory back too. */
  clear(): void {
    for (let id: u32 = 0; id < this.capacity; id += PAGE_RECORDS) {
      release(this.pages.get(id >> PAGE_BITS));
    }
    this.pages.destroy();
    zero(this);
  }
}
