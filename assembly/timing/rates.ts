import { Items } from '../structures/items';
import { zero } from '../structures/parts';

/** By target: what this frame's `dt` is multiplied by, for its update and its Cocos timers. */
@unmanaged
export class Rates {
  items: Items<f64>;
  /** 0 until a target has had a scope. From then on it covers every target. */
  length: u32;
  /** How many are not 1. */
  scaledCount: u32;

  of(target: u32): f64 {
    return this.scaledCount ? this.items.get(target) : 1;
  }

  growTo(length: u32): void {
    this.items = this.items.withRoomFor(length);
    while (this.length < length) this.items.set(this.length++, 1);
  }

  set(target: u32, rate: f64): void {
    this.scaledCount += u32(rate !== 1) - u32(this.items.get(target) !== 1);
    this.items.set(target, rate);
  }

  clear(): void {
    this.items.destroy();
    zero(this);
  }
}
