// A scheduler that is loaded again may have gained scopes since the save was made. The program and
// the layers hold them, so they stay, and those that would govern a saved target are reset.

import { SCOPE_NOW, SCOPE_PARENT } from '../../assembly/protocol.ts';
import type { Timeline } from '../bridge/timeline.ts';

export class LaterScopes {
  private readonly reached = new Set<number>();

  constructor(
    private readonly timeline: Timeline,
    private readonly loaded: Set<number>,
  ) {}

  /**
   * Follows the loading of scopes, for a target that has nothing else yet. Returns whether it has a
   * later scope. That is moved out from below any loaded one, unless a tree of nodes has put it there.
   */
  reset(target: number, isInTree: boolean): boolean {
    const { core, address } = this.timeline;
    const { loaded, reached } = this;
    const parentOf = (id: number): number => core.describeScope(address, id, SCOPE_PARENT);
    const scope = core.scopeOfTarget(address, target);
    const isLater = scope !== 0 && !loaded.has(scope);
    let id = loaded.has(scope) ? parentOf(scope) : scope;
    for (; id && !loaded.has(id) && !reached.has(id); id = parentOf(id)) {
      reached.add(id);
      if (!isInTree && loaded.has(parentOf(id))) core.moveScope(address, id, 0);
      core.setScopeScale(address, id, 1);
      core.setScopePaused(address, id, 0);
    }
    if (!isLater) return false;
    core.setPaused(address, target, 0);
    const now = core.now(address);
    core.describeScope(address, scope, SCOPE_NOW);
    this.timeline.description[SCOPE_NOW] = now;
    core.loadScope(address, scope, 1);
    return true;
  }
}
