// A batch used as an ECS would use it: the five callbacks' work is done on arrays, by id.

import { Scheduler } from 'tickwork';
import type { Adapter, Target } from '../driver.ts';
import { CALLBACKS } from '../world.ts';

// What each of the callbacks adds to `total`, in units of `dt`, and which bits it flips.
const SHARE_OF_DT = [0, 1, 0, -0.5, 0];
const FLIPS = [0, 0, 1, 0, 2];

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  const targets: Target[] = [];
  const kinds: number[] = [];
  /** Three for each target: calls, total and flips. A target's two timers have ids in a row. */
  let state = new Float64Array(0);
  let kindOf = new Uint8Array(0);

  const batch = scheduler.createBatch((ids, elapsed) => {
    if (kindOf.length < kinds.length) {
      kindOf = Uint8Array.from(kinds);
      state = Float64Array.from(
        targets.flatMap(({ calls, total, flips }) => [calls, total, flips]),
      );
    }
    for (let index = 0; index < ids.length; index++) {
      const kind = kindOf[ids[index]];
      const at = 3 * (ids[index] >> 1);
      state[at]++;
      state[at + 1] += SHARE_OF_DT[kind] * elapsed[index];
      state[at + 2] ^= FLIPS[kind];
    }
  });
  return {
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
      for (let at = 0; at < state.length; at += 3) {
        Object.assign(targets[at / 3], {
          calls: state[at],
          total: state[at + 1],
          flips: state[at + 2],
        });
      }
    },
  };
}) satisfies Adapter;
