// Keeps the core's handles in step with their callbacks.

import { ENDLESS_CHAIN, IN_THE_PAST, NO_INTERVAL, SCOPE_NOW } from '../../assembly/protocol.ts';
import { badValue, disposed, inThePast, tooManyTimers } from '../errors.ts';
import type { Registry } from './registry.ts';
import type { Timeline } from './timeline.ts';

/** A handle or a scope, as the core knows it. */
export interface Reference {
  readonly _handles: Handles;
  readonly _id: number;
  readonly _generation: number;
}

/** What a finalizer may know of a `Handles`. It keeps no scheduler alive. */
export interface Whereabouts {
  /** The ids and generations of its scheduler's scopes whose objects have been collected. */
  released: number[];
  /** Generations up to this one have moved since they were given their ids... */
  movedUpTo: number;
  /** ...to these. */
  newIds: Map<number, number> | undefined;
}

/** 0 if it did not survive a move. */
export function currentId(whereabouts: Whereabouts, id: number, generation: number): number {
  return generation > whereabouts.movedUpTo ? id : (whereabouts.newIds?.get(generation) ?? 0);
}

/** All schedulers count together, so that a handle can move between them. */
export let lastGeneration = 0;

export function newGeneration(): number {
  return ++lastGeneration;
}

/** A scheduler has one. A scope that can move to another has its own, which moves with it. */
export class Handles {
  timeline: Timeline;
  readonly whereabouts: Whereabouts;

  constructor(public registry: Registry) {
    this.timeline = registry.timeline;
    this.whereabouts = { released: registry.releasedScopes, movedUpTo: 0, newIds: undefined };
  }

  idOf(reference: Reference): number {
    return currentId(this.whereabouts, reference._id, reference._generation);
  }

  /** -1 for a scope that is no more: one that has ended, or that a restore has undone. */
  scopeId(scope: Reference): number {
    const { core, address } = this.timeline;
    const id = this.idOf(scope);
    return id && (!this.registry.wasRestored || core.isScope(address, id, scope._generation))
      ? id
      : -1;
  }

  /** A scope's id, or 0 for the scheduler itself. */
  clockId(clock: Reference): number {
    return clock._id && this.scopeId(clock);
  }

  /** `NaN` if the scope is no more. */
  readScope(scope: Reference, field: number): number {
    const id = this.registry.isClosed ? -1 : this.scopeId(scope);
    return id > 0 ? this.timeline.core.describeScope(this.timeline.address, id, field) : NaN;
  }

  /** Returns the id, or 0 in a runaway or a scope that is no more. Its generation is `lastGeneration`. */
  add(
    scope: number,
    kind: number,
    seconds: number,
    callback: unknown,
    argument: unknown,
    priority: number,
  ): number {
    const { timeline, registry } = this;
    if (registry.isClosed) throw disposed('scheduler');
    if (scope < 0) return 0;
    const { core, address } = timeline;
    const id = core.addHandle(address, scope, kind, seconds, priority, ++lastGeneration);
    if (id < 0) return this.refuse(id, seconds, scope);
    const slots = registry.closures.exact;
    slots[2 * id] = callback;
    slots[2 * id + 1] = argument;
    return id;
  }

  cancel(id: number, generation: number): void {
    const { core, address } = this.timeline;
    if (core.cancelHandle(address, id, generation) === 0) return;
    const slots = this.registry.closures.exact;
    slots[2 * id] = slots[2 * id + 1] = undefined;
  }

  refuse(refusal: number, seconds: number, scope: number): number {
    if (refusal === ENDLESS_CHAIN) {
      this.registry.errors.reportRunaway();
      return 0;
    }
    if (refusal === NO_INTERVAL) throw badValue(RangeError, 'interval', 'above 0', seconds);
    if (refusal !== IN_THE_PAST) throw tooManyTimers();
    const { core, address } = this.timeline;
    const now = scope ? core.describeScope(address, scope, SCOPE_NOW) : core.now(address);
    throw inThePast('time', now, seconds);
  }
}
