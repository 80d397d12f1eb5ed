import { ENDLESS_CHAIN, MAX_TIMERS } from '../assembly/protocol.ts';
import {
  checkFunction,
  checkTarget,
  readDelay,
  readFinite,
  readNumber,
  readRepeat,
} from './arguments.ts';
import { Batch } from './batch.ts';
import { Timeline } from './core/timeline.ts';
import { Dispatcher } from './dispatcher.ts';
import { badValue, disposed, endlessChain, tooManyTimers } from './errors.ts';
import { ANY_PRIORITY, Registry } from './registry.ts';
import { defaultTargetKey } from './target-index.ts';
import type {
  AnyCallback,
  Backend,
  BatchHandler,
  SchedulerOptions,
  TimerCallback,
  TimerState,
  WaitOptions,
} from './types.ts';
import { waitFor } from './wait.ts';

export const PRIORITY_SYSTEM = -2147483648;
export const PRIORITY_NON_SYSTEM = -2147483647;
export const REPEAT_FOREVER: number = 1.7976931348623157e308;

let lastGivenId = 0;

/** Calls timers and per-frame updates as the Cocos scheduler does, or in exact time order. */
export class Scheduler {
  static readonly PRIORITY_SYSTEM = PRIORITY_SYSTEM;
  static readonly PRIORITY_NON_SYSTEM = PRIORITY_NON_SYSTEM;
  static readonly REPEAT_FOREVER = REPEAT_FOREVER;
  static readonly MAX_TIMERS: number = MAX_TIMERS;

  /** Gives a `uuid` to a target that has no id. No target needs one. */
  static enableForTarget(target: object): void {
    checkTarget(target);
    if (defaultTargetKey(target) === target)
      Reflect.set(target, 'uuid', `Scheduler.${++lastGivenId}`);
  }

  readonly timing: 'cocos' | 'exact';
  private readonly timeline: Timeline;
  private readonly registry: Registry;
  private readonly dispatcher: Dispatcher;
  private batches: Set<Batch> | undefined;
  private timeScale = 1;
  /** Only to refuse a frame that would overflow the clock. */
  private totalTime = 0;
  private isUpdating = false;
  /** The time at which it was disposed. */
  private finalTime: number | undefined;

  constructor(options?: SchedulerOptions) {
    const { timing = 'cocos', onError, targetKey = defaultTargetKey } = options ?? {};
    if (timing !== 'cocos' && timing !== 'exact') {
      throw badValue(RangeError, 'timing', "'cocos' or 'exact'", timing);
    }
    if (onError != null) checkFunction('onError', onError);
    checkFunction('targetKey', targetKey);
    const isExact = timing === 'exact';
    this.timing = timing;
    this.timeline = new Timeline(this, isExact);
    this.registry = new Registry(this.timeline, targetKey);
    this.dispatcher = new Dispatcher(this.registry, isExact, onError);
  }

  /** The build of the core that this scheduler runs on. */
  get backend(): Backend {
    return this.timeline.engine.backend;
  }

  /** Scaled time so far. In a callback under exact timing, the time at which it was due. */
  get now(): number {
    return this.finalTime ?? this.timeline.core.now(this.timeline.handle);
  }

  /** The number of timers and per-frame updates, those of its batches included. */
  get size(): number {
    const { core, handle } = this.timeline;
    let size = handle && core.size(handle);
    this.batches?.forEach((batch) => {
      size += batch.size;
    });
    return size;
  }

