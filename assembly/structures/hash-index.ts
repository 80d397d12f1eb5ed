// Finds the records of a pool by a 32-bit key. The chains run through the records themselves.

import { allocateZeroed } from './allocator';
import { Items } from './items';
import { zero } from './parts';
import { Pool } from './pool';
import { keepTouches, touch } from './prefetch';

const FIRST_BUCKETS: u32 = 8;
/** Small tables stay half empty, for short chains. Large ones may fill, for fewer bytes. */
const MOST_SPARE_BUCKETS: u32 = 1 << 18;
const NEIGHBOUR_BITS: u32 = 10;
const GOLDEN_RATIO: u32 = 0x9e3779b1;

@unmanaged
export class HashIndex {
  private buckets: Items<u32>;
  private size: u32;
  count: u32;

  /** Neighbouring keys get neighbouring buckets, since ids are mostly handed out in a row. */
  private bucketOf(key: u32): u32 {
    const mixed = (key >> NEIGHBOUR_BITS) * GOLDEN_RATIO;
    return (key + (mixed ^ (mixed >> 15))) & (this.size - 1);
  }

  find(pool: Pool, key: u32): u32 {
    if (!this.count) return 0;
    let id = this.buckets.get(this.bucketOf(key));
    while (id) {
      const record = pool.pooled(id);
      if (record.key === key) break;
      id = record.chain;
    }
    return id;
  }

  /** Reads ahead what `find` will for each of these keys, which it overwrites. */
  prefetch(pool: Pool, keys: Items<i32>, count: u32): void {
    if (!this.count) return;
    for (let at: u32 = 0; at < count; at++) {
      keys.set(at, this.buckets.get(this.bucketOf(keys.get(at))));
    }
    let touched: u32 = 0;
    for (let at: u32 = 0; at < count; at++) {
      touched += touch(changetype<usize>(pool.pooled(keys.get(at))));
    }
    keepTouches(touched);
  }

  /** After this, one `insert` cannot fail. */
  reserve(pool: Pool): void {
    this.reserveAbove(pool, this.count);
  }

  /** After this, it can hold more than `count` without growing. */
  reserveAbove(pool: Pool, count: u32): void {
    const wanted = count + min(count, MOST_SPARE_BUCKETS);
    if (wanted >= this.size) this.grow(pool, wanted);
  }

  private grow(pool: Pool, wanted: u32): void {
    const old = this.buckets;
    const oldSize = this.size;
    // The next power of two.
    const size: u32 = 2 << (31 - clz(wanted | (FIRST_BUCKETS - 1)));
    this.buckets = changetype<Items<u32>>(allocateZeroed(size * sizeof<u32>()));
    this.size = size;
    this.count = 0;
    for (let bucket: u32 = 0; bucket < oldSize; bucket++) {
      for (let id = old.get(bucket); id; ) {
        const record = pool.pooled(id);
        const next = record.chain;
        this.insert(pool, id, record.key);
        id = next;
      }
    }
    old.destroy();
  }

  insert(pool: Pool, id: u32, key: u32): void {
    const record = pool.pooled(id);
    const bucket = this.bucketOf(key);
    record.key = key;
    record.chain = this.buckets.get(bucket);
    this.buckets.set(bucket, id);
    this.count++;
  }

  remove(pool: Pool, id: u32): void {
    const record = pool.pooled(id);
    const bucket = this.bucketOf(record.key);
    const first = this.buckets.get(bucket);
    if (first === id) {
      this.buckets.set(bucket, record.chain);
    } else {
      let previous = pool.pooled(first);
      while (previous.chain !== id) previous = pool.pooled(previous.chain);
      previous.chain = record.chain;
    }
    this.count--;
  }

  clear(): void {
    this.buckets.destroy();
    zero(this);
  }
}
