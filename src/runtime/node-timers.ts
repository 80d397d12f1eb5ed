// What one node has scheduled: in a scheduler while it has one, and in its own hands otherwise.

import type { Scheduler } from '../api/scheduler.ts';
import type { Scope } from '../api/scope.ts';
import { checkFunction, readDelay, readNumber, readRepeat } from '../arguments.ts';
import { isScheduled } from '../targets.ts';
import type { AnyCallback, TimerCallback, TimerState, Updatable, WaitOptions } from '../types.ts';
import { cancelMove, type Mover, type Placer, placeAfterMoves, requestMove } from './moves.ts';
import { NodeScope, placeScope } from './node-scope.ts';

/** Schedules a timer so that it carries on from the state that it had elsewhere. */
function restoreTimer(
  scheduler: Scheduler,
  target: object,
  timer: TimerState,
  paused: boolean,
): void {
  const { callback, interval, repeat, delay, elapsed } = timer;
  if (repeat < 0) return;
  scheduler.schedule(callback, target, interval, repeat, delay, paused);
  if (Number.isFinite(elapsed)) scheduler.setElapsed(callback, target, elapsed as number);
}

/** The governor's scope, or if a restore has taken that out of the program's hands, the next above. */
export function governingScope(governor: NodeTimers | undefined): Scope | undefined {
  let scope: Scope | undefined;
  for (let above = governor; above && !scope; above = above.governor) scope = above.publicScope;
  return scope;
}

export class NodeTimers implements Mover, Placer {
  /** Where its timers are, and where they belong. The two differ only during a frame. */
  scheduler: Scheduler | undefined = undefined;
  wanted: Scheduler | undefined = undefined;
  isPaused = true;
  /** The nearest node above it, on its scheduler, that `mayGovern`. */
  governor: NodeTimers | undefined = undefined;
  /** The program has asked for its scope, though a restore may have undone that. */
  mayGovern = false;
  private latestScope: NodeScope | undefined = undefined;
  private waiting: Map<unknown, TimerState> | undefined = undefined;
  /** Like `waiting`, only while it has no scheduler. */
  private updatePriority: number | undefined = undefined;

  constructor(private readonly node: Updatable & object) {}

  /** A restore may have undone its scope, or brought back another. */
  private get nodeScope(): NodeScope | undefined {
    const { latestScope, node, scheduler } = this;
    if (!latestScope || latestScope.scope._isLive) return latestScope;
    if (!scheduler?.hasScope(node)) return undefined;
    this.latestScope = new NodeScope(node, scheduler, undefined);
    return this.latestScope;
  }

  /** Its scope, if the program has asked for it. */
  get publicScope(): Scope | undefined {
    const { nodeScope } = this;
    return nodeScope?.isPublic ? nodeScope.scope : undefined;
  }

  publishScope(): Scope {
    const nodeScope = this.ensureScope();
    nodeScope.publish();
    this.mayGovern = true;
    return nodeScope.scope;
  }

  /** Moves everything to this scheduler, or with none into its own hands, progress included. */
  runOn(scheduler: Scheduler | undefined, governor: NodeTimers | undefined): void {
    this.wanted = scheduler;
    if (scheduler === this.scheduler && governor === this.governor) return;
    this.governor = governor;
    if (scheduler === this.scheduler) this.place();
    else requestMove(this);
  }

  leave(): void {
    const { node, scheduler, nodeScope } = this;
    if (!scheduler || scheduler === this.wanted) return;
    const timers = scheduler.getTimers(node);
    if (timers.length) this.waiting = new Map(timers.map((timer) => [timer.callback, timer]));
    for (const { callback } of timers) scheduler.unschedule(callback, node);
    this.updatePriority = scheduler.getPriority(node);
    scheduler.unscheduleUpdate(node);
    this.scheduler = undefined;
    if (nodeScope?.isPublic || nodeScope?.hasWaited) nodeScope.moveTo(undefined);
    else this.endScope();
  }

