// Lists the pointers of a structure, so that the facade can copy its blocks and put them back
// somewhere else. Each is two words: where it is, and the bytes of the block that it owns, or 0.

import { roomIn } from './allocator';
import { IdList } from './id-list';

export const pointers = changetype<IdList>(memory.data(offsetof<IdList>()));

function list(field: usize, bytes: usize): void {
  if (!load<usize>(field)) return;
  pointers.reserve(2);
  pointers.push(<u32>field);
  pointers.push(<u32>bytes);
}

/** For so many pointers in a row, each of which owns its block. */
export function listOwners<Record>(record: Record, offset: usize = 0, count: u32 = 1): void {
  listOwnersAt(changetype<usize>(record) + offset, count);
}

function listOwnersAt(field: usize, count: u32): void {
  for (; count; count--, field += sizeof<usize>()) list(field, roomIn(load<usize>(field)));
}

/** For one that points into a block that another owns, or into the timeline itself. */
export function listInner<Record>(record: Record, offset: usize): void {
  list(changetype<usize>(record) + offset, 0);
}
