import { release, reserve } from './allocator';

/** A typed view of an allocated block. It knows no length, and address 0 is an empty one. */
@unmanaged
export class Items<T> {
  get address(): usize {
    return changetype<usize>(this);
  }
  addressOf(index: u32): usize {
    return this.address + ((<usize>index) << alignof<T>());
  }
  get(index: u32): T {
    return load<T>(this.addressOf(index));
  }
  set(index: u32, value: T): void {
    store<T>(this.addressOf(index), value);
  }
  /** These items, moved if need be to where there is room for `count`. */
  withRoomFor(count: u32): Items<T> {
    return changetype<Items<T>>(reserve(this.address, (<usize>count) << alignof<T>()));
  }
  destroy(): void {
    release(this.address);
  }
}
