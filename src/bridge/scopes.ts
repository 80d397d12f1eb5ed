// Keeps the core's scopes in step with the objects that stand for them.

import { SCOPE_GENERATION } from '../../assembly/protocol.ts';
import { disposed, tooManyTimers } from '../errors.ts';
import {
  currentId,
  type Handles,
  newGeneration,
  type Reference,
  type Whereabouts,
} from './handles.ts';
import type { Registry } from './registry.ts';

export interface ScopeObject extends Reference {
  _note: unknown;
}

export type MakeScope = new (handles: Handles, id: number, generation: number) => ScopeObject;

/** What a snapshot has of a target's scope, beside the core's record. */
export type ScopeCopy = [target: object, scope: ScopeObject, note: unknown];

let finalizers: FinalizationRegistry<[Whereabouts, number, number]> | undefined;

function watch(scope: Reference): void {
  if (typeof FinalizationRegistry !== 'function') return;
  finalizers ??= new FinalizationRegistry(([whereabouts, id, generation]) => {
    whereabouts.released.push(currentId(whereabouts, id, generation), generation);
  });
  finalizers.register(scope, [scope._handles.whereabouts, scope._id, scope._generation]);
}

/** The objects that stand for one scope. */
interface Holders {
  count: number;
  /** For another object with its target's key. */
  scope?: WeakRef<ScopeObject>;
  /** For naming it in a save. */
  target?: WeakRef<object>;
  /** Without `WeakRef`, this is all that is known of it. */
  hasHadObject?: boolean;
}

export class Scopes {
  /** This is what keeps an empty scope alive as long as its target. */
  readonly byObject = new WeakMap<object, ScopeObject>();
  /** By generation. A restore does not rewind it, as it cannot bring objects back. */
  readonly holders = new Map<number, Holders>();
  /** For a scope that has left: the ids and generations of those that other targets' were below. */
  readonly leftBehind = new WeakMap<Handles, [id: number, generation: number][]>();
  /** How often one has come from another scheduler, or left. */
  moves = 0;

  constructor(private readonly registry: Registry) {}

  /** The target's scope, or with no target a new one. A scope that it makes is below `parent`. */
  open(Scope: MakeScope, handles: Handles, parent: number, target: object | undefined): Reference {
    if (this.registry.isClosed) throw disposed('scheduler');
    const known = target && this.byObject.get(target);
    if (known && known._handles.scopeId(known) > 0) return known;
    this.releaseCollected();
    return this.openById(Scope, handles, parent, target ? this.idOfTarget(target) : 0, target);
  }

  /** The same, for a target that has an id, and may have no object. */
  openById(
    Scope: MakeScope,
    handles: Handles,
    parent: number,
    targetId: number,
    target: object | undefined,
  ): Reference {
    const { targets, timeline } = this.registry;
    const { core, address } = timeline;
    let id = targetId && core.scopeOfTarget(address, targetId);
    const generation = id ? core.describeScope(address, id, SCOPE_GENERATION) : newGeneration();
    if (id) core.setScopeHolder(address, id, generation, 1);
    else id = this.create(parent, targetId, generation);
    const holders = this.holders.get(generation) ?? { count: 0 };
    this.holders.set(generation, holders);
    let scope = holders.scope?.deref();
    if (!scope) {
      scope = new Scope(handles, id, generation);
      holders.count++;
      watch(scope);
    }
    if (target) this.byObject.set(target, scope);
    holders.hasHadObject ||= !!target;
    if (targetId && typeof WeakRef === 'function') {
      if (typeof targets.keys[targetId] !== 'object') holders.scope = new WeakRef(scope);
      if (target && !holders.target?.deref()) holders.target = new WeakRef(target);
    }
    return scope;
  }

  /** Returns the id of a new scope in the core. */
  create(parent: number, targetId: number, generation: number): number {
    const { core, address } = this.registry.timeline;
    const id = core.createScope(address, parent, targetId, generation);
    if (id < 0) throw tooManyTimers();
    return id;
  }

  /** A scope must not keep its target alive. */
  idOfTarget(target: object): number {
    const { targets } = this.registry;
    const id = targets.find(target) || targets.add(target);
    targets.weaken(id);
    return id;
  }

  /** Tells the core of the objects that have been collected. */
  releaseCollected(): void {
    const { releasedScopes, timeline } = this.registry;
    while (releasedScopes.length) {
      const generation = releasedScopes.pop() as number;
      const id = releasedScopes.pop() as number;
      const holders = this.holders.get(generation);
      if (holders && --holders.count > 0) continue;
      this.holders.delete(generation);
      timeline.core.setScopeHolder(timeline.address, id, generation, 0);
    }
  }

  /** The scopes of the targets that are alive. */
  snapshot(): ScopeCopy[] {
    const copies: ScopeCopy[] = [];
    this.holders.forEach((holders) => {
      const target = holders.target?.deref();
      const scope = target && this.byObject.get(target);
      if (scope) copies.push([target, scope, scope._note]);
    });
    return copies;
  }

  /** Follows the restoring of the core, which then has the holders of another time. */
  restore(copies: ScopeCopy[]): void {
    for (const [target, scope, note] of copies) {
      this.byObject.set(target, scope);
      scope._note = note;
    }
    const { timeline } = this.registry;
    const { core, address } = timeline;
    timeline.readList(core.listScopes(address)).forEach((id) => {
      const generation = core.describeScope(address, id, SCOPE_GENERATION);
      if (generation) core.setScopeHolder(address, id, generation, +this.holders.has(generation));
    });
  }
}
