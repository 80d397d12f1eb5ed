// A copy of all the memory of one timeline. It can be put back at other addresses.

import type { Timeline } from './timeline.ts';

/** Addresses and sizes are in words. The first block is the timeline's own, which stays put. */
interface Layout {
  blocks: { address: number; size: number; used: number }[];
  /** Where each pointer is. */
  pointers: number[];
}

function layoutOf(timeline: Timeline): Layout {
  const { core, address, instance, isBatch, mailbox } = timeline;
  const listed = timeline.readList(core.listPointers(address, +isBatch));
  const words = instance.words();
  const own = listed[0] >>> 2;
  const layout: Layout = { blocks: [{ address: mailbox, size: own, used: own }], pointers: [] };
  for (let at = 1; at < listed.length; at += 3) {
    const pointer = listed[at] >>> 2;
    layout.pointers.push(pointer);
    const size = listed[at + 1] >>> 2;
    if (size === 0) continue;
    layout.blocks.push({ address: words[pointer] >>> 2, size, used: listed[at + 2] >>> 2 });
  }
  return layout;
}

export class Image {
  private readonly layout: Layout;
  private readonly words: Int32Array;

  constructor(timeline: Timeline) {
    this.layout = layoutOf(timeline);
    const { blocks } = this.layout;
    const memory = timeline.instance.words();
    this.words = new Int32Array(blocks.reduce((sum, { used }) => sum + used, 0));
    let at = 0;
    for (const { address, used } of blocks) {
      this.words.set(memory.subarray(address, address + used), at);
      at += used;
    }
  }

  /** Finds room, which may fail. The function that it returns puts the copy back, or gives up. */
  prepare(timeline: Timeline): (goesAhead: boolean) => void {
    const { core } = timeline;
    const present = layoutOf(timeline).blocks;
    // Most blocks are the size that they were, and stay where they are.
    const unused = new Map<number, number[]>();
    for (const { address, size } of present.slice(1).reverse()) {
      if (!unused.get(size)?.push(address)) unused.set(size, [address]);
    }
    const added: number[] = [];
    const release = (addresses: number[]): void => {
      for (const address of addresses) core.releaseBlock(address << 2);
    };
    const addresses = [timeline.mailbox];
    try {
      for (const { size } of this.layout.blocks.slice(1)) {
        let address = unused.get(size)?.pop();
        if (address === undefined) {
          address = core.allocateBlock(size << 2) >>> 2;
          added.push(address);
        }
        addresses.push(address);
      }
    } catch (error) {
      release(added);
      throw error;
    }
    return (goesAhead) => {
      if (!goesAhead) return release(added);
      unused.forEach(release);
      this.copyTo(timeline.instance.words(), addresses);
    };
  }

  private copyTo(memory: Int32Array, addresses: number[]): void {
    const { blocks, pointers } = this.layout;
    let at = 0;
    const moves = blocks.map(({ address, used }, index) => {
      memory.set(this.words.subarray(at, at + used), addresses[index]);
      at += used;
      return { from: address, by: addresses[index] - address };
    });
    if (moves.every(({ by }) => by === 0)) return;
    moves.sort((a, b) => a.from - b.from);
    const shiftAt = (address: number): number => {
      let [low, high] = [0, moves.length];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (moves[middle].from <= address) low = middle;
        else high = middle;
      }
      return moves[low].by;
    };
    for (const pointer of pointers) {
      const moved = pointer + shiftAt(pointer);
      memory[moved] += 4 * shiftAt(memory[moved] >>> 2);
    }
  }
}
