// The working half of a `SceneNode`. It is a separate object so that no name here can clash with
// a subclass's.

import type { Scheduler } from '../api/scheduler.ts';
import type { Scope } from '../api/scope.ts';
import { doAll, forEachDespiteErrors } from '../errors.ts';
import type { SchedulerOptions, Updatable } from '../types.ts';
import { type Placer, placeAfterMoves } from './moves.ts';
import { NodeScheduler } from './node-scheduler.ts';
import { placeScope } from './node-scope.ts';
import { governingScope, NodeTimers } from './node-timers.ts';
import { TreeNode } from './tree-node.ts';

export interface NodeHooks extends Updatable {
  onEnter(): void;
  onExit(): void;
  cleanup(): void;
}

export class StageNode extends TreeNode<StageNode> implements Placer {
  readonly timers: NodeTimers;
  isActive = true;
  /** It is in a director's stack of scenes. */
  isStacked = false;
  /** While it is on stage: the scheduler that its parent or director hands down. */
  private inherited: NodeScheduler | undefined = undefined;
  /** The nearest node above it, on the inherited scheduler, that `mayGovern`. */
  private governor: NodeTimers | undefined = undefined;
  private own: NodeScheduler | undefined = undefined;
  private wasTimingChosen = false;
  private isActiveInTree = true;
  private isPausedByHand = false;
  private isInCleanup = false;
  // A hook may start another walk over the same nodes. Whichever walk comes first pays these.
  private owesExit = false;
  private owesCleanup = false;

  constructor(readonly owner: NodeHooks) {
    super();
    this.timers = new NodeTimers(owner);
  }

  get isOnStage(): boolean {
    return !!this.inherited;
  }

  get scheduler(): NodeScheduler | undefined {
    return this.own ?? this.inherited;
  }

  get scope(): Scope {
    const known = this.timers.publicScope;
    if (known) return known;
    const scope = this.timers.publishScope();
    this.refreshSubtree();
    // A node whose governor was undone by a restore has kept that governor, and so has not followed.
    for (const node of this.subtree()) node.timers.place();
    return scope;
  }

  add(child: StageNode): void {
    if (child.parent || child.isStacked || child.isOnStage) {
      throw new Error('tickwork: the child already has a parent or a director');
    }
    this.link(child);
    if (this.isOnStage) child.enter(this.scheduler as NodeScheduler);
  }

  remove(child: StageNode, cleansUp: boolean): void {
    // As in Cocos, the hooks still see the parent. One of them may move the child elsewhere.
    const isUnmoved = (): boolean => child.parent === this && !child.isOnStage;
    doAll(
      () => child.exit(),
      () => cleansUp && isUnmoved() && child.cleanUp(true),
      () => isUnmoved() && this.unlink(child),
      () => !cleansUp && !child.isOnStage && child.takeTimersAlong(),
    );
  }

  /** What is in a scheduler of the subtree's own may stay there. */
  private takeTimersAlong(): void {
    const staying = new Set<Scheduler | undefined>();
    for (const node of this.subtree()) {
      if (node.own) staying.add(node.own);
      if (!staying.has(node.timers.wanted)) node.timers.runOn(undefined, undefined);
    }
  }

  enter(scheduler: NodeScheduler): void {
    forEachDespiteErrors(this.subtree(), (node) => {
      // An earlier hook may have brought this node on, or taken its parent off.
      if (node.isOnStage || (node !== this && !node.parent?.isOnStage)) return;
      node.isPausedByHand = false;
      node.adoptActiveField();
      node.follow(node.parent?.scheduler ?? scheduler, true);
      node.owner.onEnter();
      node.checkTiming();
    });
  }

  exit(): void {
    const nodes = this.subtree();
    for (const node of nodes) {
      node.owesCleanup = false;
      if (!node.inherited) continue;
      if (node.own) node.inherited.stopDriving(node.own);
      node.inherited = undefined;
      node.timers.setPaused(true);
      node.owesExit = true;
    }
    forEachDespiteErrors(nodes.reverse(), (node) => {
      if (!node.owesExit) return;
      node.owesExit = false;
      node.owner.onExit();
    });
  }

