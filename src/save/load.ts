// Reads a save into a scheduler, and takes it out again if any of it is refused.

import {
  DESCRIPTION_DOUBLES,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_IS_HANDLE,
  TIMER_IS_HELD,
  TIMER_OWNER,
} from '../../assembly/protocol.ts';
import { Scheduler } from '../api/scheduler.ts';
import { checkFunction } from '../arguments.ts';
import type { Reference } from '../bridge/handles.ts';
import type { Registry } from '../bridge/registry.ts';
import { badValue, tooManyTimers } from '../errors.ts';
import {
  type Batch,
  checkRewindable,
  loadHandle,
  newGeneration,
  Scope,
  Timer,
} from '../internals.ts';
import { readBatch } from './batch-rows.ts';
import { damaged, Reader } from './bytes.ts';
import { readClock, readScopeClock, SCOPE_CLOCK_BYTES } from './clock-rows.ts';
import { readTimer, TIMER_ROW_BYTES } from './timer-rows.ts';
import { ValueReader } from './value-reader.ts';
import * as kinds from './values.ts';

interface LoadedTarget {
  /** 0 until it is given something, as an idle id may be collected. */
  id: number;
  value: number;
  isPaused: number;
}

interface LoadedTimer {
  id: number;
  /** 0 if it is no handle. */
  generation: number;
  callback: number;
  value: number;
  number: number;
}

function checkEmpty(scheduler: Scheduler): void {
  checkRewindable('load', scheduler);
  const { timeline, usedScopes } = scheduler._handles.registry;
  usedScopes?.releaseCollected();
  let has = scheduler.size ? 'timers or updates' : '';
  if (scheduler._frames.batches?.size) has ||= 'batches';
  if (timeline.core.listScopes(timeline.address)) has ||= 'scopes';
  if (has) throw new Error(`tickwork: load needs an empty scheduler, and this one has ${has}`);
}

class Loading {
  private readonly registry: Registry;
  private readonly values: ValueReader;
  private targets: LoadedTarget[] = [];
  private readonly scopes: Reference[] = [];
  private batches: Batch[] = [];
  private timers: LoadedTimer[] = [];
  /** Each with the value of its object. */
  private updates: [target: number, value: number][] = [];

  constructor(
    private readonly scheduler: Scheduler,
    private readonly reader: Reader,
  ) {
    this.registry = scheduler._handles.registry;
    readClock(reader, scheduler);
    this.values = new ValueReader(reader);
  }

  run(resolve: (name: never) => unknown): unknown {
    const { scheduler, reader, values } = this;
    values.resolveNames(resolve);
    checkEmpty(scheduler);
    // Targets that have nothing left still have ids.
    this.registry.clearAll(-Infinity);
    const record = values.index();
    this.batches = this.rows(4, 'batches', () =>
      scheduler.createBatch(values.callbackAt(values.index())),
    );
    this.targets = this.rows(8, 'targets', () => ({
      id: 0,
      value: values.index(),
      isPaused: reader.below(2, "a target's flag"),
    }));
    this.rows(8 + SCOPE_CLOCK_BYTES, 'scopes', () => this.readScope());
    this.updates = this.rows(20, 'updates', () => this.readUpdate());
    const described = new Float64Array(DESCRIPTION_DOUBLES);
    this.timers = this.rows(TIMER_ROW_BYTES + 16, 'timers', () => this.readTimer(described));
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

  private objectOf({ value }: LoadedTarget): object | undefined {
    return this.values.kindAt(value) === kinds.NAMED ? this.values.objectAt(value) : undefined;
  }

  private targetAt(row: number): LoadedTarget {
    const target = this.targets[row - 1];
    if (!target) throw damaged(`it has no target ${row}`);
    if (target.id) return target;
    const { targets } = this.registry;
    const object = this.objectOf(target);
    const key = this.values.at(target.value);
    if (object) target.id = targets.find(object) ? 0 : targets.add(object);
    else
      target.id = targets.addUnlessKnown(
        typeof key === 'string' || typeof key === 'number' ? key : {},
      );
    if (target.id) return target;
    throw new Error(
      `tickwork: the target ${this.values.nameAt(target.value)} has the key of another`,
    );
  }

  private scopeIdAt(row: number): number {
    if (row > this.scopes.length) throw damaged(`it has no scope ${row}`);
    return row && this.scopes[row - 1]._id;
  }

  private readScope(): void {
    const { reader, registry } = this;
    const { timeline } = registry;
    const parent = this.scopeIdAt(reader.word());
    const row = reader.word();
    const target = row ? this.targetAt(row) : undefined;
    const id = target?.id ?? 0;
    if (id && timeline.core.scopeOfTarget(timeline.address, id))
      throw damaged('a target has two scopes');
    if (id) registry.targets.weaken(id);
    const scope = registry.scopes.openById(
      Scope,
      this.scheduler._handles,
      parent,
      id,
      target && this.objectOf(target),
    );
    readScopeClock(reader, timeline, scope._id);
    this.scopes.push(scope);
  }

  private readUpdate(): [number, number] {
    const { reader, values } = this;
    const { core, address } = this.registry.timeline;
    const { id } = this.targetAt(reader.word());
    const value = values.index();
    const isPaused = reader.below(2, "an update's flag");
    core.scheduleUpdate(address, id, isPaused, reader.finite('a priority'));
    return [id, value];
  }

  private readTimer(described: Float64Array): LoadedTimer {
    const { reader, values } = this;
    const { timeline } = this.registry;
    const { core, address, isExact } = timeline;
    readTimer(reader, described, isExact);
    const timer = {
      id: 0,
      generation: 0,
      callback: values.index(),
      value: reader.word(),
      number: reader.double(),
    };
    const owner = described[TIMER_OWNER];
    if (described[TIMER_FLAGS] & TIMER_IS_HANDLE) {
      timer.generation = described[TIMER_GENERATION] = newGeneration();
      timer.id = loadHandle(timeline, this.scopeIdAt(owner), described);
      return timer;
    }
    const { id, isPaused } = this.targetAt(owner);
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
    let own: unknown;
    if (kind === kinds.HANDLE) {
      const timer = this.timers[row - 1];
      if (row === 0 || timer?.generation)
        own = new Timer(handles, timer?.id ?? 0, timer?.generation ?? 0);
    } else if (kind === kinds.SCOPE) {
      own = row ? this.scopes[row - 1] : new Scope(handles, 1, 0);
    } else {
      own = row ? this.batches[row - 1] : scheduler.createBatch(() => {});
      if (row === 0) (own as Batch).dispose();
    }
    if (!own) throw damaged(`a value stands for row ${row}, which it does not have`);
    return own;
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
  if (!(scheduler instanceof Scheduler))
    throw badValue(TypeError, 'scheduler', 'a Scheduler', scheduler);
  checkFunction('resolve', resolve);
  checkEmpty(scheduler);
  const reader = new Reader(bytes);
  const before = scheduler.snapshot();
  try {
    return new Loading(scheduler, reader).run(resolve) as Kept;
  } catch (error) {
    scheduler.restore(before);
    throw error;
  }
}
