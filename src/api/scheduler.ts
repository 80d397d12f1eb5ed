import { ENDLESS_CHAIN, FRAME_DONE, MAX_TIMERS, TARGET_PRIORITY } from '../../assembly/protocol.ts';
import {
  checkFunction,
  checkTarget,
  readDelay,
  readFinite,
  readNumber,
  readRepeat,
  readTime,
  swappedCallback,
} from '../arguments.ts';
import { BulkPause, PausedHandles } from '../bridge/bulk-pause.ts';
import { ErrorLog } from '../bridge/error-log.ts';
import { Frames } from '../bridge/frames.ts';
import { Handles, lastGeneration } from '../bridge/handles.ts';
import { listEveryTimer, listTimersOf } from '../bridge/listing.ts';
import { afterPromises } from '../bridge/promises.ts';
import { Registry } from '../bridge/registry.ts';
import { Runs } from '../bridge/runs.ts';
import { Timeline } from '../bridge/timeline.ts';
import { badValue, disposed, insideFrame, tooManyTimers } from '../errors.ts';
import { defaultTargetKey } from '../lookup/keys.ts';
import type { TargetIndex } from '../lookup/target-index.ts';
import type {
  AnyCallback,
  Backend,
  BatchHandler,
  ComponentLike,
  ListedTimer,
  SchedulerOptions,
  TimerCallback,
  TimerState,
  Updatable,
} from '../types.ts';
import { Batch } from './batch.ts';
import { Clock } from './clock.ts';
import { Scope } from './scope.ts';
import { checkRewindable, Snapshot } from './snapshot.ts';

export const PRIORITY_SYSTEM = -2147483648;
export const PRIORITY_NON_SYSTEM = -2147483647;
export const REPEAT_FOREVER: number = 1.7976931348623157e308;

const ANY_PRIORITY = -Infinity;

let lastGivenId = 0;
/** Another copy of this package counts its own ids. */
let idPrefix: string | undefined;

function createRegistry(options: SchedulerOptions): Registry {
  const { timing = 'cocos', startTime, onError, targetKey = defaultTargetKey } = options;
  if (timing !== 'cocos' && timing !== 'exact') {
    throw badValue(RangeError, 'timing', "'cocos' or 'exact'", timing);
  }
  if (onError != null) checkFunction('onError', onError);
  checkFunction('targetKey', targetKey);
  const now = readFinite('startTime', startTime ?? 0, true) + 0;
  const timeline = new Timeline(timing === 'exact', undefined, now);
  return new Registry(timeline, new ErrorLog(onError), targetKey);
}

function readUntil(until: unknown): number {
  return until === undefined ? Infinity : readTime('until', until);
}

/** Calls timers and per-frame updates as the Cocos scheduler does, or in exact time order. */
export class Scheduler extends Clock {
  static readonly PRIORITY_SYSTEM = PRIORITY_SYSTEM;
  static readonly PRIORITY_NON_SYSTEM = PRIORITY_NON_SYSTEM;
  static readonly REPEAT_FOREVER = REPEAT_FOREVER;
  static readonly MAX_TIMERS: number = MAX_TIMERS;

  /** Gives a `uuid` to a target that has no id. No target needs one. */
  static enableForTarget(target: object): void {
    checkTarget(target);
    if (defaultTargetKey(target) !== target) return;
    idPrefix ??= `Scheduler.${Math.random().toString(36).slice(2)}.`;
    Reflect.set(target, 'uuid', `${idPrefix}${++lastGivenId}`);
  }

  readonly timing: 'cocos' | 'exact';
  /** The build of the core that this scheduler runs on. */
  readonly backend: Backend;
  private readonly _timeline: Timeline;
  private readonly _registry: Registry;
  /** @internal */
  readonly _targets: TargetIndex;
  /** @internal */
  readonly _errors: ErrorLog;
  /** @internal */
  readonly _frames: Frames;
  private _usedRuns: Runs | undefined = undefined;
  private _bulkPause: BulkPause | undefined = undefined;
  private _timeScale = 1;
  /** The time at which it was disposed. */
  private _finalTime: number | undefined = undefined;

