// Lists the pointers of a structure, so that the facade can copy its blocks and put them back
// somewhere else. Each is three words: where it is, the bytes of the block that it owns or else 0,
// and how many of those are worth copying.

import { roomIn } from './allocator';
import { IdList } from './id-list';

export const pointers = changetype<IdList>(memory.data(offsetof<IdList>()));

function list(field: usize, bytes: usize, used: usize): void {
  if (!load<usize>(field)) return;
  pointers.reserve(3);
  pointers.push(<u32>field);
  pointers.push(<u32>bytes);
  pointers.push(<u32>min(used, bytes));
}

function listOwnersAt(field: usize, count: u32, used: usize): void {
  for (; count; count--, field += sizeof<usize>()) list(field, roomIn(load<usize>(field)), used);
}

/** For so many pointers in a row, each of which owns its block, and uses no more than so many bytes. */
export function listOwners<Record>(
  record: Record,
  offset: usize = 0,
  count: u32 = 1,
  used: u32 = 0xffffffff,
): void {
  listOwnersAt(changetype<usize>(record) + offset, count, used);
}

/** For one that points into a block that another owns, or into the timeline itself. */
export function listInner<Record>(record: Record, offset: usize): void {
  list(changetype<usize>(record) + offset, 0, 0);
}
