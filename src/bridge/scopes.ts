// Keeps the core's scopes in step with the objects that stand for them.

import { disposed, tooManyTimers } from '../errors.ts';
import {
  currentId,
  type Handles,
  newGeneration,
  type Reference,
  type Whereabouts,
} from './handles.ts';
import type { Registry } from './registry.ts';

export type MakeScope = new (handles: Handles, id: number, generation: number) => Reference;

let finalizers: FinalizationRegistry<[Whereabouts, number, number]> | undefined;

function watch(scope: Reference): void {
  if (typeof FinalizationRegistry !== 'function') return;
  finalizers ??= new FinalizationRegistry(([whereabouts, id, generation]) => {
    whereabouts.released.push(currentId(whereabouts, id, generation), generation);
  });
  finalizers.register(scope, [scope._handles.whereabouts, scope._id, scope._generation]);
}

export class Scopes {
  /** This is what keeps an empty scope alive as long as its target. */
  readonly byObject = new WeakMap<object, Reference>();
  /** For another object with the same key. */
  private readonly byId = new Map<number, WeakRef<Reference>>();

  constructor(private readonly registry: Registry) {}

  /** The target's scope, or with no target a new one. A scope that it makes is below `parent`. */
  open(Scope: MakeScope, handles: Handles, parent: number, target: object | undefined): Reference {
    const { registry } = this;
    const { core, address } = registry.timeline;
    if (registry.isClosed) throw disposed('scheduler');
    const known = target && this.byObject.get(target);
    if (known) return known;
    this.release();
    const targetId = target === undefined ? 0 : this.idOfTarget(target);
    let id = targetId && core.scopeOfTarget(address, targetId);
    let scope = id ? this.byId.get(id)?.deref() : undefined;
    if (!scope) {
      const generation = id ? core.holdScope(address, id) : newGeneration();
      id ||= core.createScope(address, parent, targetId, generation);
      if (id < 0) throw tooManyTimers();
      scope = new Scope(handles, id, generation);
      watch(scope);
      const hasKey = typeof registry.targets.keys[targetId] !== 'object';
      if (targetId && hasKey && typeof WeakRef === 'function')
        this.byId.set(id, new WeakRef(scope));
    }
    if (target) this.byObject.set(target, scope);
    return scope;
  }

  /** A scope must not keep its target alive. */
  idOfTarget(target: object): number {
    const { targets } = this.registry;
    const id = targets.find(target) || targets.add(target);
    targets.weaken(id);
    return id;
  }

  /** Tells the core of the objects that have been collected. */
  private release(): void {
    const { releasedScopes, timeline } = this.registry;
    while (releasedScopes.length) {
      const generation = releasedScopes.pop() as number;
      const id = releasedScopes.pop() as number;
      if (id) timeline.core.releaseScope(timeline.address, id, generation);
      if (!this.byId.get(id)?.deref()) this.byId.delete(id);
    }
  }
}
