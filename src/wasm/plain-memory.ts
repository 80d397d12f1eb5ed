// The memory of the JavaScript build, which acts as WebAssembly's does.

import { outOfMemory } from '../errors.ts';

const PAGE_BYTES = 65536;

/** Stands in for `ArrayBuffer` in that build. */
export function Buffer(bytes: number): ArrayBuffer {
  try {
    return new ArrayBuffer(bytes);
  } catch {
    throw outOfMemory();
  }
}

export class PlainMemory {
  private current = new ArrayBuffer(PAGE_BYTES);

  get buffer(): ArrayBuffer {
    return this.current;
  }

  /** An outgrown buffer cannot be detached, so it is blanked: the facade notices either. */
  set buffer(larger: ArrayBuffer) {
    new Int32Array(this.current).fill(0);
    this.current = larger;
  }
}
