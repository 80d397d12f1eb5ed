// Keeps the scopes of nodes and components in the shape of the engine's tree.
//
// An owner is a node or component whose scope the game has asked for. Anything else below one gets
// a scope only once it has something in the scheduler, so that rescaling does not cost every sprite.

import { Scheduler } from '../api/scheduler.ts';
import type { Scope } from '../api/scope.ts';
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
  own?: Owner;
  above?: Owner;
}

export class ScopeTree {
  readonly updates = new ScaledCalls();
  private readonly places = new WeakMap<object, Place>();
  /** The parent of the scopes that have left every owner. */
  private readonly outside: Scope;
  private gauges = 0;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly graph: SceneGraph,
  ) {
    this.outside = scheduler.scope();
  }

  /** Makes an owner of it. */
  scopeOf(member: Member): Scope {
    const { scheduler, graph } = this;
    const place = this.places.get(member) ?? this.enter(member);
    this.follow(member, true);
    if (place.own) return place.own.scope;
    const scope: Scope = Scheduler.prototype.scope.call(scheduler, member);
    const id = `tickwork.gauge.${++this.gauges}`;
    place.own = { member, scope, gauge: scope.scope({ uuid: id, _id: id, __instanceId: id }) };
    if (!graph.isAwake(member)) scheduler.pauseTarget(member);
    if (graph.hasEvents(member)) {
      member.on?.('node-destroyed', () => scheduler.unscheduleAllForTarget(member));
      if (graph.activeChanged) {
        member.on?.(graph.activeChanged, () => {
          if (graph.isAwake(member)) scheduler.resumeTarget(member);
          else scheduler.pauseTarget(member);
        });
      }
    }
    graph.childrenOf(member).forEach(this.followAll);
    return scope;
  }

  scaleOf(target: unknown): number {
    return (
      (this.graph.has(target) ? this.nearestOwner(target) : undefined)?.gauge.effectiveScale ?? 1
    );
  }

  /** Puts a member under the owner that is now above it. `needsScope` if it is getting a timer. */
  follow(member: Member, needsScope: boolean): void {
    const above = this.nearestOwner(this.graph.parentOf(member));
    const place = this.places.get(member) ?? (above && this.enter(member));
    if (!place) return;
    const hasMoved = above !== place.above;
    place.above = above;
    // cocos2d-html5 tells of children first, so the owner may still be below this very member.
    if (hasMoved && above) this.follow(above.member, false);
    const mustLink = this.scheduler.hasScope(member)
      ? hasMoved
      : above && (needsScope || (hasMoved && this.isScheduled(member)));
    if (mustLink) (above?.scope ?? this.outside).scope(member);
  }

  /** What is below another owner goes along with it. */
  private readonly followAll = (root: Member): void => {
    const members = [root];
    for (let member = members.pop(); member; member = members.pop()) {
      this.follow(member, false);
      if (this.places.get(member)?.own) continue;
      for (const child of this.graph.childrenOf(member)) members.push(child);
    }
  };

  private nearestOwner(from: Member | null | undefined): Owner | undefined {
    for (let member = from; member; member = this.graph.parentOf(member)) {
      const own = this.places.get(member)?.own;
      if (own) return own;
    }
    return undefined;
  }

  /** This is never undone, since what has left is likely to be in a pool and to come back. */
  private enter(member: Member): Place {
    const place: Place = {};
    this.places.set(member, place);
    if (this.graph.isComponent(member)) {
      const getScale = (): number => (place.own ?? place.above)?.gauge.effectiveScale ?? 1;
      this.updates.wrap(member, 'update', getScale);
      this.updates.wrap(member, 'lateUpdate', getScale);
    } else if (this.graph.hasEvents(member)) {
      member.on?.('child-added', this.followAll);
      member.on?.('child-removed', this.followAll);
    }
    return place;
  }

  /** Whether a target with no scope has a timer or an update. Only such a one can be paused. */
  private isScheduled(member: Member): boolean {
    const { scheduler } = this;
    if (scheduler.isTargetPaused(member) || scheduler.getTimers(member).length) return true;
    scheduler.pauseTarget(member);
    const hasUpdate = scheduler.isTargetPaused(member);
    Scheduler.prototype.resumeTarget.call(scheduler, member);
    return hasUpdate;
  }
}
