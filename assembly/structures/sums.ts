// Counted accumulators of elapsed time. Timers that were reset on the same frame add the same
// doubles ever after, so they share one and still round exactly as they would apart.
//
// A sum is known by an id that stays, while its value moves to keep the values packed.

import { Items } from './items';
import { zero } from './parts';
import { addToAll, DOUBLES_PER_STEP } from './simd';

@unmanaged
class Share {
  holders: u32;
  /** Where the value is, or the next free id while there are no holders. */
  position: u32;
}

@unmanaged
export class Sums {
  private values: Items<f64>;
  private idAtPosition: Items<u32>;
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

  /** After this, one `create` cannot fail. */
  reserve(): void {
    if (this.count === this.capacity) this.grow();
  }

  /** A new sum with one holder. Ids start at 1. */
  create(value: f64): u32 {
    const position = this.count;
    this.count = position + 1;
    let id = this.firstFree;
    if (id) this.firstFree = this.share(id).position;
    else id = position + 1;
    const share = this.share(id);
    share.holders = 1;
    share.position = position;
    this.values.set(position, value);
    this.idAtPosition.set(position, id);
    return id;
  }

  private grow(): void {
    const capacity = max(DOUBLES_PER_STEP, this.capacity << 1);
    this.values = this.values.withRoomFor(capacity);
    this.idAtPosition = this.idAtPosition.withRoomFor(capacity);
    this.shares = this.shares.withRoomFor(capacity + 1);
    this.capacity = capacity;
  }

  join(id: u32): u32 {
    this.share(id).holders++;
    return id;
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
    this.idAtPosition.set(position, moved);
    this.share(moved).position = position;
    share.position = this.firstFree;
    this.firstFree = id;
  }

  advance(dt: f64): void {
    addToAll(this.values.address, this.count, dt);
  }

  clear(): void {
    this.values.destroy();
    this.idAtPosition.destroy();
    this.shares.destroy();
    zero(this);
  }
}
