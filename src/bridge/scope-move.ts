// Carries a target's scope to another scheduler, with the plain scopes below it and their handles.
// The objects that stand for them stay good, since they all share one `Handles`, which follows.
// Other targets' scopes stay below what it leaves behind, and are put back if it returns.

import {
  SCOPE_GENERATION,
  SCOPE_PARENT,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_IS_PAUSED_IN_BULK,
  TIMER_ORDER,
  TIMER_OWNER,
} from '../../assembly/protocol.ts';
import { type Handles, lastGeneration } from './handles.ts';
import { loadHandle } from './load-handle.ts';
import type { Registry } from './registry.ts';
import type { ScopeObject } from './scopes.ts';

/** `scopes` has the parents first. */
function leaveBehind(from: Registry, handles: Handles, scopes: number[]): void {
  const { core, address } = from.timeline;
  const left = scopes.map((id): [number, number] => [
    id,
    core.describeScope(address, id, SCOPE_GENERATION),
  ]);
  if (left.length && core.nextScope(address, scopes[0], scopes[0], 0)) {
    core.moveScope(address, scopes[0], 0);
    from.scopes.leftBehind.set(handles, left);
  }
  for (const [id] of left.reverse()) core.abandonScope(address, id);
}

function takeBack(to: Registry, handles: Handles, newIds: Map<number, number>): void {
  const { core, address } = to.timeline;
  for (const [id, generation] of to.scopes.leftBehind.get(handles) ?? []) {
    const parent = newIds.get(generation);
    if (!parent || !core.isScope(address, id, -generation)) continue;
    const firstChild = (): number => core.nextScope(address, id, id, 0);
    for (let child = firstChild(); child; child = firstChild())
      core.moveScope(address, child, parent);
    core.setScopeHolder(address, id, -generation, 0);
  }
  to.scopes.leftBehind.delete(handles);
}

/** With no `to`, the scope ends. The target must have no timers or update in either scheduler. */
export function moveScope(scope: ScopeObject, target: object, to: Registry | undefined): void {
  const handles = scope._handles;
  const from = handles.registry;
  const { timeline } = from;
  const { core, address } = timeline;
  from.scopes.releaseCollected();
  from.scopes.moves++;
  if (to) to.scopes.moves++;
  const root = Math.max(handles.scopeId(scope), 0);
  const oldScopes: number[] = [];
  for (let id = address && root; id; id = core.nextScope(address, id, root, 1)) oldScopes.push(id);

  const newIds = new Map<number, number>();
  const newScopes = new Map<number, number>();
  const timers: { id: number; described: Float64Array }[] = [];
  for (const id of oldScopes) {
    timeline.readList(core.listHandles(address, id)).forEach((handle) => {
      core.describeTimer(address, handle, 1);
      timers.push({ id: handle, described: timeline.description.slice() });
    });
    const generation = core.describeScope(address, id, SCOPE_GENERATION);
    const described = timeline.description.slice();
    const holders = from.scopes.holders.get(generation);
    from.scopes.holders.delete(generation);
    if (!to) continue;
    const targetId = id === root ? to.scopes.idOfTarget(target) : 0;
    const parent = newScopes.get(described[SCOPE_PARENT]) ?? 0;
    const loaded = to.scopes.create(parent, targetId, generation);
    to.timeline.description.set(described);
    to.timeline.core.loadScope(to.timeline.address, loaded, 1);
    if (holders) to.scopes.holders.set(generation, holders);
    else to.releasedScopes.push(loaded, generation);
    newScopes.set(id, loaded);
    newIds.set(generation, loaded);
  }

  timers.sort((a, b) => a.described[TIMER_ORDER] - b.described[TIMER_ORDER]);
  for (const { id, described } of timers) {
    const [callback, argument] = from.closures.exact.slice(2 * id, 2 * id + 2);
    handles.cancel(id, described[TIMER_GENERATION]);
    if (!to) continue;
    // A pause in bulk belongs to its scheduler, and stays behind.
    described[TIMER_FLAGS] &= ~TIMER_IS_PAUSED_IN_BULK;
    const loaded = loadHandle(to.timeline, newScopes.get(described[TIMER_OWNER]) ?? 0, described);
    to.closures.exact[2 * loaded] = callback;
    to.closures.exact[2 * loaded + 1] = argument;
    newIds.set(described[TIMER_GENERATION], loaded);
  }

  leaveBehind(from, handles, oldScopes);
  from.scopes.byObject.delete(target);
  Object.assign(handles.whereabouts, { movedUpTo: lastGeneration, newIds });
  if (!to) return;
  takeBack(to, handles, newIds);
  to.scopes.byObject.set(target, scope);
  to.closures.hasDroppable ||= from.closures.hasDroppable;
  to.closures.mayHaveWaits ||= from.closures.mayHaveWaits;
  handles.registry = to;
  handles.timeline = to.timeline;
  handles.whereabouts.released = to.releasedScopes;
}
