// Which of a scheduler's scopes a save has, and in what order.

import { SCOPE_GENERATION, SCOPE_PARENT, SCOPE_TARGET } from '../../assembly/protocol.ts';
import type { Registry } from '../bridge/registry.ts';

export interface ListedScope {
  id: number;
  described: Float64Array;
  depth: number;
  /** It has timers or is wanted back, or one below it does or is. */
  isNeeded: boolean;
  /** Its target's object, if that is still alive. */
  target: object | undefined;
}

/** Parents first, and siblings in the order in which they joined their parent. */
function listAll({ timeline, scopes }: Registry): ListedScope[] {
  const { core, address } = timeline;
  const byId = new Map<number, ListedScope>();
  timeline.readList(core.listScopes(address)).forEach((id) => {
    const generation = core.describeScope(address, id, SCOPE_GENERATION);
    const target = scopes.holders.get(generation)?.target?.deref();
    byId.set(id, {
      id,
      described: timeline.description.slice(),
      depth: 0,
      isNeeded: false,
      target,
    });
  });
  const roots = Array.from(byId.values()).filter(({ described }) => !described[SCOPE_PARENT]);
  roots.sort((a, b) => b.described[SCOPE_GENERATION] - a.described[SCOPE_GENERATION]);
  const newestFirst: ListedScope[] = [];
  for (const root of roots) {
    for (let id = root.id; id; id = core.nextScope(address, id, root.id, 0)) {
      const scope = byId.get(id) as ListedScope;
      scope.depth = 1 + (byId.get(scope.described[SCOPE_PARENT])?.depth ?? 0);
      newestFirst.push(scope);
    }
  }
  return newestFirst.reverse().sort((a, b) => a.depth - b.depth);
}

/** The scopes that are needed, and those that a live target could still ask for. */
export function listScopes(
  registry: Registry,
  neededScopes: Set<number>,
  usedTargets: Map<number, unknown>,
): ListedScope[] {
  const needed = new Set(neededScopes);
  const kept = new Set<number>();
  const listed = listAll(registry).reverse();
  return listed
    .filter((scope) => {
      const { id, described } = scope;
      const target = described[SCOPE_TARGET];
      scope.isNeeded = needed.has(id) || usedTargets.has(target);
      if (scope.isNeeded) needed.add(described[SCOPE_PARENT]);
      const holders = registry.scopes.holders.get(described[SCOPE_GENERATION]);
      const mayBeAlive = typeof WeakRef === 'function' ? scope.target : holders?.hasHadObject;
      if (!scope.isNeeded && !mayBeAlive && !kept.has(id)) return false;
      kept.add(described[SCOPE_PARENT]);
      return true;
    })
    .reverse();
}
