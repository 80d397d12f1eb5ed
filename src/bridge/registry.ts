// Keeps the core's targets, timers and updates in step with their JavaScript halves.
//
// Once the core has added something, nothing is called until its half is stored, so that a stack
// overflow cannot come between the two.

import { LIST } from '../../assembly/protocol.ts';
import { TargetIndex } from '../lookup/target-index.ts';
import type { TimerCallback, Updatable } from '../types.ts';
import { Closures } from './closures.ts';
import type { ErrorLog } from './error-log.ts';
import type { Reference } from './handles.ts';
import { Scopes } from './scopes.ts';
import { countClearing, dropTasks } from './task.ts';
import type { Timeline } from './timeline.ts';

export interface ScopeSource {
  /** Finds a target's scope, or makes it below the parent with this id. */
  _scopeOf(target: object, parent: number): Reference;
}

export class Registry {
  /** It sets this when it is made. */
  scheduler!: ScopeSource;
  readonly targets: TargetIndex;
  readonly closures: Closures;
  readonly releasedScopes: number[] = [];
  usedScopes: Scopes | undefined = undefined;
  /** Its scheduler is disposed, though it may be finishing a frame. */
  isClosed = false;
  /** How often everything has been cleared. */
  clears = 0;
  /** So a scope's id may have passed to another. */
  wasRestored = false;
  isInRun = false;
  /** Its frame is waiting for the code after an `await` to run. */
  isFrameSuspended = false;
  /** The object of the target whose turn it is, which may outlast its timers until the turn ends. */
  turnObject: object | undefined = undefined;

  constructor(
    readonly timeline: Timeline,
    readonly errors: ErrorLog,
    targetKey: (target: never) => unknown,
  ) {
    this.targets = new TargetIndex(timeline, targetKey);
    this.closures = new Closures(timeline);
  }

  get scopes(): Scopes {
    this.usedScopes ??= new Scopes(this);
    return this.usedScopes;
  }

  /** Returns the core's refusal, if it is negative. */
  addTimer(
    callback: TimerCallback,
    self: object,
    interval: number,
    repeat: number,
    delay: number,
    isPaused: number,
  ): number {
    const { closures, timeline } = this;
    let target = this.targets.find(self);
    const known = target && closures.find(target, callback);
    if (target === 0) target = this.targets.add(self);
    const { core, address } = timeline;
    const timer = core.schedule(address, target, known, isPaused, interval, repeat, delay);
    if (timer <= 0) return timer;
    const { timers } = closures;
    if (known !== 0) timers[2 * known] = timers[2 * known + 1] = undefined;
    timers[2 * timer] = callback;
    timers[2 * timer + 1] = self;
    closures.crowds?.get(target)?.set(callback, timer);
    return timer;
  }

  removeTimer(callback: unknown, self: unknown): void {
    const { closures, timeline } = this;
    const target = this.targets.find(self);
    const timer = target && closures.find(target, callback);
    if (timer === 0) return;
    if (timeline.isInFrame) this.noteTurn();
    if (closures.crowds) closures.leaveCrowd(timer, target);
    timeline.core.unschedule(timeline.address, timer);
    closures.timers[2 * timer] = closures.timers[2 * timer + 1] = undefined;
    if (this.targets.objects.size !== 0) this.targets.collect();
  }

  /** 0 if there is none. */
  findTimer(callback: unknown, self: unknown): number {
    const target = this.targets.find(self);
    return target && this.closures.find(target, callback);
  }

  addUpdate(updater: Updatable, priority: number, isPaused: number): void {
    const { core, address } = this.timeline;
    const { updaters } = this.closures;
    const target = this.targets.find(updater) || this.targets.add(updater);
    // A gap would turn the array into a dictionary.
    while (updaters.length < target) updaters.push(undefined);
    core.scheduleUpdate(address, target, isPaused, priority);
    updaters[target] = updater;
  }

  removeUpdate(self: unknown): void {
    const target = this.targets.find(self);
    if (target === 0) return;
    this.timeline.core.unscheduleUpdate(this.timeline.address, target);
    this.forgetUpdate(target);
  }

  clearTarget(self: unknown): void {
    const { closures, timeline } = this;
    const target = this.targets.find(self);
    if (target === 0) return;
    if (timeline.isInFrame) this.noteTurn();
    if (closures.crowds) closures.dropCrowd(target);
    const count = timeline.core.clearTarget(timeline.address, target);
    if (count !== 0) {
      const { timers } = closures;
      const words = timeline.instance.words();
      for (let at = words[LIST], end = at + count; at < end; at++) {
        timers[2 * words[at]] = timers[2 * words[at] + 1] = undefined;
      }
    }
    this.forgetUpdate(target);
    if (this.usedScopes) this.forgetCleared();
  }

  clearScope(scope: number): void {
    this.timeline.core.clearScope(this.timeline.address, scope);
    this.forgetCleared();
  }

  private forgetCleared(): void {
    countClearing();
    this.closures.forgetEnded();
  }

  private forgetUpdate(target: number): void {
    const { updaters } = this.closures;
    if (target < updaters.length) updaters[target] = undefined;
    if (this.targets.objects.size !== 0) this.targets.collect();
  }

  clearAll(minPriority: number): void {
    const { closures, timeline } = this;
    if (timeline.isInFrame) this.noteTurn();
    const removed = timeline.core.clearAll(timeline.address, minPriority);
    const tasks = closures.forgetAllTimers();
    if (removed < 0) {
      closures.updaters.length = 1;
      this.targets.clear();
    } else if (timeline.address) {
      const words = timeline.instance.words();
      for (let index = 0; index < removed; index++) {
        closures.updaters[words[words[LIST] + index]] = undefined;
      }
      this.targets.collect();
    }
    this.clears++;
    countClearing();
    dropTasks(tasks);
  }

  private noteTurn(): void {
    const { core, address } = this.timeline;
    const target = core.turnTarget(address);
    const timer = target && core.firstTimer(address, target);
    if (timer) this.turnObject = this.closures.timers[2 * timer + 1] as object;
  }

  /** After a frame that has made calls. */
  forgetFrame(): void {
    this.turnObject = undefined;
    if (this.targets.objects.size !== 0) this.targets.collect();
  }
}
