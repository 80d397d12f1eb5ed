// The core's half of a batch. Each timer belongs to a plain integer, its entity, and acts as a
// target of its own.

import { allocateZeroed, release } from '../structures/allocator';
import { HashIndex } from '../structures/hash-index';
import { Items } from '../structures/items';
import { partOf } from '../structures/parts';
import { Rates } from '../timing/rates';
import * as timeline from '../timing/timeline';
import { Timeline } from '../timing/timeline';
import { nowOf } from './clock';
import { Scheduler } from './scheduler';

@unmanaged
export class Batch extends Timeline {
  parent: Scheduler;

  // frame/batch-turn.ts
  isPaused: bool;
  /** Exact timing: it stopped recording calls because the arrays were full. */
  isBehind: bool;
  /** Exact timing: the last of its scheduler's updates whose end it has reached or missed. */
  parentUpdate: u32;
  /** Exact timing: how far it is behind its scheduler, for having been paused. */
  lag: f64;
  /** The calls that the handler has yet to be given. */
  dueEntities: Items<u32>;
  dueElapsed: Items<f64>;
  /** Exact timing: on the scheduler's clock. */
  dueTimes: Items<f64>;
  dueCount: u32;
  /** Exact timing: some of them are not in the order of time. */
  isDueUnsorted: bool;

  /** Timers by entity. */
  get index(): HashIndex {
    return partOf<HashIndex, Batch>(this, INDEX);
  }
}

const INDEX = (offsetof<Batch>() + 7) & ~7;

const noRates = changetype<Rates>(memory.data(offsetof<Rates>()));

export function createBatch(parent: Scheduler): Batch {
  const batch = changetype<Batch>(allocateZeroed(INDEX + offsetof<HashIndex>()));
  batch.parent = parent;
  timeline.setUpTimeline(batch, parent.isExact, nowOf(parent), noRates);
  return batch;
}

export function destroyBatch(batch: Batch): void {
  timeline.tearDownTimeline(batch);
  batch.index.clear();
  batch.dueEntities.destroy();
  batch.dueElapsed.destroy();
  batch.dueTimes.destroy();
  release(changetype<usize>(batch));
}

/** Returns its timer, for the caller to start. `timeline.prepareNew` comes first. */
export function addEntity(batch: Batch, entity: u32): u32 {
  batch.index.reserve(batch.scheduled);
  const id = batch.scheduled.add();
  batch.index.insert(batch.scheduled, id, entity);
  return id;
}

export function removeEntity(batch: Batch, id: u32): void {
  const timer = batch.timer(id);
  timeline.stop(batch, id, timer);
  batch.index.remove(batch.scheduled, id);
  batch.scheduled.free(id, timer);
}

export function removeAllEntities(batch: Batch): void {
  timeline.clearTimeline(batch);
  batch.index.clear();
}
