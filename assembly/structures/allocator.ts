// The allocator that all schedulers share: boundary tags, and a free list for each power of two.
// The standard one doubles the memory when it grows, which would double the bytes a timer.
//
// Invariants: payloads are aligned to a cache line; no two free blocks touch; the last block
// is an empty one that is never free.

import { DEBUG, IS_JAVASCRIPT } from '../build';
import { OUT_OF_MEMORY } from '../protocol';

const LINE: usize = 64;
const PAGE_BITS = 16;
// wasm2js grows its memory by copying all of it, so there the steps must stay in proportion.
const MAX_GROWTH_PAGES = IS_JAVASCRIPT ? i32.MAX_VALUE : 256;
// wasm2js indexes memory with signed numbers.
const MAX_PAGES = IS_JAVASCRIPT ? 0x7fff : 0xffff;
const BINS = 32;

@unmanaged
class Block {
  size: usize;
  sizeBefore: usize;
  /** 0 while the block is in use. Otherwise the address of the link that points at it. */
  linkedFrom: usize;
  nextFree: usize;

  @inline get address(): usize {
    return changetype<usize>(this);
  }
  @inline get after(): Block {
    return blockAt(this.address + this.size);
  }
  @inline get before(): Block {
    return blockAt(this.address - this.sizeBefore);
  }
}

const HEADER = offsetof<Block>();
const bins = memory.data(BINS * sizeof<usize>());
let lastBlock: usize = 0;

/** Bytes in blocks that are in use. Counted in the debug build only. */
export let allocatedBytes: usize = 0;

function blockAt(address: usize): Block {
  return changetype<Block>(address);
}

function binOf(size: usize): usize {
  return bins + (31 - clz(size)) * sizeof<usize>();
}

function setSize(block: Block, size: usize): void {
  block.size = size;
  block.after.sizeBefore = size;
}

function unlink(block: Block): void {
  store<usize>(block.linkedFrom, block.nextFree);
  if (block.nextFree) blockAt(block.nextFree).linkedFrom = block.linkedFrom;
  block.linkedFrom = 0;
}

/** Merges a block with its free neighbours and files the result. */
function recycle(block: Block): Block {
  let size = block.size;
  const after = block.after;
  if (after.linkedFrom) {
    unlink(after);
    size += after.size;
  }
  if (block.before.linkedFrom) {
    block = block.before;
    unlink(block);
    size += block.size;
  }
  setSize(block, size);
  const bin = binOf(size);
  const head = load<usize>(bin);
  if (head) blockAt(head).linkedFrom = block.address + offsetof<Block>('nextFree');
  block.nextFree = head;
  block.linkedFrom = bin;
  store<usize>(bin, block.address);
  return block;
}

/** Grows the memory, and returns a free block of at least `size` bytes. */
function addPages(size: usize): Block {
  if (!lastBlock) lastBlock = ((__heap_base + 2 * LINE) & ~(LINE - 1)) - HEADER;
  const block = blockAt(lastBlock);
  if (block.before.linkedFrom) size -= min(size, block.sizeBefore);
  const pages = memory.size();
  const needed = <i32>(size >> PAGE_BITS) + 1;
  const wanted = min(min(pages >> 2, MAX_GROWTH_PAGES), MAX_PAGES - pages);
  if (pages + needed > MAX_PAGES || memory.grow(max(needed, wanted)) < 0) {
    store<i32>(OUT_OF_MEMORY << 2, 1);
    unreachable();
  }
  lastBlock = ((<usize>memory.size()) << PAGE_BITS) - HEADER;
  setSize(block, lastBlock - block.address);
  return recycle(block);
}

function findFree(size: usize): Block {
  for (let bin = binOf(size); bin < bins + BINS * sizeof<usize>(); bin += sizeof<usize>()) {
    const head = load<usize>(bin);
    if (head && blockAt(head).size >= size) return blockAt(head);
  }
  return addPages(size);
}

/** Returns uninitialised memory, or traps before it changes anything. */
export function allocate(bytes: usize): usize {
  const size = (bytes + HEADER + LINE - 1) & ~(LINE - 1);
  const block = findFree(size);
  const spare = block.size - size;
  unlink(block);
  if (spare) {
    setSize(block, size);
    const rest = block.after;
    rest.linkedFrom = 0;
    setSize(rest, spare);
    recycle(rest);
  }
  if (DEBUG) {
    allocatedBytes += size;
    // Makes any reliance on uninitialised memory fail the same way every time.
    memory.fill(block.address + HEADER, 0xa5, size - HEADER);
  }
  return block.address + HEADER;
}

/** Ignores 0, so that a structure that never grew needs no special case. */
export function release(payload: usize): void {
  if (!payload) return;
  const block = blockAt(payload - HEADER);
  if (DEBUG) allocatedBytes -= block.size;
  recycle(block);
}

export function allocateZeroed(bytes: usize): usize {
  const payload = allocate(bytes);
  memory.fill(payload, 0, bytes);
  return payload;
}

export function roomIn(payload: usize): usize {
  return payload ? blockAt(payload - HEADER).size - HEADER : 0;
}

/** Returns `payload` if it has room for `bytes`, else a larger copy of it. */
export function reserve(payload: usize, bytes: usize): usize {
  return bytes <= roomIn(payload) ? payload : growBlock(payload, bytes);
}

function growBlock(payload: usize, bytes: usize): usize {
  const room = roomIn(payload);
  const larger = allocate(max(bytes, room + (room >> 1)));
  memory.copy(larger, payload, room);
  release(payload);
  return larger;
}
