// Counted accumulators of elapsed time. Timers that were reset on the same frame add the same
// doubles ever after, so they share one and still round exactly as they would apart.
//
// A fresh sum is one that will be 0 when the frame ends. It holds itself until then.
// A sum is known by an id that stays, while its value moves to keep the values packed.

import { Items } from './items';
import { zero } from './parts';
import { listOwners } from './pointers';
import { addScaled, addToAll, DOUBLES_PER_STEP } from './simd';

/** What a fresh sum adds to its own holders. */
const FRESH: u32 = 1 << 30;
/** With more rates than this in a frame, some may get several fresh sums. */
const MOST_SEARCHED: u32 = 8;

@unmanaged
class Share {
  holders: u32;
  /** Where the value is, or the next free id while there are no holders. */
  position: u32;
}

@unmanaged
export class Sums {
  private values: Items<f64>;
  /** What each multiplies `dt` by. */
  private rates: Items<f64>;
  private idAtPosition: Items<u32>;
  private fresh: Items<u32>;
  private freshCount: u32;
  /** The fresh sum that was joined last, and its rate, which is 0 if there is none. */
  private lastFresh: u32;
  private lastFreshRate: f64;
  private shares: Items<u64>;
  private firstFree: u32;
  private capacity: u32;
  count: u32;

  private share(id: u32): Share {
    return changetype<Share>(this.shares.address + id * offsetof<Share>());
  }

  holdersOf(id: u32): u32 {
    return this.share(id).holders;
  }

  valueOf(id: u32): f64 {
    return this.values.get(this.share(id).position);
  }

  rateOf(id: u32): f64 {
    return this.rates.get(this.share(id).position);
  }

  isFresh(id: u32): bool {
    return this.holdersOf(id) >= FRESH;
  }

  /** After this, one `create` or `joinFresh` cannot fail. */
  reserve(): void {
    if (this.count === this.capacity) this.grow();
  }

  /** A new sum with one holder. Ids start at 1. */
  create(value: f64, rate: f64): u32 {
    const position = this.count;
    this.count = position + 1;
    let id = this.firstFree;
    if (id) this.firstFree = this.share(id).position;
    else id = position + 1;
    const share = this.share(id);
    share.holders = 1;
    share.position = position;
    this.values.set(position, value);
    this.rates.set(position, rate);
    this.idAtPosition.set(position, id);
    return id;
  }

  private grow(): void {
    const capacity = max(DOUBLES_PER_STEP, this.capacity << 1);
    this.values = this.values.withRoomFor(capacity);
    this.rates = this.rates.withRoomFor(capacity);
    this.idAtPosition = this.idAtPosition.withRoomFor(capacity);
    this.fresh = this.fresh.withRoomFor(capacity);
    this.shares = this.shares.withRoomFor(capacity + 1);
    this.capacity = capacity;
  }

  join(id: u32): u32 {
    this.share(id).holders++;
    return id;
  }

  joinFresh(dt: f64, rate: f64): u32 {
    if (rate !== this.lastFreshRate) this.findFresh(dt, rate);
    return this.join(this.lastFresh);
  }

  private findFresh(dt: f64, rate: f64): void {
    this.lastFreshRate = rate;
    for (let back: u32 = 1; back <= min(this.freshCount, MOST_SEARCHED); back++) {
      this.lastFresh = this.fresh.get(this.freshCount - back);
      if (this.rateOf(this.lastFresh) === rate) return;
    }
    this.lastFresh = this.create(-(dt * rate), rate);
    this.share(this.lastFresh).holders = FRESH;
    this.fresh.set(this.freshCount++, this.lastFresh);
  }

  leave(id: u32): void {
    if (!--this.share(id).holders) this.remove(id);
  }

  private remove(id: u32): void {
    const share = this.share(id);
    const position = share.position;
    const last = --this.count;
    const moved = this.idAtPosition.get(last);
    this.values.set(position, this.values.get(last));
    this.rates.set(position, this.rates.get(last));
    this.idAtPosition.set(position, moved);
    this.share(moved).position = position;
    share.position = this.firstFree;
    this.firstFree = id;
  }

  /** Ends a frame. Unless `isScaled`, every rate must be 1. */
  advance(dt: f64, isScaled: bool): void {
    const values = this.values.address;
    if (isScaled) addScaled(values, this.rates.address, values, this.count, dt);
    else addToAll(values, this.count, dt);
    this.lastFreshRate = 0;
    while (this.freshCount) {
      const id = this.fresh.get(--this.freshCount);
      this.share(id).holders -= FRESH - 1;
      this.leave(id);
    }
  }

  listPointers(): void {
    listOwners(this, offsetof<Sums>('values'), 4, this.count * sizeof<f64>());
    listOwners(this, offsetof<Sums>('shares'));
  }

  clear(): void {
    this.values.destroy();
    this.rates.destroy();
    this.idAtPosition.destroy();
    this.fresh.destroy();
    this.shares.destroy();
    zero(this);
  }
}
