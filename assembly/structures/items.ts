import { release, reserve } from './heap';

/** A typed view of a heap block. It knows no length, and address 0 is an empty one. */
@unmanaged
export class Items<T> {
  @inline get address(): usize {
    return changetype<usize>(this);
  }
  @inline get(index: u32): T {
    return load<T>(this.address + ((<usize>index) << alignof<T>()));
  }
  @inline set(index: u32, value: T): void {
    store<T>(this.address + ((<usize>index) << alignof<T>()), value);
  }
  /** These items, moved if need be to where there is room for `count`. */
  @inline withRoomFor(count: u32): Items<T> {
    return changetype<Items<T>>(reserve(this.address, (<usize>count) << alignof<T>()));
  }
  @inline destroy(): void {
    release(this.address);
  }
}
