import type { Scheduler } from '../api/scheduler.ts';
import type { Scope } from '../api/scope.ts';
import { badValue } from '../errors.ts';
import type { AnyCallback, SchedulerOptions, TimerCallback, WaitOptions } from '../types.ts';
import { StageNode } from './stage-node.ts';

/** Something in a scene that schedules for itself. Its timers run only while it is on stage. */
export class SceneNode {
  /** @internal */
  readonly _stageNode: StageNode = new StageNode(this);

  /** Called on each frame after `scheduleUpdate`. */
  update?(dt: number): void;

  /** Called when the node comes on stage, before its children do. */
  onEnter(): void {}

  /** Called when the node has left the stage, after its children. */
  onExit(): void {}

  get parent(): SceneNode | undefined {
    return this._stageNode.parent?.owner as SceneNode | undefined;
  }

  /** A copy, in the order of adding. */
  get children(): SceneNode[] {
    return this._stageNode.children().map((child) => child.owner as SceneNode);
  }

  get isOnStage(): boolean {
    return this._stageNode.isOnStage;
  }

  /** Nothing fires on an inactive node, or below it. */
  get active(): boolean {
    return this._stageNode.isActive;
  }

  set active(active: boolean) {
    this._stageNode.setActive(!!active);
  }

  /** Governs its timers, updates and waits, and those of the nodes below it. */
  get scope(): Scope {
    return this._stageNode.scope;
  }

  /** The scheduler that runs its timers: its own, else the one that it has while on stage. */
  getScheduler(): Scheduler | undefined {
    return this._stageNode.scheduler;
  }

  /** Gives this subtree a scheduler of its own, driven by the one above it, and returns it. */
  createScheduler(options?: Omit<SchedulerOptions, 'targetKey'>): Scheduler {
    return this._stageNode.createScheduler(options);
  }

  addChild<Child extends SceneNode>(child: Child): Child {
    this._stageNode.add(stageNodeOf('child', child));
    return child;
  }

  /** Without `cleanup`, the child keeps its timers, paused, for when it is added again. */
  removeChild(child: SceneNode, cleanup = true): void {
    if (child?.parent === this) this._stageNode.remove(child._stageNode, cleanup);
  }

  /** Drops the timers, updates and waits of this subtree. It can run again once it is re-added. */
  cleanup(): void {
    this._stageNode.cleanUp(false);
  }

  /** Pauses this node alone, until `resume` or until it next enters the stage. */
  pause(): void {
    this._stageNode.setPausedByHand(true);
  }

  resume(): void {
    this._stageNode.setPausedByHand(false);
  }

  schedule(
    callback: TimerCallback<this>,
    interval?: number,
    repeat?: number,
    delay?: number,
  ): void {
    this._stageNode.timers.schedule(callback as TimerCallback, interval, repeat, delay);
  }

  scheduleOnce(callback: TimerCallback<this>, delay?: number): void {
    this.schedule(callback, 0, 0, delay);
  }

  unschedule(callback: AnyCallback | null | undefined): void {
    this._stageNode.timers.unschedule(callback);
  }

  isScheduled(callback: AnyCallback): boolean {
    return this._stageNode.timers.isScheduled(callback);
  }

  /** Drops this node's timers and waits and, as in Cocos, its update. */
  unscheduleAllCallbacks(): void {
    this._stageNode.timers.clear();
  }

  scheduleUpdate(priority?: number): void {
    this._stageNode.timers.scheduleUpdate(priority);
  }

  unscheduleUpdate(): void {
    this._stageNode.timers.unscheduleUpdate();
  }

  /** Resolves after `seconds` of this node's time. If it is cleaned up first, only a signal's settles. */
  wait(seconds: number, options?: WaitOptions): Promise<void> {
    return this._stageNode.timers.wait(seconds, options);
  }
}

/** @internal */
export function stageNodeOf(name: string, node: unknown): StageNode {
  // Not `instanceof`, as it may come from another copy of this package.
  const stageNode = (node as SceneNode | undefined)?._stageNode;
  if (stageNode) return stageNode;
  throw badValue(TypeError, name, 'a SceneNode', node);
}
