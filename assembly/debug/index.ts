// The debug build: the same core, and what tests need to look inside it.

import { allocatedBytes } from '../structures/allocator';

export * from '../index';
export { timersExamined } from './counters';
export { validateBatch, validateScheduler } from './validate';

export function bytesInUse(): usize {
  return allocatedBytes;
}