  constructor(options?: SchedulerOptions) {
    super(new Handles(createRegistry(options ?? {})), 0, 0);
    this.timing = options?.timing ?? 'cocos';
    this._registry = this._handles.registry;
    this._registry.scheduler = this;
    this._timeline = this._registry.timeline;
    this._targets = this._registry.targets;
    this._errors = this._registry.errors;
    this._frames = new Frames(this._registry);
    this.backend = this._timeline.instance.backend;
  }

  /** Scaled time so far. In a callback that keeps exact time, the time at which it was due. */
  get now(): number {
    return this._finalTime ?? this._timeline.core.now(this._timeline.address);
  }

  /** The number of timers and per-frame updates, those of its batches included. */
  get size(): number {
    let size = this._timeline.core.size(this._timeline.address);
    this._forEachBatch((batch) => {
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
    const isSwapped = typeof first !== 'function';
    const callback = isSwapped ? swappedCallback(first, second) : first;
    // biome-ignore lint/complexity/noArguments: Cocos tells its short form by the count
    if ((typeof repeat === 'boolean' || repeat === null) && arguments.length < 6) {
      paused = repeat;
      repeat = delay = undefined;
    }
    if (this._finalTime !== undefined) throw disposed('scheduler');
    const outcome = this._registry.addTimer(
      callback as TimerCallback,
      (isSwapped ? first : second) as object,
      readNumber('interval', interval),
      readRepeat(repeat),
      readDelay(delay),
      paused ? 1 : 0,
    );
    if (outcome >= 0) return;
    if (outcome !== ENDLESS_CHAIN) throw tooManyTimers();
    this._errors.reportRunaway();
  }

  unschedule(callback: AnyCallback | null | undefined, target: object | null | undefined): void {
    if (!callback || !target) return;
    if (typeof callback === 'function') this._registry.removeTimer(callback, target);
    else this._registry.removeTimer(swappedCallback(callback, target), callback);
  }

  isScheduled(callback: AnyCallback, target: object): boolean {
    return this._findTimer(callback, target) !== 0;
  }

  /** Scaled seconds that the timer still has to wait, or `undefined` if there is none. */
  getRemaining(callback: AnyCallback, target: object): number | undefined {
    const timer = this._findTimer(callback, target);
    return timer ? this._timeline.core.remaining(this._timeline.address, timer) : undefined;
  }

  /** The target's timers, in the order of scheduling. */
  getTimers<Target extends object>(target: Target): TimerState<Target>[];
  /** Every timer but those of batches, handles included. It is for finding a leak. */
  getTimers(): ListedTimer[];
  getTimers(...given: [target?: object]): TimerState[] {
    if (!given.length) return listEveryTimer(this._registry);
    const id = this._targets.find(given[0]);
    return id ? listTimersOf(this._registry, id) : [];
  }

  /** Sets how long a timer has waited for its next call, and starts it if it had not started. */
  setElapsed(callback: AnyCallback, target: object, elapsed: number): void {
    const seconds = readFinite('elapsed', elapsed, true);
    const timer = this._findTimer(callback, target);
    if (timer && this._timeline.core.setElapsed(this._timeline.address, timer, seconds)) {
      this._errors.reportRunaway();
    }
  }

  /** Calls `target.update(dt)` on every frame, lowest priority first. */
  scheduleUpdate<Target extends Required<Updatable>>(
    target: Target,
    priority?: number,
    paused?: boolean,
  ): void;
  scheduleUpdate(target: Updatable | ComponentLike, priority?: number, paused?: boolean): void;
  scheduleUpdate(target: object, priority?: number, paused?: boolean): void {
    if (this._finalTime !== undefined) throw disposed('scheduler');
    this._registry.addUpdate(target, readNumber('priority', priority), paused ? 1 : 0);
  }

  unscheduleUpdate(target: object | null | undefined): void {
    if (target) this._registry.removeUpdate(target);
  }

  /** That of the target's update, or `undefined` if it has none. */
  getPriority(target: object): number | undefined {
    const id = this._targets.find(target);
    if (!this._registry.closures.updaters[id]) return undefined;
    this._timeline.core.describeTarget(this._timeline.address, id);
    return this._timeline.description[TARGET_PRIORITY];
  }

  /** Removes the target's timers and its update. */
  unscheduleAllForTarget(target: object | null | undefined): void {
    if (target) this._registry.clearTarget(target);
  }

  unscheduleAll(): void {
    this.unscheduleAllWithMinPriority(ANY_PRIORITY);
  }

  /** Drops every timer, the updates of their targets, and the others at or above this priority. */
  unscheduleAllWithMinPriority(minPriority: number): void {
    const priority = readNumber('minPriority', minPriority);
    this._forEachBatch((batch) => batch.unscheduleAll());
    this._registry.clearAll(priority);
  }

  pauseTarget(target: object): void {
    const id = this._targets.find(target);
    if (id !== 0) this._timeline.core.setPaused(this._timeline.address, id, 1);
  }

  resumeTarget(target: object): void {
    const id = this._targets.find(target);
    if (id !== 0) this._timeline.core.setPaused(this._timeline.address, id, 0);
  }

  isTargetPaused(target: object): boolean {
    const id = this._targets.find(target);
    return id !== 0 && this._timeline.core.isPaused(this._timeline.address, id) !== 0;
  }

  /** Returns the targets and batches that it reached, and a token for the handles. */
  pauseAllTargets(): object[] {
    return this.pauseAllTargetsWithMinPriority(ANY_PRIORITY);
  }

  /** Pauses every timer, and the updates at or above this priority. */
  pauseAllTargetsWithMinPriority(minPriority: number): object[] {
    this._bulkPause ??= new BulkPause(this._registry);
    const reached = this._bulkPause.pause(readNumber('minPriority', minPriority));
    this._forEachBatch((batch) => {
      batch.pause();
      reached.push(batch);
    });
    const generation = lastGeneration;
    if (this._timeline.core.setHandlesPaused(this._timeline.address, 1, generation)) {
      reached.push(new PausedHandles(this._handles, generation));
    }
    return reached;
  }

  /** Undoes `pauseAllTargets`, given what that returned. */
  resumeTargets(targets: Iterable<object> | null | undefined): void {
    if (targets == null) return;
    if (!targets[Symbol.iterator]) throw badValue(TypeError, 'targets', 'an array', targets);
    const all: object[] = Array.isArray(targets) ? targets : Array.from(targets);
    const { core, address } = this._timeline;
    this._bulkPause ??= new BulkPause(this._registry);
    for (const target of this._bulkPause.resumeKnown(all)) {
      if (target instanceof PausedHandles) {
        if (target.handles === this._handles) core.setHandlesPaused(address, 0, target.generation);
        continue;
      }
      if (this._frames.batches?.has((target as Batch)._deliveries)) (target as Batch).resume();
      this.resumeTarget(target);
      const former = this._bulkPause.formerId(target);
      if (former) core.setPaused(address, former, 0);
    }
  }

  setTimeScale(timeScale: number): void {
    this._timeScale = readFinite('timeScale', timeScale, this.timing === 'cocos');
    this._timeline.core.setTimeScale(this._timeline.address, this._timeScale);
  }

  getTimeScale(): number {
    return this._timeScale;
  }

  /** Runs one frame. */
  update(dt: number): void {
    const isOrdinary = typeof dt === 'number' && dt >= 0 && dt < Infinity;
    const seconds = isOrdinary ? dt : readFinite('dt', dt, this.timing === 'cocos');
    if (this._timeline.isInFrame) throw insideFrame('update');
    const step = this._timeline.core.beginFrame(this._timeline.address, seconds);
    if (step !== FRAME_DONE || this._frames.batches !== undefined)
      this._frames.finish(step, seconds);
  }

  /** A frame in which the code after an `await` of a wait runs at its due time, before any later call. */
  updateAsync(dt: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const seconds = readFinite('dt', dt, this.timing === 'cocos');
      if (this._timeline.isInFrame) throw insideFrame('updateAsync');
      // Code that is already on its way to a wait gets there first.
      this._timeline.isInFrame = true;
      afterPromises(() => {
        this._timeline.isInFrame = false;
        try {
          resolve(this._updateSuspending(seconds));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** Goes from call to call, up to and including the time `until`, or until no call is left. */
  run(until?: number): void {
    this._runs.run(readUntil(until));
  }

  /** A run in which the code after an `await` runs at its due time, before any later call. */
  runAsync(until?: number): Promise<void> {
    return new Promise((resolve) => resolve(this._runs.runAsync(readUntil(until))));
  }

  /** Makes the next call of a run, and says whether there was one. */
  step(): boolean {
    return this._runs.step();
  }

  /** Ends any run after the call in progress. `now` stays there, and the next run goes on from it. */
  stop(): void {
    this._usedRuns?.stop();
  }

  /** The `dt` after which `update` will next have a call to make, or `Infinity` if none is coming. */
  nextDueIn(): number {
    const { core, address } = this._timeline;
    let soonest = Infinity;
    this._frames.batches?.forEach(({ timeline }) => {
      soonest = Math.min(soonest, core.batchDueIn(timeline.address));
    });
    return address ? core.nextDueIn(address, soonest) : Infinity;
  }

  /** Its timers, updates, scopes, batches and time as they are now. It can be restored any number of times. */
  snapshot(): Snapshot {
    checkRewindable('snapshot', this);
    return new Snapshot(this);
  }

  /** Goes back to a snapshot, after which the same updates make the same calls. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot) || snapshot._scheduler !== this) {
      throw badValue(TypeError, 'snapshot', 'one that this scheduler took', snapshot);
    }
    checkRewindable('restore', this);
    snapshot._restore();
  }

  /** A new scope. With a target, that target's scope, wherever it is. */
  scope(target?: object): Scope {
    if (target !== undefined) return this._scopeOf(target, 0);
    return this._registry.scopes.open(Scope, this._handles, 0, undefined) as Scope;
  }

  hasScope(target: object): boolean {
    const id = this._targets.find(target);
    return id !== 0 && this._timeline.core.scopeOfTarget(this._timeline.address, id) !== 0;
  }

  /** Timers for plain integers. `handler` is given those that are due, many at a time. */
  createBatch(handler: BatchHandler): Batch {
    checkFunction('handler', handler);
    if (this._finalTime !== undefined) throw disposed('scheduler');
    this._frames.batches ??= new Set();
    return new Batch(this._timeline, handler, this._frames.batches);
  }

  enableForTarget(target: object): void {
    Scheduler.enableForTarget(target);
  }

  /** Drops everything and frees the memory. After it, scheduling throws and `update` does nothing. */
  dispose(): void {
    this._finalTime = this.now;
    this._registry.isClosed = true;
    this._forEachBatch((batch) => batch.dispose());
    try {
      this.unscheduleAll();
    } finally {
      if (!this._timeline.isInFrame) this._timeline.destroy();
    }
  }

  /** @internal Gives a promise only if a wait ends in the frame. */
  _updateSuspending(dt: number): Promise<void> | undefined {
    return this._frames.updateSuspending(dt);
  }

  /** @internal */
  _scopeOf(target: object, parent: number): Scope {
    checkTarget(target);
    return this._registry.scopes.open(Scope, this._handles, parent, target) as Scope;
  }

  /** @internal A layer that has the target in a tree puts its scope where that says, and returns true. */
  _placeInTree(_target: object): boolean {
    return false;
  }

  private _findTimer(first: unknown, second: unknown): number {
    if (typeof first === 'function') return this._registry.findTimer(first, second);
    return this._registry.findTimer(swappedCallback(first, second), first);
  }

  private _forEachBatch(action: (batch: Batch) => void): void {
    this._frames.batches?.forEach(({ owner }) => {
      action(owner as Batch);
    });
  }

  private get _runs(): Runs {
    this._usedRuns ??= new Runs(this._registry, this._frames);
    return this._usedRuns;
  }
}
