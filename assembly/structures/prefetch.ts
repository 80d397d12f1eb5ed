// WebAssembly has no prefetch. A load whose result nothing waits for does the same: the processor
// runs on past it, so that several cache misses overlap.

import { IS_JAVASCRIPT } from '../build';

/** The records of a pool this small stay in the cache. */
export const CACHED_RECORDS: u32 = 4096;

const sink = memory.data(sizeof<u32>());

/** Pass the sum of some `touch`es here, or the compiler will drop them. */
export function keepTouches(sum: u32): void {
  if (!IS_JAVASCRIPT) store<u32>(sink, sum);
}

export function touch(address: usize): u32 {
  return IS_JAVASCRIPT ? 0 : load<u32>(address);
}
