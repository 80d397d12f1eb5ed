// Adding many entities to a batch. Their ids may come in any order, so that each look-up would miss
// the cache. The core reads ahead for several at a time instead.

import { LIST } from '../../assembly/protocol.ts';
import type { Timeline } from './timeline.ts';

const READ_AHEAD = 128;

/** Calls `add` for each index below `count`. */
export function addEntities(
  timeline: Timeline,
  count: number,
  entityAt: (index: number) => number,
  add: (index: number) => void,
): void {
  const mayMissCache = count > READ_AHEAD && timeline.address !== 0;
  for (let first = 0; first < count; first += READ_AHEAD) {
    const end = Math.min(first + READ_AHEAD, count);
    if (mayMissCache) {
      timeline.core.reserveList(end - first);
      const words = timeline.instance.words();
      const list = words[LIST] - first;
      for (let index = first; index < end; index++) words[list + index] = entityAt(index);
      timeline.core.expectEntities(timeline.address, end - first, count);
    }
    for (let index = first; index < end; index++) add(index);
  }
}
