// What one node has scheduled: in a scheduler once it has one, and waiting for one before that.

import type { Scheduler } from '../api/scheduler.ts';
import { checkFunction, readDelay, readNumber, readRepeat } from '../arguments.ts';
import type { AnyCallback, TimerCallback, TimerState, Updatable, WaitOptions } from '../types.ts';
import { NodeWaits } from './node-waits.ts';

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

export class NodeTimers {
  scheduler: Scheduler | undefined = undefined;
  isPaused = true;
  private waiting: Map<unknown, TimerState> | undefined = undefined;
  private updatePriority: number | undefined = undefined;
  private waits: NodeWaits | undefined = undefined;

  constructor(private readonly node: Updatable & object) {}

  /** Moves everything to this scheduler, progress included, and pauses or resumes it. */
  runOn(scheduler: Scheduler, isPaused: boolean): void {
    const { node, scheduler: previous } = this;
    this.scheduler = scheduler;
    this.setPaused(isPaused);
    if (previous === scheduler) return;
    const timers = previous ? previous.getTimers(node) : this.waiting?.values();
    previous?.unscheduleAllForTarget(node);
    this.waiting = undefined;
    if (timers) for (const timer of timers) restoreTimer(scheduler, node, timer, isPaused);
    if (this.updatePriority !== undefined) this.scheduleUpdate(this.updatePriority);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.waits?.runOn(this.scheduler, isPaused);
    if (isPaused) this.scheduler?.pauseTarget(this.node);
    else this.scheduler?.resumeTarget(this.node);
  }

  schedule(callback: TimerCallback, interval?: number, repeat?: number, delay?: number): void {
    if (this.scheduler) {
      this.scheduler.schedule(callback, this.node, interval, repeat, delay, this.isPaused);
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
    this.updatePriority = checked;
  }

  unscheduleUpdate(): void {
    this.scheduler?.unscheduleUpdate(this.node);
    this.updatePriority = undefined;
  }

  wait(seconds: number, options: WaitOptions | undefined): Promise<void> {
    this.waits ??= new NodeWaits(this.scheduler, this.isPaused);
    return this.waits.add(seconds, options);
  }

  clear(): void {
    this.scheduler?.unscheduleAllForTarget(this.node);
    this.waits?.drop();
    this.waiting = this.updatePriority = this.waits = undefined;
  }

  /** Whatever is scheduled after this waits for the next `runOn`. */
  release(): void {
    this.clear();
    this.scheduler = undefined;
  }
}
