import { Items } from './items';
import { zero } from './parts';

/** A growing list of small integers. */
@unmanaged
export class IdList {
  items: Items<u32>;
  length: u32;
  private capacity: u32;

  get(index: u32): u32 {
    return this.items.get(index);
  }

  get isFull(): bool {
    return this.length === this.capacity;
  }

  /** After this, so many more can be pushed without failing. */
  reserve(more: u32): void {
    if (this.length + more > this.capacity) this.grow(more);
  }

  private grow(more: u32): void {
    const capacity = max(this.length + more, this.capacity + (this.capacity >> 1) + 4);
    this.items = this.items.withRoomFor(capacity);
    this.capacity = capacity;
  }

  push(id: u32): void {
    this.items.set(this.length++, id);
  }

  clear(): void {
    this.items.destroy();
    zero(this);
  }
}
