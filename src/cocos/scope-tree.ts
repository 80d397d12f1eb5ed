// Keeps the scopes of nodes and components in the shape of the engine's tree.
//
// An owner is a node or component whose scope the game has asked for. Anything else below one gets
// a scope only once it has something in the scheduler, so that rescaling does not cost every sprite.

import { Scheduler } from '../api/scheduler.ts';
import { Scope } from '../internals.ts';
import { isScheduled } from '../targets.ts';
import { define } from './engine.ts';
import { ScaledCalls } from './scaled-calls.ts';
import type { Member, SceneGraph } from './scene-graph.ts';

interface Owner {
  member: Member;
  scope: Scope;
  /** A scope below that one, for reading the scale without the flag, which holds the owner alone. */
  gauge: Scope;
}

/** Kept for each member that is or has been at or below an owner. */
interface Place {
  /** These two may be out of date after a restore. */
  own?: Owner;
  above?: Owner;
}

export class ScopeTree {
  readonly updates = new ScaledCalls();
  private readonly places = new WeakMap<object, Place>();
  /** The parent of the scopes that have left every owner. */
  private outside: Scope | undefined = undefined;
  /** Members that have gone off stage, and may have been removed with no word of it. */
  private readonly departed = new Set<Member>();
  private gauges = 0;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly graph: SceneGraph,
  ) {}

  /** Makes an owner of it. */
  scopeOf(member: Member): Scope {
    const { scheduler, graph } = this;
    const place = this.places.get(member) ?? this.enter(member);
    this.follow(member, true);
    const known = this.ownerOf(member);
    if (known) return known.scope;
    const scope: Scope = Scheduler.prototype.scope.call(scheduler, member);
    const gauge = scope._keyedScope(`tickwork.gauge.${++this.gauges}`);
    if (!place.own) this.listen(member);
    place.own = scope._note = { member, scope, gauge };
    if (!graph.isAwake(member)) scheduler.pauseTarget(member);
    if (!graph.tellsOfRemovals) {
      define(scope, 'clear', () => {
        this.followDeparted();
        Scope.prototype.clear.call(scope);
      });
    }
    graph.childrenOf(member).forEach(this.followAll);
    return scope;
  }

  private listen(member: Member): void {
    const { scheduler, graph } = this;
    if (!graph.hasEvents(member)) return;
    member.on?.('node-destroyed', () => scheduler.unscheduleAllForTarget(member));
    if (!graph.activeChanged) return;
    member.on?.(graph.activeChanged, () => {
      if (graph.isAwake(member)) scheduler.resumeTarget(member);
      else scheduler.pauseTarget(member);
    });
  }

  scaleOf(target: unknown): number {
    return (
      (this.graph.has(target) ? this.nearestOwner(target) : undefined)?.gauge.effectiveScale ?? 1
    );
  }

  /** Puts a member under the owner that is now above it. `needsScope` if it is getting a timer. */
  follow(member: Member, needsScope: boolean): void {
    const above = this.ownerAbove(member);
    const place = this.places.get(member) ?? (above && this.enter(member));
    if (!place) return;
    if (above && above !== place.above) this.followOwners(above);
    this.link(member, place, above, needsScope);
  }

  /** The same, for one whose scope a load may have put elsewhere. */
  placeAfresh(member: Member): void {
    const place = this.places.get(member);
    if (place) place.above = undefined;
    this.follow(member, true);
  }

  /** cocos2d-html5 tells of children first, so any owner above a member may still be below it. */
  private followOwners(lowest: Owner): void {
    const owners: Owner[] = [];
    for (let owner: Owner | undefined = lowest; owner; owner = this.ownerAbove(owner.member)) {
      owners.push(owner);
    }
    for (let index = owners.length; index--; ) {
      const { member } = owners[index];
      this.link(member, this.places.get(member) as Place, owners[index + 1], false);
    }
  }

  private link(member: Member, place: Place, above: Owner | undefined, needsScope: boolean): void {
    const { scheduler } = this;
    const hasMoved = above !== place.above;
    place.above = above;
    const mustLink = scheduler.hasScope(member)
      ? hasMoved
      : above && (needsScope || (hasMoved && isScheduled(scheduler, member)));
    if (!mustLink) return;
    if (!above && !this.outside?._isLive) this.outside = scheduler.scope();
    (above?.scope ?? this.outside)?.scope(member);
  }

  /** The engine pauses a member as it leaves the stage, before it is taken from its parent. */
  notePause(member: Member): void {
    if (this.places.get(member)?.above && !this.graph.isAwake(member)) this.departed.add(member);
  }

  followDeparted(): void {
    this.departed.forEach((member) => {
      this.departed.delete(member);
      this.follow(member, false);
    });
  }

  /** What is below another owner goes along with it. */
  private readonly followAll = (root: Member): void => {
    const members = [root];
    for (let member = members.pop(); member; member = members.pop()) {
      this.follow(member, false);
      if (this.ownerOf(member)) continue;
      for (const child of this.graph.childrenOf(member)) members.push(child);
    }
  };

  private ownerOf(member: Member): Owner | undefined {
    const own = this.places.get(member)?.own;
    const { wasRestored, scopes } = this.scheduler._handles.registry;
    if (!own || !wasRestored) return own;
    const scope = scopes.byObject.get(member) as Scope | undefined;
    return scope?._isLive ? (scope._note as Owner | undefined) : undefined;
  }

  private ownerAbove(member: Member): Owner | undefined {
    return this.nearestOwner(this.graph.parentOf(member));
  }

  private nearestOwner(from: Member | null | undefined): Owner | undefined {
    for (let member = from; member; member = this.graph.parentOf(member)) {
      const own = this.ownerOf(member);
      if (own) return own;
    }
    return undefined;
  }

  /** This is never undone, since what has left is likely to be in a pool and to come back. */
  private enter(member: Member): Place {
    const place: Place = {};
    this.places.set(member, place);
    if (this.graph.isComponent(member)) {
      const { registry } = this.scheduler._handles;
      const getScale = (): number =>
        registry.wasRestored
          ? this.scaleOf(member)
          : ((place.own ?? place.above)?.gauge.effectiveScale ?? 1);
      this.updates.wrap(member, 'update', getScale);
      this.updates.wrap(member, 'lateUpdate', getScale);
    } else if (this.graph.hasEvents(member)) {
      member.on?.('child-added', this.followAll);
      member.on?.('child-removed', this.followAll);
    }
    return place;
  }
}