  /**
   * Calls `callback` on `target` every `interval` seconds, `repeat + 1` times, the first after
   * `delay` if there is one. Scheduling the same pair again changes only the interval.
   */
  schedule<Target extends object>(
    callback: TimerCallback<Target>,
    target: Target,
    interval?: number,
    repeat?: number,
    delay?: number,
    paused?: boolean,
  ): void;
  schedule<Target extends object>(
    callback: TimerCallback<Target>,
    target: Target,
    interval: number,
    paused: boolean,
  ): void;
  schedule<Target extends object>(
    target: Target,
    callback: TimerCallback<Target>,
    interval?: number,
    repeat?: number,
    delay?: number,
    paused?: boolean,
  ): void;
  schedule(
    first: unknown,
    second: unknown,
    interval?: unknown,
    repeat?: unknown,
    delay?: unknown,
    paused?: unknown,
  ): void {
    const isSwapped = typeof first !== 'function' && typeof second === 'function';
    const callback = isSwapped ? second : first;
    checkFunction('callback', callback);
    // biome-ignore lint/complexity/noArguments: Cocos tells its short form by the count
    if ((typeof repeat === 'boolean' || repeat === null) && arguments.length < 6) {
      paused = repeat;
      repeat = delay = undefined;
    }
    this.checkNotDisposed();
    let outcome: number;
    try {
      outcome = this.registry.addTimer(
        callback as TimerCallback,
        (isSwapped ? first : second) as object,
        readNumber('interval', interval),
        readRepeat(repeat),
        readDelay(delay),
        paused ? 1 : 0,
      );
    } catch (error) {
      throw this.timeline.engine.explain(error);
    }
    if (outcome === ENDLESS_CHAIN) this.dispatcher.reportRunaway(endlessChain);
    else if (outcome < 0) throw tooManyTimers();
  }

  unschedule(callback: AnyCallback | null | undefined, target: object | null | undefined): void {
    const timer = callback && target && this.findTimer(callback, target);
    if (timer) this.registry.removeTimer(timer);
  }

  isScheduled(callback: AnyCallback, target: object): boolean {
    return this.findTimer(callback, target) !== 0;
  }

  /** Scaled seconds that the timer still has to wait, or `undefined` if there is none. */
  getRemaining(callback: AnyCallback, target: object): number | undefined {
    const timer = this.findTimer(callback, target);
    return timer ? this.timeline.core.remaining(this.timeline.handle, timer) : undefined;
  }

  /** The target's timers, in the order of scheduling. */
  getTimers(target: object): TimerState[] {
    const id = this.registry.findTarget(target);
    return id ? this.registry.describeTimers(id) : [];
  }

  /** Sets how long a timer has waited for its next call, and starts it if it had not started. */
  setElapsed(callback: AnyCallback, target: object, elapsed: number): void {
    const seconds = readFinite('elapsed', elapsed, true);
    const timer = this.findTimer(callback, target);
    if (timer && this.timeline.core.setProgress(this.timeline.handle, timer, seconds)) {
      this.dispatcher.reportRunaway(endlessChain);
    }
  }

  /** Calls `target.update(dt)` on every frame, lowest priority first. */
  scheduleUpdate(target: object, priority?: number, paused?: boolean): void {
    this.checkNotDisposed();
    try {
      const outcome = this.registry.addUpdate(
        target,
        readNumber('priority', priority),
        paused ? 1 : 0,
      );
      if (outcome < 0) throw tooManyTimers();
    } catch (error) {
      throw this.timeline.engine.explain(error);
    }
  }

  unscheduleUpdate(target: object | null | undefined): void {
    const id = target && this.registry.findTarget(target);
    if (id) this.registry.removeUpdate(id, ANY_PRIORITY);
  }

  /** Removes the target's timers and its update. */
  unscheduleAllForTarget(target: object | null | undefined): void {
    const id = target && this.registry.findTarget(target);
    if (id) this.registry.clearTarget(id);
  }

  unscheduleAll(): void {
    this.unscheduleAllWithMinPriority(ANY_PRIORITY);
  }

  /** Clears every target that has a timer, and the other updates at or above this priority. */
  unscheduleAllWithMinPriority(minPriority: number): void {
    this.registry.clearAll(readNumber('minPriority', minPriority));
    this.batches?.forEach((batch) => {
      batch.unscheduleAll();
    });
  }

  pauseTarget(target: object): void {
    this.setPaused(target, 1);
  }

  resumeTarget(target: object): void {
    this.setPaused(target, 0);
  }

  isTargetPaused(target: object): boolean {
    const id = this.registry.findTarget(target);
    return id !== 0 && this.timeline.core.isPaused(this.timeline.handle, id) !== 0;
  }

  /** Returns the targets and batches that it reached, for `resumeTargets`. */
  pauseAllTargets(): object[] {
    return this.pauseAllTargetsWithMinPriority(ANY_PRIORITY);
  }

