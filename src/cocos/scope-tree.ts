// Keeps the scopes of nodes and components in the shape of the engine's tree.
//
// An owner is a node or component whose scope the game has asked for. Anything else below one gets
// a scope only once it has something in the scheduler, so that rescaling does not cost every sprite.

import { Scheduler } from '../api/scheduler.ts';
import { Scope } from '../internals.ts';
import { define } from './engine.ts';
import { ScaledCalls } from './scaled-calls.ts';
import type { Member, SceneGraph } from './scene-graph.ts';

interface Owner {
  member: Member;
  scope: Scope;
  /** A scope below that one, for reading the scale without the flag, which holds the owner alone. */
  gauge: Scope;
  /** The member's owner that a restore had undone, and another may bring back. */
  replaced: Owner | undefined;
}

/** Kept for each member that is or has been at or below an owner. */
interface Place {
  own?: Owner;
  above?: Owner;
}

function liveOwner(place: Place | undefined): Owner | undefined {
  let owner = place?.own;
  while (owner && !owner.gauge._isLive) owner = owner.replaced;
  return owner;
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
    const known = liveOwner(place);
    if (known) return known.scope;
    const scope: Scope = Scheduler.prototype.scope.call(scheduler, member);
    const id = `tickwork.gauge.${++this.gauges}`;
    const gauge = scope.scope({ uuid: id, _id: id, __instanceId: id });
    if (!place.own) this.listen(member);
    place.own = { member, scope, gauge, replaced: place.own };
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
      : above && (needsScope || (hasMoved && this.isScheduled(member)));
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
      if (liveOwner(this.places.get(member))) continue;
      for (const child of this.graph.childrenOf(member)) members.push(child);
    }
  };

  private ownerAbove(member: Member): Owner | undefined {
    return this.nearestOwner(this.graph.parentOf(member));
  }

  private nearestOwner(from: Member | null | undefined): Owner | undefined {
    for (let member = from; member; member = this.graph.parentOf(member)) {
      const own = liveOwner(this.places.get(member));
      if (own) return own;
    }
    return undefined;
  }

  /** This is never undone, since what has left is likely to be in a pool and to come back. */
  private enter(member: Member): Place {
    const place: Place = {};
    this.places.set(member, place);
    if (this.graph.isComponent(member)) {
      const getScale = (): number => {
        const gauge = (place.own ?? place.above)?.gauge;
        if (!gauge) return 1;
        return gauge._isLive ? gauge.effectiveScale : this.scaleOf(member);
      };
      this.updates.wrap(member, 'update', getScale);
      this.updates.wrap(member, 'lateUpdate', getScale);
    } else if (this.graph.hasEvents(member)) {
      member.on?.('child-added', this.followAll);
      member.on?.('child-removed', this.followAll);
    }
    return place;
  }

  private isScheduled(member: Member): boolean {
    return this.scheduler.hasUpdate(member) || this.scheduler.getTimers(member).length > 0;
  }
}