  /** Calls the owners' `cleanup`, for those that override it. Theirs come back here, and return. */
  cleanUp(callsOwnOwner: boolean): void {
    if (this.isInCleanup) return;
    const nodes = this.subtree();
    for (const node of nodes) node.owesCleanup = !node.isInCleanup;
    forEachDespiteErrors(nodes, (node) => {
      if (!node.owesCleanup) return;
      node.owesCleanup = false;
      node.isInCleanup = true;
      try {
        if (node !== this || callsOwnOwner) node.owner.cleanup();
      } finally {
        node.isInCleanup = false;
        node.timers.release();
        node.own?.unscheduleAll();
        if (node.inherited) node.follow(node.inherited, false);
      }
    });
  }

  setActive(isActive: boolean): void {
    if (this.isActive === isActive) return;
    this.isActive = isActive;
    this.refreshSubtree();
  }

  setPausedByHand(isPaused: boolean): void {
    this.isPausedByHand = isPaused;
    this.timers.setPaused(this.isPaused());
  }

  createScheduler(options: SchedulerOptions | undefined): Scheduler {
    if (this.own) throw new Error('tickwork: the node already has a scheduler of its own');
    this.own = new NodeScheduler({ ...options, timing: options?.timing ?? this.inherited?.timing });
    this.wasTimingChosen = !!options?.timing;
    this.refreshSubtree();
    return this.own;
  }

  private checkTiming(): void {
    const timing = this.inherited?.timing;
    if (!timing || !this.own || this.wasTimingChosen || this.own.timing === timing) return;
    throw new Error(
      `tickwork: off stage, createScheduler cannot tell the timing. Pass { timing: '${timing}' }`,
    );
  }

  /** A subclass's field `active = false` would otherwise hide the accessor, and do nothing. */
  private adoptActiveField(): void {
    const field = Object.getOwnPropertyDescriptor(this.owner, 'active');
    if (field && Reflect.deleteProperty(this.owner, 'active')) this.isActive = !!field.value;
  }

  private isPaused(): boolean {
    return this.isPausedByHand || !this.isOnStage || !this.isActiveInTree;
  }

  private refreshSubtree(): void {
    if (!this.isOnStage) return;
    for (const node of this.subtree()) {
      const isCleanedUp = !node.timers.wanted;
      if (node.inherited) node.follow(node.parent?.scheduler ?? node.inherited, !isCleanedUp);
    }
  }

  /**
   * Makes the schedulers agree with the state of a node that is on stage. Where that has not changed,
   * a pause that the program made through a scheduler stands.
   */
  private follow(inherited: NodeScheduler, runsTimers: boolean): void {
    const { own, parent, timers } = this;
    if (own && inherited !== this.inherited) this.inherited?.stopDriving(own);
    this.inherited = inherited;
    if (parent?.timers.mayGovern) this.governor = parent.timers;
    else this.governor = parent?.own ? undefined : parent?.governor;
    this.isActiveInTree = this.isActive && (parent?.isActiveInTree ?? true);
    if (own) {
      if (own.isHeld === this.isActiveInTree || inherited.getPriority(own) === undefined) {
        own.isHeld = !this.isActiveInTree;
        inherited.drive(own);
        inherited.resumeTarget(own);
      }
      this.place();
    }
    if (!runsTimers) return;
    if (timers.isPaused !== this.isPaused()) timers.setPaused(this.isPaused());
    timers.runOn(own ?? inherited, own ? undefined : this.governor);
  }

  /** Puts the scope of its own scheduler below its governor's. */
  place(): void {
    const { own, inherited } = this;
    if (!own || !inherited) return;
    if (!placeScope(inherited, own, governingScope(this.governor))) placeAfterMoves(this);
  }
}
