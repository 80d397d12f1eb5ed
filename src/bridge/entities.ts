// Adding many entities to a batch. Their ids may come in any order, so that each look-up would miss
// the cache. The core reads ahead for several at a time instead.

import { LIST } from '../../assembly/protocol.ts';
import type { Timeline } from './timeline.ts';

export const ENTITIES_AT_A_TIME = 128;

/** Comes before the entities from `first` on are added, of `count` in all. */
export function expectEntities(
  timeline: Timeline,
  first: number,
  count: number,
  entityAt: (index: number) => number,
): void {
  const listed = Math.min(count - first, ENTITIES_AT_A_TIME);
  timeline.core.reserveList(listed);
  const words = timeline.instance.words();
  const list = words[LIST];
  for (let index = 0; index < listed; index++) words[list + index] = entityAt(first + index);
  timeline.core.expectEntities(timeline.address, listed, count);
}
