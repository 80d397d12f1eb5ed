// Reads a save into a scheduler, and takes it out again if any of it is refused.

import {
  DESCRIPTION_DOUBLES,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_IS_HANDLE,
  TIMER_IS_HELD,
  TIMER_OWNER,
} from '../../assembly/protocol.ts';
import type { Scheduler } from '../api/scheduler.ts';
import { checkFunction } from '../arguments.ts';
import type { Handles } from '../bridge/handles.ts';
import type { Registry } from '../bridge/registry.ts';
import { tooManyTimers } from '../errors.ts';
import {
  type Batch,
  loadHandle,
  newGeneration,
  PausedHandles,
  Scope,
  Timer,
} from '../internals.ts';
import { readBatch } from './batch-rows.ts';
import { damaged, Reader } from './bytes.ts';
import { checkScheduler } from './check-scheduler.ts';
import { readClock, readScopeClock, SCOPE_CLOCK_BYTES } from './clock-rows.ts';
import { LaterScopes } from './later-scopes.ts';
import { type LoadedTarget, LoadedTargets } from './loaded-targets.ts';
import { readTimer, TIMER_ROW_BYTES } from './timer-rows.ts';
import { ValueReader } from './value-reader.ts';
import * as kinds from './values.ts';

interface LoadedTimer {
  id: number;
  /** 0 if it is no handle. */
  generation: number;
  /** Those of its scope, with which a handle moves. */
  handles: Handles;
  callback: number;
  value: number;
  number: number;
}

function checkEmpty(scheduler: Scheduler): void {
  checkScheduler('load', scheduler);
  const { size } = scheduler;
  if (size)
    throw new Error(
      `tickwork: load needs an empty scheduler, and this one has ${size} timers or updates`,
    );
}

/** Empty scopes and batches that the scheduler has go on from their own times. */
function replaceClock(reader: Reader, scheduler: Scheduler): void {
  const batches = Array.from(scheduler._frames.batches ?? [], ({ owner }) => owner as Batch);
  const running = batches.filter((batch) => !batch.isPaused());
  for (const batch of running) batch.pause();
  scheduler._handles.registry.clearAll(-Infinity);
  readClock(reader, scheduler);
  for (const batch of running) batch.resume();
}

class Loading {
  private readonly registry: Registry;
  private readonly values: ValueReader;
  private readonly targets: LoadedTargets;
  private readonly scopes: Scope[] = [];
  private batches: Batch[] = [];
  private timers: LoadedTimer[] = [];
  /** Each with the value of its object. */
  private updates: [target: number, value: number][] = [];

  constructor(
    private readonly scheduler: Scheduler,
    private readonly reader: Reader,
  ) {
    this.registry = scheduler._handles.registry;
    replaceClock(reader, scheduler);
    this.values = new ValueReader(reader);
    this.targets = new LoadedTargets(this.values, this.registry.targets);
  }

  run(resolve: (name: never) => unknown): unknown {
    const { scheduler, reader, values } = this;
    values.resolveNames(resolve);
    checkEmpty(scheduler);
    const record = values.index();
    this.batches = this.rows(4, 'batches', () =>
      scheduler.createBatch(values.callbackAt(values.index())),
    );
    this.targets.read(reader);
    this.rows(8 + SCOPE_CLOCK_BYTES, 'scopes', () => this.readScope());
    const rescoped = this.resetLaterScopes();
    this.updates = this.rows(20, 'updates', () => this.readUpdate());
    const described = new Float64Array(DESCRIPTION_DOUBLES);
    this.timers = this.rows(TIMER_ROW_BYTES + 16, 'timers', () => this.readTimer(described));
    const { core, address } = this.registry.timeline;
    // A new scope would take its target's flag, but this one must hold nothing that was running.
    for (const { id, isRunning } of rescoped) if (id && !isRunning) core.setPaused(address, id, 1);
    for (const batch of this.batches) readBatch(reader, batch._deliveries.timeline, scheduler.now);
    reader.checkEnd();
    values.complete((kind, row) => this.ownAt(kind, row));
    this.fillClosures();
    return values.at(record);
  }

  private rows<Row>(rowBytes: number, what: string, read: () => Row): Row[] {
    const rows: Row[] = [];
    for (let left = this.reader.count(rowBytes, what); left > 0; left--) rows.push(read());
    return rows;
  }

  /** Row 0 is the scheduler. */
  private clockAt(row: number): Scheduler | Scope {
    if (row > this.scopes.length) throw damaged(`it has no scope ${row}`);
    return row ? this.scopes[row - 1] : this.scheduler;
  }

  private idOf(clock: Scheduler | Scope): number {
    return clock._handles.clockId(clock);
  }

  private readScope(): void {
    const { timeline } = this.registry;
    const parent = this.clockAt(this.reader.word());
    const row = this.reader.word();
    const scope = row ? this.scopeOfTarget(row) : parent.scope();
    const id = this.idOf(scope);
    timeline.core.moveScope(timeline.address, id, this.idOf(parent));
    readScopeClock(this.reader, timeline, id);
    this.scopes.push(scope);
  }

  /** It goes through `scope`, so that a node knows of its own. */
  private scopeOfTarget(row: number): Scope {
    const { registry, scheduler } = this;
    const target = this.targets.rows[row - 1];
    if (!target || target.id) throw damaged(`target ${row} cannot have a scope`);
    const object = this.targets.objectOf(target);
    const scope = object
      ? scheduler.scope(object)
      : (registry.scopes.openById(
          Scope,
          scheduler._handles,
          0,
          this.targets.at(row).id,
          undefined,
        ) as Scope);
    this.targets.at(row);
    if (scope._handles.registry === registry) return scope;
    throw new Error(
      `tickwork: the target ${this.values.nameAt(target.value)} is a node that is not on this scheduler's stage`,
    );
  }

