// A min-tree of wake times with one leaf for each timer id, 16 to a node.
//
// A wake is the bits of an f32, which order like the time itself. Slots are numbered breadth
// first, so slot `s` covers node `s + 1`. Invariant: no slot is later than any slot below it.
// It may be earlier, since clearing a leaf leaves its parents for the next sweep to mend.

import { IS_JAVASCRIPT } from '../build';
import { allocate } from './allocator';
import { Items } from './items';
import { lowestBit } from './numbers';
import { zero } from './parts';
import { listInner, listOwners } from './pointers';
import { keepTouches, touch } from './prefetch';
import { LANE_BITS, LANES, splitLanes } from './simd';

const NEVER_BYTE: u8 = 0x7f;
export const NEVER: i32 = 0x7f7f7f7f;
export const AT_ONCE: i32 = 0;

/** Ids are handed over a few at a time, so that their cache misses overlap. */
const WOKEN_AT_A_TIME: u32 = 256;
const wokenIds = memory.data((WOKEN_AT_A_TIME + LANES) * sizeof<u32>());

const wakeBits = memory.data(sizeof<f32>());

/** Rounds to nearest, which never reverses the order of two times. */
export function wakeAt(time: f64): i32 {
  if (!IS_JAVASCRIPT) return min(reinterpret<i32>(<f32>time), NEVER - 1);
  // There, reinterpreting costs two calls.
  store<f32>(wakeBits, <f32>time);
  return min(load<i32>(wakeBits), NEVER - 1);
}

export function timeOfWake(wake: i32): f64 {
  return <f64>reinterpret<f32>(wake);
}

/** The id at `index` of those that the last `WakeTree.take` found. */
export function wokenId(index: u32): u32 {
  return changetype<Items<u32>>(wokenIds).get(index);
}

@unmanaged
export class WakeTree {
  private slots: Items<i32>;
  /** The nodes that the sweep in progress has reached, parents first. */
  private visited: Items<u32>;
  private visitedCount: u32;
  private takenCount: u32;
  firstLeaf: u32;
  capacity: u32;
  /** No later than every leaf. */
  earliest: i32;

  private nodeAddress(node: u32): usize {
    return this.slots.address + node * LANES * sizeof<i32>();
  }

  slot(index: u32): i32 {
    return this.slots.get(index);
  }

  /** After this, ids up to `id` have a leaf. */
  reserve(id: u32): void {
    if (id >= this.capacity) this.grow();
  }

  private grow(): void {
    const old = this.slots;
    const oldLeaves = old.address + this.firstLeaf * sizeof<i32>();
    const oldCapacity = this.capacity;
    const capacity = (oldCapacity + (oldCapacity >> 1) + LANES) & ~(LANES - 1);
    let firstLeaf: u32 = 0;
    for (let level = LANES; level < capacity; level <<= LANE_BITS) firstLeaf += level;
    const slotBytes = (firstLeaf + capacity) * sizeof<i32>();
    const slots = allocate(slotBytes + (slotBytes >> LANE_BITS));
    memory.fill(slots, NEVER_BYTE, slotBytes);
    memory.copy(slots + firstLeaf * sizeof<i32>(), oldLeaves, oldCapacity * sizeof<i32>());
    old.destroy();
    this.slots = changetype<Items<i32>>(slots);
    this.visited = changetype<Items<u32>>(slots + slotBytes);
    this.firstLeaf = firstLeaf;
    this.capacity = capacity;
    for (let node = (firstLeaf + capacity) >> LANE_BITS; node--; ) this.split(node, i32.MIN_VALUE);
  }

  /** The address of the slot that covers a node. */
  private coverOf(node: u32): usize {
    const top = changetype<usize>(this) + offsetof<WakeTree>('earliest');
    return select(this.slots.addressOf(node - 1), top, node);
  }

