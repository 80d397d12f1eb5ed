// A ladder queue of (time, id) pairs. It hands them out a bucket at a time, earliest bucket first,
// and knows nothing of what they are for.
//
// A pair goes unsorted into the top bucket. When the earliest bucket is too large to hand out, it
// is spread over a new rung of narrower buckets, which fits the times that it holds. So no width
// is ever chosen, and a pair moves two or three times among millions.
//
// Invariants: all of a rung's pairs are earlier than all of the rung above it, and than the top
// bucket's. No rung is empty. Pairs with equal times stay in the order of their arrival.

import { allocateZeroed, release } from './allocator';
import { EntryList } from './entry-list';
import { Items } from './items';
import { earlier, later, lowestBit } from './numbers';
import { partOf } from './parts';
import { listOwners } from './pointers';
import { Pool, Pooled } from './pool';

const CHUNK_PAIRS: u32 = 16;
const RUNG_BUCKETS: u32 = 256;
/** A rung has this many times the buckets that evenly spread times would need, as few are even. */
const SPARENESS: u32 = 24;
const MASKS: u32 = RUNG_BUCKETS >> 5;

/** A bucket's chunks form a ring through `chain`. */
@unmanaged
class Chunk extends Pooled {
  get times(): Items<f64> {
    return partOf<Items<f64>, Chunk>(this, offsetof<Pooled>());
  }
  get ids(): Items<u32> {
    return changetype<Items<u32>>(this.times.addressOf(CHUNK_PAIRS));
  }
}

const CHUNK_SIZE: u32 = <u32>offsetof<Pooled>() + CHUNK_PAIRS * 12;

@unmanaged
class Bucket {
  lastChunk: u32;
  count: u32;
  earliest: f64;
}

@unmanaged
class Rung {
  /** Times are halved, so that no range overflows. */
  halfOfFirst: f64;
  bucketsPerHalf: f64;
  last: f64;
  above: Rung | null;

  /** A bit for each bucket that holds any. */
  get masks(): Items<u32> {
    return partOf<Items<u32>, Rung>(this, RUNG_FIELDS);
  }

  bucket(index: u32): Bucket {
    return changetype<Bucket>(this.masks.addressOf(MASKS) + index * offsetof<Bucket>());
  }

  /** The bucket that this time belongs in, which the caller must add to. */
  claim(time: f64): Bucket {
    const index = <i32>(later(time * 0.5 - this.halfOfFirst, 0) * this.bucketsPerHalf);
    const bucket = this.bucket(index);
    if (!bucket.count) this.toggle(index);
    return bucket;
  }

  toggle(index: u32): void {
    this.masks.set(index >> 5, this.masks.get(index >> 5) ^ (1 << (index & 31)));
  }

  /** `RUNG_BUCKETS` if all are empty. */
  firstInUse(): u32 {
    for (let word: u32 = 0; word < MASKS; word++) {
      const mask = this.masks.get(word);
      if (mask) return (word << 5) + lowestBit(mask);
    }
    return RUNG_BUCKETS;
  }
}

const RUNG_FIELDS = (offsetof<Rung>() + 7) & ~7;
const RUNG_SIZE = RUNG_FIELDS + MASKS * sizeof<u32>();

@unmanaged
export class Ladder {
  /** The least time that it holds, or `Infinity`. */
  earliest: f64;
  private lowest: Rung | null;

  private get top(): Bucket {
    return partOf<Bucket, Ladder>(this, LADDER_FIELDS);
  }
  private get chunks(): Pool {
    return partOf<Pool, Bucket>(this.top, offsetof<Bucket>());
  }
  private chunk(id: u32): Chunk {
    return this.chunks.sized<Chunk>(id, CHUNK_SIZE);
  }

  /** After this, so many calls of `push` cannot fail. */
  reserve(pushes: u32): void {
    this.chunks.reserve(pushes, CHUNK_SIZE);
  }

  /** After this, `removeAll` and then so many calls of `push` cannot fail. */
  reserveAfresh(count: u32): void {
    const chunks = this.chunks;
    const needed = count / CHUNK_PAIRS + 2;
    chunks.reserve(needed - min(needed, chunks.count), CHUNK_SIZE);
  }

  /** The time must be finite. */
  push(time: f64, id: u32): void {
    let rung = this.lowest;
    while (rung) {
      if (time <= rung.last) break;
      rung = rung.above;
    }
    this.append(rung ? rung.claim(time) : this.top, time, id);
    this.earliest = earlier(time, this.earliest);
  }

  private append(bucket: Bucket, time: f64, id: u32): void {
    const count = bucket.count;
    const at = count & (CHUNK_PAIRS - 1);
    if (!at) {
      const added = this.chunks.add();
      const last = this.chunk(count ? bucket.lastChunk : added);
      this.chunk(added).chain = last.chain;
      last.chain = added;
      bucket.lastChunk = added;
      if (!count) bucket.earliest = time;
    }
    const chunk = this.chunk(bucket.lastChunk);
    chunk.times.set(at, time);
    chunk.ids.set(at, id);
    bucket.count = count + 1;
    bucket.earliest = earlier(time, bucket.earliest);
  }

