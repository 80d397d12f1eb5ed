// Keeps the core's records and their JavaScript halves in step.

import {
  DESCRIBED_DELAY,
  DESCRIBED_ELAPSED,
  DESCRIBED_INTERVAL,
  DESCRIBED_REPEAT,
  ENDED_TARGET,
  ENDED_TIMER,
  ENDED_TIMER_TARGET,
} from '../assembly/protocol.ts';
import { Closures } from './closures.ts';
import type { Timeline } from './core/timeline.ts';
import { TargetIndex } from './target-index.ts';
import type { TimerCallback, TimerState, Updatable } from './types.ts';

export const ANY_PRIORITY = -Infinity;

export class Registry {
  readonly targets: TargetIndex;
  readonly closures: Closures;
  /** The object of a target that keeps its place, with no timer, until its turn ends. */
  emptiedInOwnTurn: object | undefined;

  constructor(
    readonly timeline: Timeline,
    targetKey: (target: never) => unknown,
  ) {
    this.targets = new TargetIndex(timeline, targetKey);
    this.closures = new Closures(timeline);
  }

  /** 0 if it has nothing scheduled. */
  findTarget(self: unknown, key = this.targets.keyOf(self)): number {
    const { targets, closures, timeline } = this;
    if (closures.thisOf(closures.recent) === self) {
      const target = timeline.core.targetOf(timeline.handle, closures.recent);
      if (targets.keys[target] === key) return target;
    }
    return targets.find(key, self);
  }

  /** 0 if there is none. */
  findTimer(callback: unknown, self: unknown): number {
    const target = this.findTarget(self);
    return target && this.closures.find(target, callback);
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
    const { targets, closures } = this;
    const { core, handle } = this.timeline;
    const key = targets.keyOf(self);
    const target = this.findTarget(self, key);
    let timer = target && closures.find(target, callback);
    if (timer) {
      timer = core.reschedule(handle, timer, interval, repeat, delay);
      if (timer > 0) closures.setThis(timer, self);
    } else {
      timer = core.schedule(handle, target, targets.hash, isPaused, interval, repeat, delay);
      if (timer < 0) return timer;
      closures.add(timer, target, callback, self);
      if (!target) targets.add(core.targetOf(handle, timer), key);
    }
    return timer;
  }

  describeTimers(target: number): TimerState[] {
    const { core, engine, handle } = this.timeline;
    const timers: TimerState[] = [];
    for (
      let timer = core.firstTimer(handle, target);
      timer;
      timer = core.nextTimer(handle, timer)
    ) {
      core.describe(handle, timer);
      engine.words();
      const { doubles } = engine;
      timers.push({
        callback: this.closures.callbackOf(timer),
        interval: doubles[DESCRIBED_INTERVAL],
        repeat: doubles[DESCRIBED_REPEAT],
        delay: doubles[DESCRIBED_DELAY],
        elapsed: Number.isNaN(doubles[DESCRIBED_ELAPSED]) ? undefined : doubles[DESCRIBED_ELAPSED],
      });
    }
    return timers.reverse();
  }

  removeTimer(timer: number): void {
    if (this.timeline.core.unschedule(this.timeline.handle, timer)) {
      this.emptiedInOwnTurn = this.closures.thisOf(timer);
    }
    this.forgetEnded();
  }

  /** Returns the core's refusal, if it is negative. */
  addUpdate(updater: Updatable, priority: number, isPaused: number): number {
    const { targets } = this;
    const { core, handle } = this.timeline;
    const key = targets.keyOf(updater);
    const known = targets.find(key, updater);
    const target = core.scheduleUpdate(handle, known, targets.hash, isPaused, priority);
    if (target < 0) return target;
    if (!known) targets.add(target, key);
    this.closures.setUpdater(target, updater);
    return target;
  }

  removeUpdate(target: number, minPriority: number): void {
    if (!this.timeline.core.unscheduleUpdate(this.timeline.handle, target, minPriority)) return;
    this.closures.setUpdater(target, undefined);
    this.forgetEnded();
  }

  clearTarget(target: number): void {
    const { core, handle } = this.timeline;
    for (
      let timer = core.firstTimer(handle, target);
      timer;
      timer = core.firstTimer(handle, target)
    ) {
      this.removeTimer(timer);
    }
    this.removeUpdate(target, ANY_PRIORITY);
  }

  /** As in Cocos, a target that loses timers loses its update too, whatever its priority. */
  clearAll(minPriority: number): void {
    const { core, handle } = this.timeline;
    const { keys } = this.targets;
    for (let target = 1; target < keys.length; target++) {
      if (keys[target] === undefined) continue;
      if (core.hasPlace(handle, target)) this.clearTarget(target);
      else this.removeUpdate(target, minPriority);
    }
    this.closures.shrink();
    this.targets.shrinkIfEmpty();
  }

  /** Pauses all timers, and the updates of at least this priority. Returns their objects. */
  pauseAll(minPriority: number): object[] {
    const { core, handle } = this.timeline;
    const { closures } = this;
    const { keys } = this.targets;
    const reached: object[] = [];
    for (let target = 1; target < keys.length; target++) {
      if (keys[target] === undefined) continue;
      const hasUpdate = core.setPaused(handle, target, 1, minPriority);
      const timer = core.firstTimer(handle, target);
      if (timer) reached.push(closures.thisOf(timer));
      else if (core.hasPlace(handle, target)) reached.push(this.emptiedInOwnTurn as object);
      else if (hasUpdate) reached.push(closures.updaters[target] as object);
    }
    return reached;
  }

  /** Lets go of whatever the core has just ended. */
  forgetEnded(): void {
    const { engine, mailbox } = this.timeline;
    const words = engine.words();
    if (words[mailbox + ENDED_TIMER]) {
      this.closures.remove(words[mailbox + ENDED_TIMER], words[mailbox + ENDED_TIMER_TARGET]);
      words[mailbox + ENDED_TIMER] = 0;
    }
    if (words[mailbox + ENDED_TARGET]) {
      this.targets.remove(words[mailbox + ENDED_TARGET]);
      words[mailbox + ENDED_TARGET] = 0;
    }
  }
}
