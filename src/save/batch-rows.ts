// A batch's part of a save, after its handler.

import {
  BATCH_CALLS,
  BATCH_LAG,
  BATCH_NOW,
  LIST,
  TIMER_FLAGS,
  TIMER_IS_HANDLE,
  TIMER_IS_HELD,
  TIMER_OWNER,
} from '../../assembly/protocol.ts';
import { addEntities } from '../bridge/entities.ts';
import type { Timeline } from '../bridge/timeline.ts';
import { damaged, type Reader, type Writer } from './bytes.ts';
import { isAbout } from './clock-rows.ts';
import { readTimer, TIMER_ROW_BYTES, writeTimer } from './timer-rows.ts';

const HEAD_BYTES = 28;
const CALL_BYTES = 20;
const PREFETCHED_TIMERS = 128;

/** The calls that its handler has yet to be given, as a run may stop just before them. */
function describe(timeline: Timeline): { now: number; lag: number; calls: number } {
  if (!timeline.isExact || !timeline.address) return { now: 0, lag: 0, calls: 0 };
  timeline.core.describeBatch(timeline.address);
  const { description } = timeline;
  return {
    now: description[BATCH_NOW],
    lag: description[BATCH_LAG],
    calls: description[BATCH_CALLS],
  };
}

export function isBatchEmpty(timeline: Timeline): boolean {
  return batchBytes(timeline) === HEAD_BYTES;
}

export function batchBytes(timeline: Timeline): number {
  const timers = timeline.core.batchSize(timeline.address);
  return HEAD_BYTES + CALL_BYTES * describe(timeline).calls + TIMER_ROW_BYTES * timers;
}

export function writeBatch(writer: Writer, timeline: Timeline): void {
  const { core, address, instance, isExact } = timeline;
  const { now, lag, calls } = describe(timeline);
  writer.word(core.isEntityPaused(address, 0));
  writer.double(now);
  writer.double(lag);
  writer.word(calls);
  for (let call = 0; call < calls; call++) {
    writer.word(instance.words()[(core.dueEntities(address) >>> 2) + call]);
    writer.double(instance.doubles[(core.dueElapsed(address) >>> 3) + call]);
    writer.double(instance.doubles[(core.dueTimes(address) >>> 3) + call]);
  }
  const count = core.listTimers(address, +isExact);
  writer.word(count);
  if (count === 0) return;
  // Describing allocates nothing, so these views last.
  const words = instance.words();
  const { description } = timeline;
  for (let index = 0; index < count; index++) {
    if (index % PREFETCHED_TIMERS === 0) {
      core.prefetchListed(address, index, Math.min(index + PREFETCHED_TIMERS, count), +isExact);
    }
    core.describeTimer(address, words[words[LIST] + index], +isExact);
    writeTimer(writer, description, isExact);
  }
}

/** The batch must be new. `present` is its scheduler's `now`. */
export function readBatch(reader: Reader, timeline: Timeline, present: number): void {
  const { core, address, isExact } = timeline;
  const isPaused = reader.below(2, "a batch's flag");
  const [now, lag] = [reader.finite("a batch's time"), reader.finite("a batch's lag")];
  if (isPaused) core.setEntityPaused(address, 0, 1);
  if (isExact) {
    if (!isPaused && !isAbout(now, present - lag, present))
      throw damaged("a batch's time is wrong");
    timeline.description[BATCH_NOW] = now;
    timeline.description[BATCH_LAG] = lag;
    core.loadBatch(address);
  }
  for (let calls = reader.count(CALL_BYTES, 'calls', isExact ? Infinity : 0); calls > 0; calls--) {
    const [entity, elapsed] = [reader.word(), reader.double()];
    core.loadCall(address, entity | 0, elapsed, reader.finite("a call's time"));
  }
  const count = reader.count(TIMER_ROW_BYTES, 'timers in a batch');
  addEntities(timeline, count, reader.column(TIMER_ROW_BYTES), () => {
    const described = timeline.description;
    readTimer(reader, described, isExact);
    const flags = described[TIMER_FLAGS];
    const id = core.scheduleEntity(address, described[TIMER_OWNER] | 0, Infinity, 0, 0);
    if (id <= 0 || flags & TIMER_IS_HANDLE)
      throw damaged("a batch's timer is repeated or a handle");
    if (flags & TIMER_IS_HELD) core.setEntityPaused(address, id, 1);
    core.loadTimer(address, id, +isExact);
  });
}