  private get firstBucket(): Bucket {
    const rung = this.lowest;
    return rung ? rung.bucket(rung.firstInUse()) : this.top;
  }

  /**
   * Makes the earliest bucket hold no more than `most`, unless its times are all one, and returns
   * its size. The ladder must not be empty.
   */
  narrow(most: u32): u32 {
    let bucket = this.firstBucket;
    while (bucket.count > most && this.spread(bucket, most)) bucket = this.firstBucket;
    return bucket.count;
  }

  private latestIn(bucket: Bucket): f64 {
    let latest = bucket.earliest;
    let chunk = this.chunk(bucket.lastChunk);
    for (let left = bucket.count; left; ) {
      chunk = this.chunk(chunk.chain);
      const count = min(left, CHUNK_PAIRS);
      for (let at: u32 = 0; at < count; at++) latest = later(chunk.times.get(at), latest);
      left -= count;
    }
    return latest;
  }

  private spread(bucket: Bucket, most: u32): bool {
    const buckets = min((bucket.count / most) * SPARENESS, RUNG_BUCKETS);
    const last = this.latestIn(bucket);
    const halfOfFirst = bucket.earliest * 0.5;
    const bucketsPerHalf = <f64>(buckets - 1) / (last * 0.5 - halfOfFirst);
    if (bucketsPerHalf === Infinity) return false;
    this.chunks.reserve(buckets + 1, CHUNK_SIZE);
    const rung = changetype<Rung>(allocateZeroed(RUNG_SIZE + buckets * offsetof<Bucket>()));
    rung.halfOfFirst = halfOfFirst;
    rung.bucketsPerHalf = bucketsPerHalf;
    rung.last = last;
    for (let left = bucket.count, id = this.chunk(bucket.lastChunk).chain; left; ) {
      const chunk = this.chunk(id);
      const count = min(left, CHUNK_PAIRS);
      for (let at: u32 = 0; at < count; at++) {
        const time = chunk.times.get(at);
        this.append(rung.claim(time), time, chunk.ids.get(at));
      }
      left -= count;
      id = this.freeChunk(id, chunk);
    }
    const emptied = this.closeFirstBucket();
    rung.above = this.lowest;
    this.lowest = rung;
    release(emptied);
    return true;
  }

  /** Returns the next. */
  private freeChunk(id: u32, chunk: Chunk): u32 {
    const next = chunk.chain;
    this.chunks.remove(id, chunk);
    return next;
  }

  /** Returns the rung that this empties, or 0, for the caller to release last of all. */
  private closeFirstBucket(): usize {
    const rung = this.lowest;
    this.firstBucket.count = 0;
    if (!rung) return 0;
    rung.toggle(rung.firstInUse());
    if (rung.firstInUse() < RUNG_BUCKETS) return 0;
    this.lowest = rung.above;
    return changetype<usize>(rung);
  }

  /** Moves the earliest bucket into the keys and words of new entries, which must have room. */
  takeInto(list: EntryList): void {
    const bucket = this.firstBucket;
    let entry = list.end;
    list.length += bucket.count;
    for (let left = bucket.count, id = this.chunk(bucket.lastChunk).chain; left; ) {
      const chunk = this.chunk(id);
      const count = min(left, CHUNK_PAIRS);
      for (let at: u32 = 0; at < count; at++, entry = entry.plus(1)) {
        entry.key = chunk.times.get(at);
        entry.word = chunk.ids.get(at);
      }
      left -= count;
      id = this.freeChunk(id, chunk);
    }
    const emptied = this.closeFirstBucket();
    const next = this.firstBucket;
    this.earliest = next.count ? next.earliest : Infinity;
    if (emptied) release(emptied);
  }

  removeAll(): void {
    for (let rung = this.lowest; rung; rung = this.lowest) {
      this.lowest = rung.above;
      release(changetype<usize>(rung));
    }
    this.top.count = 0;
    this.chunks.removeAll();
    this.earliest = Infinity;
  }

  listPointers(): void {
    this.chunks.listPointers();
    listOwners(this, offsetof<Ladder>('lowest'));
    let rung = this.lowest;
    while (rung) {
      listOwners(rung, offsetof<Rung>('above'));
      rung = rung.above;
    }
  }

  /** Gives the memory back too. A zeroed ladder needs this. */
  clear(): void {
    this.removeAll();
    this.chunks.clear();
  }
}

const LADDER_FIELDS = (offsetof<Ladder>() + 7) & ~7;
export const LADDER_SIZE = LADDER_FIELDS + offsetof<Bucket>() + offsetof<Pool>();
