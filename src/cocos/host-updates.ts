// Per-frame updates as the engines read them.
//
// An update with no priority goes last when it is added, and no comparison of priorities ever
// reaches it, so it outlives `unscheduleAll`. The engines' own accelerometer is one.

import type { Scheduler } from '../api/scheduler.ts';
import { type Host, SHARED_KEY } from './hosts.ts';

interface OddUpdate {
  target: object;
  priority: number;
  isUnranked: boolean;
  paused: boolean;
}

export class HostUpdates {
  /** By target key: the updates that have no priority, and the one that has the shared key. */
  private readonly odd = new Map<unknown, OddUpdate>();
  /** Whether there may be any. */
  hasOdd = false;
  private highestPriority = Number.MIN_VALUE;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly host: Host,
  ) {}

  schedule(target: object, given: unknown, paused: boolean): void {
    // Only the number 0 is in the middle band. `null` and '0' come just after it.
    let priority = given === 0 ? 0 : Number(given) === 0 ? Number.MIN_VALUE : Number(given);
    const isUnranked = Number.isNaN(priority);
    const key = this.keyOf(target);
    const known = this.hasOdd && this.hasUpdate(target) ? this.odd.get(key) : undefined;
    if (isUnranked) priority = known?.isUnranked ? known.priority : this.highestPriority;
    else this.highestPriority = Math.max(this.highestPriority, priority);
    // Of several objects under one key, the engine keeps updating the first.
    if (known?.priority === priority) target = known.target;
    this.scheduler.scheduleUpdate(target, priority, paused);
    if (isUnranked || key === SHARED_KEY)
      this.odd.set(key, { target, priority, isUnranked, paused });
    else if (this.hasOdd) this.odd.delete(key);
    this.hasOdd = this.odd.size > 0;
  }

  /** Follows the engine's removal of the target's update, so that the target can be collected. */
  forget(target: object): void {
    if (this.odd.size) this.odd.delete(this.keyOf(target));
  }

  /** Follows `pauseTarget` and `resumeTarget`. */
  notePaused(target: object, paused: boolean): void {
    const known = this.odd.size && this.odd.get(this.keyOf(target));
    if (known) known.paused = paused;
  }

  /** The program may have changed these updates through the `Scheduler` itself. */
  private catchUp(): void {
    const { scheduler } = this;
    this.odd.forEach((update, key) => {
      const { target } = update;
      // Under an id that has changed, restoring it would add a second update.
      if (this.keyOf(target) !== key || !this.hasUpdate(target)) this.odd.delete(key);
      else if (!this.hasTimers(target)) update.paused = scheduler.isTargetPaused(target);
    });
  }

  unscheduleAll(minPriority: number): void {
    this.catchUp();
    this.odd.forEach(({ target, priority, isUnranked }, key) => {
      if (this.hasTimers(target) || (!isUnranked && priority >= minPriority)) this.odd.delete(key);
    });
    this.scheduler.unscheduleAllWithMinPriority(minPriority);
    this.restoreUnranked();
  }

  pauseAll(minPriority: number): object[] {
    this.catchUp();
    const reached = this.scheduler.pauseAllTargetsWithMinPriority(minPriority);
    if (!this.odd.size) return reached;
    this.restoreUnranked();
    // The last one fills each gap, so that the rest stay where `resumeTargets` looks for them.
    for (let index = reached.length - 1; index >= 0; index--) {
      const target = reached[index];
      const known = this.odd.get(this.keyOf(target));
      if (known?.target !== target || !known.isUnranked || this.hasTimers(target)) continue;
      reached[index] = reached[reached.length - 1];
      reached.pop();
    }
    return reached;
  }

  private restoreUnranked(): void {
    this.odd.forEach(({ target, priority, isUnranked, paused }) => {
      if (isUnranked) this.scheduler.scheduleUpdate(target, priority, paused);
    });
  }

  private hasUpdate(target: object): boolean {
    return this.scheduler.getPriority(target) !== undefined;
  }

  private hasTimers(target: object): boolean {
    return this.scheduler.getTimers(target).length > 0;
  }

  private keyOf(target: object): unknown {
    return this.host.targetKey(target) ?? target;
  }
}
