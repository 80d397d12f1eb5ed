// The working half of a `SceneNode`. It is a separate object so that no name here can clash with
// a subclass's.

import { doAll, forEachDespiteErrors } from '../errors.ts';
import type { Scheduler } from '../scheduler.ts';
import type { Updatable } from '../types.ts';
import { NodeTimers } from './node-timers.ts';
import { TreeNode } from './tree-node.ts';

export interface NodeHooks extends Updatable {
  onEnter(): void;
  onExit(): void;
  cleanup(): void;
}

export class StageNode extends TreeNode<StageNode> {
  readonly timers: NodeTimers;
  isActive = true;
  /** It is in a director's stack of scenes. */
  isStacked = false;
  /** While it is on stage: the scheduler that its parent or director hands down. */
  private inherited: Scheduler | undefined = undefined;
  private own: Scheduler | undefined = undefined;
  private isActiveInTree = true;
  private isPausedByHand = false;
  private isInCleanup = false;

  constructor(readonly owner: NodeHooks) {
    super();
    this.timers = new NodeTimers(owner);
  }

  get isOnStage(): boolean {
    return !!this.inherited;
  }

  get scheduler(): Scheduler | undefined {
    return this.own ?? this.inherited;
  }

  add(child: StageNode): void {
    if (child.parent || child.isStacked || child.isOnStage) {
      throw new Error('tickwork: the child already has a parent or a director');
    }
    this.link(child);
    if (this.isOnStage) child.enter(this.scheduler as Scheduler);
  }

  remove(child: StageNode, cleansUp: boolean): void {
    // As in Cocos, the hooks still see the parent. One of them may move the child elsewhere.
    const isUnmoved = (): boolean => child.parent === this && !child.isOnStage;
    doAll(
      () => child.exit(),
      () => cleansUp && isUnmoved() && child.cleanUp(true),
      () => isUnmoved() && this.unlink(child),
    );
  }

  enter(scheduler: Scheduler): void {
    forEachDespiteErrors(this.subtree(), (node) => {
      // An earlier hook may have brought this node on, or taken its parent off.
      if (node.isOnStage || (node !== this && !node.parent?.isOnStage)) return;
      node.isPausedByHand = false;
      node.follow(node.parent?.scheduler ?? scheduler, true);
      node.owner.onEnter();
    });
  }

  exit(): void {
    const nodes = this.subtree().filter((node) => node.isOnStage);
    for (const node of nodes) {
      node.inherited?.unscheduleUpdate(node.own);
      node.inherited = undefined;
      node.timers.setPaused(true);
    }
    forEachDespiteErrors(nodes.reverse(), (node) => node.owner.onExit());
  }

  /** Calls the owners' `cleanup`, for those that override it. Theirs come back here, and return. */
  cleanUp(callsOwnOwner: boolean): void {
    if (this.isInCleanup) return;
    const nodes = this.subtree();
    for (const node of nodes) node.timers.release();
    forEachDespiteErrors(nodes, (node) => {
      if (node.isInCleanup || (node === this && !callsOwnOwner)) return;
      node.isInCleanup = true;
      try {
        node.owner.cleanup();
      } finally {
        node.isInCleanup = false;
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

  setOwnScheduler(scheduler: Scheduler): void {
    if (this.own) throw new Error('tickwork: the node already has a scheduler of its own');
    this.own = scheduler;
    this.refreshSubtree();
  }

  private isPaused(): boolean {
    return this.isPausedByHand || !this.isOnStage || !this.isActiveInTree;
  }

  private refreshSubtree(): void {
    if (!this.isOnStage) return;
    for (const node of this.subtree()) {
      const isCleanedUp = !node.timers.scheduler;
      if (node.inherited) node.follow(node.parent?.scheduler ?? node.inherited, !isCleanedUp);
    }
  }

  /** Makes the schedulers agree with the state of a node that is on stage. */
  private follow(inherited: Scheduler, runsTimers: boolean): void {
    if (inherited !== this.inherited) this.inherited?.unscheduleUpdate(this.own);
    this.inherited = inherited;
    this.isActiveInTree = this.isActive && (this.parent?.isActiveInTree ?? true);
    if (this.own) inherited.scheduleUpdate(this.own, 0, !this.isActiveInTree);
    if (runsTimers) this.timers.runOn(this.own ?? inherited, this.isPaused());
  }
}
