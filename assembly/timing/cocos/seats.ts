// Flat arrays with an element for each timer that may be called in this frame.
//
//   0                 sortedCount            laneCount          count
//   │ in call order   │ in order of arrival  │ this frame only  │
//   └───────────────── the lane ─────────────┴───── guests ─────┘
//
// A seat that is given up stays as a hole, whose slot is 0, until the lane is tidied.

import { FOREVER } from '../../protocol';
import { Items } from '../../structures/items';
import { zero } from '../../structures/parts';
import { DOUBLES_PER_STEP } from '../../structures/simd';

@unmanaged
export class Seats {
  laneCount: u32;
  count: u32;
  sortedCount: u32;
  private capacity: u32;
  /** The time waited before this frame, or `NaN` for a timer that the frame only starts. */
  elapsed: Items<f64>;
  /** In the lane: the time waited once the timer has had its turn. */
  nextElapsed: Items<f64>;
  /** In the lane. */
  thresholds: Items<f64>;
  /** Twice the timer's id, which is where the facade keeps its callback. */
  slots: Items<u32>;
  /** How many calls may be settled before one needs the timer's record, or `FOREVER`. */
  fuses: Items<u32>;
  places: Items<u32>;
  orders: Items<u32>;
  /** Both are empty until a frame is scaled. Then `waited` is `elapsed` plus the seat's own `dt`. */
  rates: Items<f64>;
  waited: Items<f64>;

  get hasRates(): bool {
    return this.rates.address !== 0;
  }

  timerAt(seat: u32): u32 {
    return this.slots.get(seat) >> 1;
  }

  precedes(seat: u32, place: u32, order: u32): bool {
    const own = this.places.get(seat);
    return own === place ? this.orders.get(seat) < order : own < place;
  }

  isBefore(seat: u32, other: u32): bool {
    return this.precedes(seat, this.places.get(other), this.orders.get(other));
  }

  /** After this, one more seat can be taken. Returns whether the arrays may have moved. */
  reserve(): bool {
    const isFull = this.count === this.capacity;
    if (isFull) this.grow();
    return isFull;
  }

  private grow(): void {
    const old = this.capacity;
    const capacity = (old + (old >> 1) + DOUBLES_PER_STEP) & ~(DOUBLES_PER_STEP - 1);
    this.elapsed = this.elapsed.withRoomFor(capacity);
    this.nextElapsed = this.nextElapsed.withRoomFor(capacity);
    this.thresholds = this.thresholds.withRoomFor(capacity);
    this.slots = this.slots.withRoomFor(capacity);
    this.fuses = this.fuses.withRoomFor(capacity);
    this.places = this.places.withRoomFor(capacity);
    this.orders = this.orders.withRoomFor(capacity);
    if (this.hasRates) this.growRates(capacity);
    this.capacity = capacity;
  }

  private growRates(capacity: u32): void {
    this.waited = this.waited.withRoomFor(capacity);
    this.rates = this.rates.withRoomFor(capacity);
  }

  /** Every seat so far has the rate 1. */
  addRates(): void {
    this.growRates(this.capacity + 1);
    for (let seat: u32 = 0; seat < this.laneCount; seat++) this.rates.set(seat, 1);
  }

  fill(seat: u32, id: u32, elapsed: f64, fuse: u32, place: u32, order: u32): void {
    this.elapsed.set(seat, elapsed);
    this.slots.set(seat, id << 1);
    this.fuses.set(seat, fuse);
    this.places.set(seat, place);
    this.orders.set(seat, order);
  }

  vacate(seat: u32): void {
    this.slots.set(seat, 0);
    this.fuses.set(seat, <u32>FOREVER);
  }

  clear(): void {
    this.elapsed.destroy();
    this.nextElapsed.destroy();
    this.thresholds.destroy();
    this.slots.destroy();
    this.fuses.destroy();
    this.places.destroy();
    this.orders.destroy();
    this.rates.destroy();
    this.waited.destroy();
    zero(this);
  }
}
