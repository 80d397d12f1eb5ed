// A scheduler that is loaded again may have given a target a scope since the save was made. The
// program and the layers hold such a scope, so it stays, and is made to have no effect.

import { SCOPE_NOW, SCOPE_PARENT } from '../../assembly/protocol.ts';
import type { Timeline } from '../bridge/timeline.ts';

/**
 * Has these scopes, and those above them, keep the scheduler's time. Any that is below a scope of
 * the save is moved out. They must have no timers.
 */
export function resetScopes(timeline: Timeline, scopes: number[], loaded: Set<number>): void {
  const { core, address } = timeline;
  const reached = new Set(scopes);
  reached.forEach((id) => {
    const parent = core.describeScope(address, id, SCOPE_PARENT);
    if (loaded.has(parent)) core.moveScope(address, id, 0);
    else if (parent) reached.add(parent);
    core.setScopeScale(address, id, 1);
    core.setScopePaused(address, id, 0);
  });
  const now = core.now(address);
  for (const id of scopes) {
    core.describeScope(address, id, SCOPE_NOW);
    timeline.description[SCOPE_NOW] = now;
    core.loadScope(address, id, 1);
  }
}
