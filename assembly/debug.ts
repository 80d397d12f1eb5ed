// The debug build: the same core, and what tests need to look inside it.

import { allocatedBytes } from './structures/heap';

export { timersExamined } from './debug/counters';
export * from './index';
export { validate } from './validate';

export function bytesInUse(): usize {
  return allocatedBytes;
}