  settle(): void {
    this.leave();
    const { node, wanted, waiting, updatePriority } = this;
    if (!wanted) return;
    if (!this.scheduler) {
      this.nodeScope?.moveTo(wanted);
      this.scheduler = wanted;
      this.waiting = this.updatePriority = undefined;
      waiting?.forEach((timer) => {
        restoreTimer(wanted, node, timer, this.isPaused);
      });
      if (updatePriority !== undefined) this.scheduleUpdate(updatePriority);
      if (this.nodeScope) this.setPaused(this.isPaused);
    }
    this.place();
  }

  /** `needsScope` if it is getting a timer. */
  place(needsScope = false): void {
    const { node, scheduler } = this;
    if (!scheduler || scheduler !== this.wanted) return;
    const parent = governingScope(this.governor);
    if (this.nodeScope) {
      if (!placeScope(scheduler, node, parent)) placeAfterMoves(this);
    } else if (parent && (needsScope || isScheduled(scheduler, node))) {
      this.ensureScope();
    }
  }

  private ensureScope(): NodeScope {
    const known = this.nodeScope;
    if (known) return known;
    const parent = governingScope(this.governor);
    const made = new NodeScope(this.node, this.scheduler, parent);
    this.latestScope = made;
    if (this.isPaused) this.setPaused(true);
    if (parent) placeAfterMoves(this);
    return made;
  }

  private endScope(): void {
    this.nodeScope?.end();
    this.latestScope = undefined;
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    if (isPaused) this.scheduler?.pauseTarget(this.node);
    else this.scheduler?.resumeTarget(this.node);
  }

  schedule(callback: TimerCallback, interval?: number, repeat?: number, delay?: number): void {
    if (this.scheduler) {
      this.scheduler.schedule(callback, this.node, interval, repeat, delay, this.isPaused);
      if (governingScope(this.governor)) this.ensureScope();
      return;
    }
    // Bad input is refused now, where the caller can see it, not when the node enters.
    checkFunction('callback', callback);
    readRepeat(repeat);
    const timer = {
      callback,
      interval: readNumber('interval', interval),
      repeat: repeat ?? Infinity,
      delay: readDelay(delay),
      elapsed: undefined,
    };
    this.waiting ??= new Map();
    const known = this.waiting.get(callback);
    if (known) known.interval = timer.interval;
    else this.waiting.set(callback, timer);
  }

  unschedule(callback: AnyCallback | null | undefined): void {
    this.scheduler?.unschedule(callback, this.node);
    this.waiting?.delete(callback);
  }

  isScheduled(callback: AnyCallback): boolean {
    checkFunction('callback', callback);
    return this.scheduler?.isScheduled(callback, this.node) ?? !!this.waiting?.has(callback);
  }

  scheduleUpdate(priority: number | undefined): void {
    const checked = readNumber('priority', priority);
    this.scheduler?.scheduleUpdate(this.node, checked, this.isPaused);
    if (!this.scheduler) this.updatePriority = checked;
    else if (governingScope(this.governor)) this.ensureScope();
  }

  unscheduleUpdate(): void {
    this.scheduler?.unscheduleUpdate(this.node);
    this.updatePriority = undefined;
  }

  wait(seconds: number, options: WaitOptions | undefined): Promise<void> {
    const nodeScope = this.ensureScope();
    nodeScope.hasWaited = true;
    return nodeScope.scope.wait(seconds, options);
  }

  clear(): void {
    this.clearIn(this.scheduler);
  }

  /** The `finally` blocks of its processes run last, and may schedule again. */
  private clearIn(scheduler: Scheduler | undefined): void {
    this.waiting = this.updatePriority = undefined;
    if (scheduler) scheduler.unscheduleAllForTarget(this.node);
    else this.nodeScope?.clearParked();
  }

  /** Whatever is scheduled after this waits for the next `runOn`. */
  release(): void {
    const { scheduler } = this;
    cancelMove(this);
    this.scheduler = this.wanted = this.governor = undefined;
    try {
      this.clearIn(scheduler);
    } finally {
      if (!this.scheduler && this.nodeScope?.isPublic) this.nodeScope.moveTo(undefined);
      else if (!this.scheduler) this.endScope();
    }
  }
}
