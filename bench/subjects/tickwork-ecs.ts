// A batch used as an ECS would use it: the five callbacks' work is done on arrays, by id.

import { Scheduler } from 'tickwork';
import type { Adapter, Target } from '../driver.ts';
import { CALLBACKS } from '../world.ts';

// What each of the callbacks adds to `total`, in units of `dt`, and which bits it flips.
const SHARE_OF_DT = [0, 1, 0, -0.5, 0];
const FLIPS = [0, 0, 1, 0, 2];

const [FLIPS_AT, KINDS_AT] = [12, 14];

function runSystem(
  ids: Uint32Array,
  elapsed: Float64Array,
  totals: Float64Array,
  counts: Int32Array,
  bytes: Uint8Array,
): void {
  for (let index = 0; index < ids.length; index++) {
    const row = ids[index] >> 1;
    const kind = bytes[16 * row + KINDS_AT + (ids[index] & 1)];
    totals[2 * row] += SHARE_OF_DT[kind] * elapsed[index];
    counts[4 * row + 2]++;
    bytes[16 * row + FLIPS_AT] ^= FLIPS[kind];
  }
}

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  const targets: Target[] = [];
  const kinds: number[] = [];
  // One row of 16 bytes for each target, whose two timers have ids in a row: its total, its
  // calls, its flips, and which callback each timer stands for.
  let [totals, counts, bytes] = [new Float64Array(0), new Int32Array(0), new Uint8Array(0)];

  const buildRows = (): void => {
    totals = new Float64Array(2 * targets.length);
    [counts, bytes] = [new Int32Array(totals.buffer), new Uint8Array(totals.buffer)];
    for (const [row, { total }] of targets.entries()) {
      totals[2 * row] = total;
      bytes.set(kinds.slice(2 * row, 2 * row + 2), 16 * row + KINDS_AT);
    }
  };

  const batch = scheduler.createBatch((ids, elapsed) => {
    if (!totals.length) buildRows();
    runSystem(ids, elapsed, totals, counts, bytes);
  });
  return {
    rules: timing,
    update: (dt) => scheduler.update(dt),
    every(callback, target, interval) {
      const kind = CALLBACKS.indexOf(callback);
      targets[kinds.length >> 1] ??= target;
      if (kind < 0 || targets[kinds.length >> 1] !== target) {
        throw new Error('tickwork-ecs runs only the workloads that have two timers a target');
      }
      batch.schedule(kinds.push(kind) - 1, interval);
    },
    beforeReading() {
      for (let row = 0; 2 * row < totals.length; row++) {
        const target = targets[row];
        target.total = totals[2 * row];
        target.calls = counts[4 * row + 2];
        target.flips = bytes[16 * row + FLIPS_AT];
      }
    },
  };
}) satisfies Adapter;
