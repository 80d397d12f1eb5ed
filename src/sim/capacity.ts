import { readTime } from '../arguments.ts';
import { badValue } from '../errors.ts';

export function readCapacity(value: unknown): number {
  const capacity = readTime('capacity', value);
  if (capacity >= 1 && Math.floor(capacity) === capacity) return capacity;
  throw badValue(RangeError, 'capacity', 'a whole number above 0, or Infinity', value);
}