  /** Pauses every timer, and the updates at or above this priority. */
  pauseAllTargetsWithMinPriority(minPriority: number): object[] {
    const reached = this.registry.pauseAll(readNumber('minPriority', minPriority));
    this.batches?.forEach((batch) => {
      batch.pause();
      reached.push(batch);
    });
    return reached;
  }

  resumeTargets(targets: Iterable<object> | null | undefined): void {
    if (targets == null) return;
    if (!targets[Symbol.iterator]) throw badValue(TypeError, 'targets', 'an array', targets);
    const all = Array.from(targets);
    all.forEach(checkTarget);
    for (const target of all) {
      this.resumeTarget(target);
      if (this.batches?.has(target as Batch)) (target as Batch).resume();
    }
  }

  setTimeScale(timeScale: number): void {
    this.timeScale = readFinite('timeScale', timeScale, this.timing === 'cocos');
  }

  getTimeScale(): number {
    return this.timeScale;
  }

  /** Runs one frame: the per-frame updates, then the timers, then the batches. */
  update(dt: number): void {
    const scaled = readFinite('dt', dt, this.timing === 'cocos') * this.timeScale;
    const total = this.totalTime + scaled;
    if (!Number.isFinite(total))
      throw badValue(RangeError, 'the sum of dt times timeScale', 'finite', total);
    if (this.isUpdating) throw new Error('tickwork: update was called from inside its own frame');
    if (this.finalTime !== undefined) return;
    this.isUpdating = true;
    this.totalTime = total;
    try {
      this.dispatcher.runFrame(scaled);
      if (this.batches) this.runBatches(this.batches);
    } catch (error) {
      throw this.timeline.engine.explain(error);
    } finally {
      this.isUpdating = false;
    }
    if (this.finalTime !== undefined) this.timeline.destroy();
    this.dispatcher.throwReported();
  }

  /** The `dt` after which `update` will next have a call to make, or `Infinity` if none is coming. */
  nextDueIn(): number {
    const { core, handle } = this.timeline;
    let soonest = handle ? core.nextDueIn(handle) : Infinity;
    this.batches?.forEach((batch) => {
      soonest = Math.min(soonest, batch.nextDueIn());
    });
    return soonest && soonest / Math.max(this.timeScale, 0);
  }

  /** Resolves after `seconds` of game time. It never settles if its timer is dropped. */
  wait(seconds: number, options?: WaitOptions): Promise<void> {
    return waitFor(
      options?.signal,
      (done) => this.schedule(done, done, 0, 0, readNumber('seconds', seconds)),
      (done) => this.unschedule(done, done),
    );
  }

  /** Timers for plain integers. `handler` is called once in each update in which any are due. */
  createBatch(handler: BatchHandler): Batch {
    checkFunction('handler', handler);
    this.checkNotDisposed();
    this.batches ??= new Set();
    const batch: Batch = new Batch(this.timeline, this.timing === 'exact', handler, () =>
      this.batches?.delete(batch),
    );
    this.batches.add(batch);
    return batch;
  }

  enableForTarget(target: object): void {
    Scheduler.enableForTarget(target);
  }

  /** Drops everything and frees the memory. After it, scheduling throws and `update` does nothing. */
  dispose(): void {
    this.finalTime = this.now;
    this.batches?.forEach((batch) => {
      batch.dispose();
    });
    this.unscheduleAll();
    if (!this.isUpdating) this.timeline.destroy();
  }

  private findTimer(first: unknown, second: unknown): number {
    if (typeof first === 'function') return this.registry.findTimer(first, second);
    checkFunction('callback', typeof second === 'function' ? second : first);
    return this.registry.findTimer(second, first);
  }

  private setPaused(target: object, isPaused: number): void {
    const id = this.registry.findTarget(target);
    if (id) this.timeline.core.setPaused(this.timeline.handle, id, isPaused, ANY_PRIORITY);
  }

  private runBatches(batches: Set<Batch>): void {
    const report = (error: unknown): void => this.dispatcher.report(error);
    // A copy, or handlers that make batches could keep the frame going for ever.
    for (const batch of [...batches]) batch.run(report);
  }

  private checkNotDisposed(): void {
    if (this.finalTime !== undefined) throw disposed('scheduler');
  }
}