  /** Returns the targets that have a scope, though they had none when they were saved. */
  private resetLaterScopes(): LoadedTarget[] {
    const { scheduler, registry } = this;
    if (!registry.usedScopes) return [];
    const loaded = new Set(this.scopes.map((scope) => this.idOf(scope)));
    const later = new LaterScopes(registry.timeline, loaded);
    return this.targets.rows.filter((target) => {
      const object = this.targets.objectOf(target);
      const isInTree = !!object && scheduler._placeInTree(object);
      const id = target.id || this.targets.find(target);
      return id !== 0 && later.reset(id, isInTree);
    });
  }

  private readUpdate(): [number, number] {
    const { reader, values } = this;
    const { core, address } = this.registry.timeline;
    const target = this.targets.at(reader.word());
    const value = values.index();
    const isPaused = reader.below(2, "an update's flag");
    target.isRunning ||= !isPaused;
    core.scheduleUpdate(address, target.id, isPaused, reader.finite('a priority'));
    return [target.id, value];
  }

  private readTimer(described: Float64Array): LoadedTimer {
    const { reader, values } = this;
    const { timeline } = this.registry;
    const { core, address, isExact } = timeline;
    readTimer(reader, described, isExact);
    const timer = {
      id: 0,
      generation: 0,
      handles: this.scheduler._handles,
      callback: values.index(),
      value: reader.word(),
      number: reader.double(),
    };
    const owner = described[TIMER_OWNER];
    if (described[TIMER_FLAGS] & TIMER_IS_HANDLE) {
      timer.generation = described[TIMER_GENERATION] = newGeneration();
      const clock = this.clockAt(owner);
      timer.handles = clock._handles;
      timer.id = loadHandle(timeline, this.idOf(clock), described);
      return timer;
    }
    const target = this.targets.at(owner);
    const { id, isPaused } = target;
    target.isRunning ||= !isPaused;
    timer.id = core.schedule(address, id, 0, isPaused, Infinity, 0, 0);
    if (timer.id < 0) throw tooManyTimers();
    described[TIMER_FLAGS] =
      (described[TIMER_FLAGS] & ~TIMER_IS_HELD) | (isPaused && TIMER_IS_HELD);
    timeline.description.set(described);
    core.loadTimer(address, timer.id, +isExact);
    return timer;
  }

  /** Row 0 is one that had ended. */
  private ownAt(kind: number, row: number): unknown {
    const { scheduler } = this;
    const handles = scheduler._handles;
    if (kind === kinds.PAUSED_HANDLES) return new PausedHandles(handles, newGeneration());
    let own: unknown;
    if (kind === kinds.HANDLE) {
      const timer = this.timers[row - 1];
      if (row === 0 || timer?.generation)
        own = new Timer(timer?.handles ?? handles, timer?.id ?? 0, timer?.generation ?? 0);
    } else if (kind === kinds.SCOPE) {
      own = row ? this.scopes[row - 1] : this.endedScope();
    } else {
      own = row ? this.batches[row - 1] : scheduler.createBatch(() => {});
      if (row === 0) (own as Batch).dispose();
    }
    if (!own) throw damaged(`a value stands for row ${row}, which it does not have`);
    return own;
  }

  /** No scope has its generation, which a scheduler looks at once it has been restored. */
  private endedScope(): Scope {
    this.registry.wasRestored = true;
    return new Scope(this.scheduler._handles, 1, newGeneration());
  }

  private fillClosures(): void {
    const { values } = this;
    const { timers, exact, updaters } = this.registry.closures;
    for (const { id, generation, callback, value, number } of this.timers) {
      const slots = generation ? exact : timers;
      const isTimeout = generation && values.kindAt(value) === kinds.TIMEOUT;
      const runsTimeout = isTimeout && values.kindAt(callback) === kinds.TIMEOUT_CALLBACK;
      slots[2 * id] = runsTimeout ? values.at(callback) : values.callbackAt(callback);
      if (!generation) slots[2 * id + 1] = values.objectAt(value);
      else
        slots[2 * id + 1] = value === kinds.INLINE_NUMBER ? number : values.at(values.check(value));
    }
    for (const [target, value] of this.updates) {
      while (updaters.length < target) updaters.push(undefined);
      updaters[target] = values.objectAt(value);
    }
  }
}

/**
 * Puts a save into a scheduler that has nothing and has the same timing. `resolve` gives what each
 * name stands for. Returns the record that was kept, with new handles, scopes and batches.
 */
// biome-ignore lint/suspicious/noExplicitAny: only the caller knows what it kept
export function load<Kept = Record<string, any>>(
  scheduler: Scheduler,
  bytes: ArrayBufferView | ArrayBuffer,
  // biome-ignore lint/suspicious/noExplicitAny: only the caller knows what its names are
  resolve: (name: any) => unknown,
): Kept {
  checkEmpty(scheduler);
  checkFunction('resolve', resolve);
  const reader = new Reader(bytes);
  const before = scheduler.snapshot();
  try {
    return new Loading(scheduler, reader).run(resolve) as Kept;
  } catch (error) {
    scheduler.restore(before);
    throw error;
  }
}