  /** Returns the node's lanes that are at most `limit`, and has its slot cover only the others. */
  private split(node: u32, limit: i32): u32 {
    return splitLanes(this.nodeAddress(node), limit, this.coverOf(node));
  }

  private cover(slot: u32, wake: i32): void {
    const cover = this.coverOf(slot >> LANE_BITS);
    store<i32>(cover, min(load<i32>(cover), wake));
  }

  clearLeaf(id: u32): void {
    this.slots.set(this.firstLeaf + id, NEVER);
  }

  /** For each id that the sweep in progress hands over. */
  setTaken(id: u32, wake: i32): void {
    const slot = this.firstLeaf + id;
    this.slots.set(slot, wake);
    this.cover(slot, wake);
  }

  set(id: u32, wake: i32): void {
    const slots = this.slots;
    let slot = this.firstLeaf + id;
    slots.set(slot, wake);
    while (slot >= LANES) {
      slot = (slot >> LANE_BITS) - 1;
      if (slots.get(slot) <= wake) return;
      slots.set(slot, wake);
    }
    this.earliest = min(this.earliest, wake);
  }

  /** Has the next sweep hand over every timer that has a wake. */
  wakeAll(): void {
    for (let slot = this.firstLeaf + this.capacity; slot--; ) {
      if (this.slots.get(slot) !== NEVER) this.slots.set(slot, AT_ONCE);
    }
    this.earliest = min(this.earliest, this.capacity ? AT_ONCE : NEVER);
  }

  /** Starts a sweep, which is `open`, `take` until it gives 0 with a `setTaken` for each id, then `close`. */
  open(limit: i32): void {
    const visited = this.visited;
    const firstLeafNode = this.firstLeaf >> LANE_BITS;
    let count: u32 = 1;
    let index: u32 = 0;
    let touched: u32 = 0;
    visited.set(0, 0);
    for (; index < count; index++) {
      const node = visited.get(index);
      if (node >= firstLeafNode) break;
      for (let lanes = this.split(node, limit); lanes; lanes &= lanes - 1) {
        const child = (node << LANE_BITS) + lowestBit(lanes) + 1;
        visited.set(count++, child);
        touched += touch(this.nodeAddress(child));
      }
    }
    keepTouches(touched);
    this.visitedCount = count;
    this.takenCount = index;
  }

  /** Finds more ids whose wake is at most `limit`, in ascending order, and counts them. */
  take(limit: i32): u32 {
    let count: u32 = 0;
    const woken = changetype<Items<u32>>(wokenIds);
    let index = this.takenCount;
    while (index < this.visitedCount && count < WOKEN_AT_A_TIME) {
      const node = this.visited.get(index++);
      const firstId = (node << LANE_BITS) - this.firstLeaf;
      let lanes = this.split(node, limit);
      let next = count;
      count += IS_JAVASCRIPT ? 0 : popcnt(lanes);
      // Writing a few ids that may not be wanted costs less than mispredicting how many are.
      while (lanes) {
        woken.set(next++, firstId + lowestBit(lanes));
        lanes &= lanes - 1;
        if (IS_JAVASCRIPT) {
          count++;
          continue;
        }
        woken.set(next++, firstId + ctz(lanes));
        lanes &= lanes - 1;
        woken.set(next++, firstId + ctz(lanes));
        lanes &= lanes - 1;
        woken.set(next++, firstId + ctz(lanes));
        lanes &= lanes - 1;
      }
    }
    this.takenCount = index;
    return count;
  }

  close(): void {
    for (let index = this.visitedCount; --index; ) {
      const slot = this.visited.get(index) - 1;
      this.cover(slot, this.slots.get(slot));
    }
  }

  listPointers(): void {
    listOwners(this);
    listInner(this, offsetof<WakeTree>('visited'));
  }

  /** A zeroed tree needs this too. */
  clear(): void {
    this.slots.destroy();
    zero(this);
    this.earliest = NEVER;
  }
}
