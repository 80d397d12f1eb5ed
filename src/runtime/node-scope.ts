// A node's scope, which goes wherever its timers go. Off stage it is parked in a scheduler of its
// own that never runs, so that its handles stay good and are dropped with the node.

import { Scheduler } from '../api/scheduler.ts';
import { Scope } from '../api/scope.ts';
import { Handles } from '../bridge/handles.ts';
import { moveScope } from '../bridge/scope-move.ts';

/** 0 for no scope, or one that is in another scheduler. */
function idIn(scheduler: Scheduler, scope: Scope | undefined): number {
  const isHere = scope?._handles.registry === scheduler._handles.registry;
  return isHere ? Math.max(scope._handles.scopeId(scope), 0) : 0;
}

/**
 * Puts a target's scope below this one, or if there is none, out from under any. Returns false if
 * the parent has yet to come to this scheduler.
 */
export function placeScope(
  scheduler: Scheduler,
  target: object,
  parent: Scope | undefined,
): boolean {
  const { registry, timeline } = scheduler._handles;
  const id = idIn(scheduler, registry.scopes.byObject.get(target) as Scope | undefined);
  const above = idIn(scheduler, parent);
  if (id) timeline.core.moveScope(timeline.address, id, above);
  else if (above) scheduler._scopeOf(target, above);
  return !parent || above !== 0;
}

export class NodeScope {
  readonly scope: Scope;
  hasWaited = false;
  private parking: Scheduler | undefined = undefined;

  /** It stands for the scope that the node has, or a new one whose clock starts at the parent's. */
  constructor(
    private readonly node: object,
    scheduler: Scheduler | undefined,
    parent: Scope | undefined,
  ) {
    const home = scheduler ?? this.parkingPlace();
    const { registry } = home._handles;
    this.scope = registry.scopes.open(
      Scope,
      new Handles(registry),
      idIn(home, parent),
      node,
    ) as Scope;
    this.parking?.pauseTarget(node);
  }

  /** The program has it in hand. Only such a scope governs the nodes below. */
  get isPublic(): boolean {
    return !!this.scope._note;
  }

  publish(): void {
    this.scope._note = true;
  }

  private parkingPlace(): Scheduler {
    this.parking ??= new Scheduler({ targetKey: (target: object) => target });
    return this.parking;
  }

  /** The node must have no timers or update in either scheduler. */
  moveTo(scheduler: Scheduler | undefined): void {
    const home = scheduler ?? this.parkingPlace();
    const { registry } = home._handles;
    if (registry === this.scope._handles.registry) return;
    moveScope(this.scope, this.node, registry);
    if (!scheduler) home.pauseTarget(this.node);
  }

  /** Drops its handles and waits, if it is parked. */
  clearParked(): void {
    this.parking?.unscheduleAll();
  }

  end(): void {
    moveScope(this.scope, this.node, undefined);
  }
}
