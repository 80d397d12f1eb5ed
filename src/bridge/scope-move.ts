// Carries a target's scope to another scheduler, with the plain scopes below it and their handles.
// The objects that stand for them stay good, since they all share one `Handles`, which follows.

import {
  DESCRIPTION,
  DESCRIPTION_DOUBLES,
  HANDLE_ORDER,
  RECORD_GENERATION,
  RECORD_SCOPE,
} from '../../assembly/protocol.ts';
import { lastGeneration, type Reference } from './handles.ts';
import type { Registry } from './registry.ts';

function writeDescription({ timeline }: Registry, description: Float64Array): void {
  timeline.instance.words();
  timeline.instance.doubles.set(description, DESCRIPTION);
}

function copyDescription({ timeline }: Registry): Float64Array {
  timeline.instance.words();
  return timeline.instance.doubles.slice(DESCRIPTION, DESCRIPTION + DESCRIPTION_DOUBLES);
}

/** With no `to`, the scope ends. The target must have no timers or update in either scheduler. */
export function moveScope(scope: Reference, target: object, to: Registry | undefined): void {
  const handles = scope._handles;
  const from = handles.registry;
  const { core, address } = from.timeline;
  const root = handles.idOf(scope);
  const oldScopes: number[] = [];
  for (let id = address && root; id; id = core.nextPlainScope(address, id, root))
    oldScopes.push(id);

  const newIds = new Map<number, number>();
  const newScopes = new Map<number, number>();
  const timers: { id: number; description: Float64Array }[] = [];
  for (const id of oldScopes) {
    for (const handle of from.listHandles(id)) {
      core.describeHandle(address, handle);
      timers.push({ id: handle, description: copyDescription(from) });
    }
    if (!to) continue;
    const targetId = id === root ? to.scopes.idOfTarget(target) : 0;
    core.describeScope(address, id);
    const description = copyDescription(from);
    writeDescription(to, description);
    const parent = newScopes.get(description[RECORD_SCOPE]) ?? 0;
    const loaded = to.timeline.core.loadScope(to.timeline.address, parent, targetId);
    newScopes.set(id, loaded);
    newIds.set(description[RECORD_GENERATION], loaded);
  }

  timers.sort((a, b) => a.description[HANDLE_ORDER] - b.description[HANDLE_ORDER]);
  for (const { id, description } of timers) {
    const [callback, argument] = from.closures.exact.slice(2 * id, 2 * id + 2);
    handles.cancel(id, description[RECORD_GENERATION]);
    if (!to) continue;
    writeDescription(to, description);
    const scopeId = newScopes.get(description[RECORD_SCOPE]) as number;
    const loaded = to.timeline.core.loadHandle(to.timeline.address, scopeId);
    to.closures.exact[2 * loaded] = callback;
    to.closures.exact[2 * loaded + 1] = argument;
    newIds.set(description[RECORD_GENERATION], loaded);
  }

  for (const id of oldScopes.reverse()) core.abandonScope(address, id);
  from.scopes.byObject.delete(target);
  Object.assign(handles.whereabouts, { movedUpTo: lastGeneration, newIds });
  if (!to) return;
  to.scopes.byObject.set(target, scope);
  to.closures.hasDroppable ||= from.closures.hasDroppable;
  handles.registry = to;
  handles.timeline = to.timeline;
  handles.whereabouts.released = to.releasedScopes;
}
