import { MAX_TIMERS, TIMER_STALLED } from '../../assembly/protocol.ts';
import { readDelay, readNumber, readRepeat } from '../arguments.ts';
import type { ErrorLog } from '../bridge/error-log.ts';
import { Timeline } from '../bridge/timeline.ts';
import { badValue, disposed, stalledTimer, tooManyTimers } from '../errors.ts';
import type { BatchHandler } from '../types.ts';

function isId(value: unknown): boolean {
  return typeof value === 'number' && value >>> 0 === value;
}

function badId(name: string, value: unknown): Error {
  const kind = typeof value === 'number' ? RangeError : TypeError;
  return badValue(kind, name, 'an integer from 0 to 4294967295', value);
}

/** Timers for entities that are plain integers, one each. Made by `Scheduler.createBatch`. */
export class Batch {
  private readonly timeline: Timeline;
  // Copies of the core's arrays, which a change made by the handler may move.
  private ids = new Uint32Array(0);
  private elapsed = new Float64Array(0);

  /** @internal */
  constructor(
    parent: Timeline,
    private readonly handler: BatchHandler,
    /** It also keeps the scheduler alive, whose timeline this one reads. */
    private readonly leaveScheduler: () => void,
  ) {
    this.timeline = new Timeline(false, parent);
  }

  /** The number of ids that have a timer. */
  get size(): number {
    const { core, address } = this.timeline;
    return core.batchSize(address);
  }

  /** Scheduling an id again changes only its interval. */
  schedule(id: number, interval?: number, repeat?: number, delay?: number): void {
    if (!isId(id)) throw badId('id', id);
    this.add(id, readNumber('interval', interval), readRepeat(repeat), readDelay(delay));
  }

  /** Schedules each id with its own interval, or all with one. A bad entry changes nothing. */
  scheduleMany(
    ids: ArrayLike<number>,
    intervals: ArrayLike<number> | number,
    repeat?: number,
    delay?: number,
  ): void {
    const count = typeof ids === 'object' ? ids?.length : undefined;
    if (typeof count !== 'number') throw badValue(TypeError, 'ids', 'an array', ids);
    const each = typeof intervals === 'object' ? intervals : undefined;
    if (each && each.length !== count) {
      throw badValue(RangeError, 'intervals.length', `${count}, as ids.length is`, each.length);
    }
    const shared = each ? 0 : readNumber('interval', intervals);
    const calls = readRepeat(repeat);
    const wait = readDelay(delay);
    if (count > MAX_TIMERS) throw tooManyTimers();
    let room = MAX_TIMERS - this.size;
    const mayOverflow = count > room;
    for (let index = 0; index < count; index++) {
      if (!isId(ids[index])) throw badId(`ids[${index}]`, ids[index]);
      const interval = each ? each[index] : shared;
      if (typeof interval !== 'number' || Number.isNaN(interval)) {
        readNumber(`intervals[${index}]`, interval ?? NaN);
      }
      if (mayOverflow && !this.timerOf(ids[index]) && --room < 0) throw tooManyTimers();
    }
    for (let index = 0; index < count; index++) {
      this.add(ids[index], each ? +each[index] : shared, calls, wait);
    }
  }

  unschedule(id: number): void {
    const timer = this.timerOf(id);
    if (timer) this.timeline.core.unscheduleEntity(this.timeline.address, timer);
  }

  unscheduleAll(): void {
    const { core, address } = this.timeline;
    core.unscheduleEntities(address);
  }

  isScheduled(id: number): boolean {
    return this.timerOf(id) !== 0;
  }

  /** Scaled seconds until the id's next call, or `undefined` if it has no timer. */
  getRemaining(id: number): number | undefined {
    const timer = this.timerOf(id);
    return timer ? this.timeline.core.entityRemaining(this.timeline.address, timer) : undefined;
  }

  /** Pauses one id, or with no argument the whole batch. The two flags are separate. */
  pause(...id: [id?: number]): void {
    this.setPaused(id, 1);
  }

  resume(...id: [id?: number]): void {
    this.setPaused(id, 0);
  }

  isPaused(...id: [id?: number]): boolean {
    const timer = this.timerOrAll(id);
    return timer >= 0 && !!this.timeline.core.isEntityPaused(this.timeline.address, timer);
  }

  /** Drops every timer and frees the memory at once. */
  dispose(): void {
    this.leaveScheduler();
    this.timeline.destroy();
  }

  /** @internal */
  _dueIn(): number {
    return this.timeline.core.batchDueIn(this.timeline.address);
  }

  /** @internal Takes the batch's turn in a frame. */
  _run(errors: ErrorLog): void {
    const { timeline, handler } = this;
    for (let isOwedMore = 1; isOwedMore; isOwedMore = timeline.core.endBatch(timeline.address)) {
      const count = timeline.core.beginBatch(timeline.address);
      if (!count) continue;
      this.copyDue(count);
      try {
        handler(this.ids.subarray(0, count), this.elapsed.subarray(0, count));
      } catch (error) {
        errors.report(error, { callback: handler, target: this });
      }
    }
    if (timeline.address && timeline.takeNews(TIMER_STALLED)) errors.report(stalledTimer());
  }

  private copyDue(count: number): void {
    const { core, instance, address } = this.timeline;
    const { buffer } = instance.words();
    if (this.ids.length < count) {
      this.ids = new Uint32Array(1.25 * count);
      this.elapsed = new Float64Array(this.ids.length);
    }
    this.ids.set(new Uint32Array(buffer, core.dueEntities(address) >>> 0, count));
    this.elapsed.set(new Float64Array(buffer, core.dueElapsed(address) >>> 0, count));
  }

  private add(id: number, interval: number, repeat: number, delay: number): void {
    const { core, address } = this.timeline;
    if (!address) throw disposed('batch');
    if (core.scheduleEntity(address, id | 0, interval, repeat, delay)) throw tooManyTimers();
  }

  private timerOf(id: unknown): number {
    if (!isId(id)) throw badId('id', id);
    const { core, address } = this.timeline;
    return core.findEntity(address, (id as number) | 0);
  }

  /** 0 for the whole batch, and -1 for nothing. An undefined id is an error, not the whole batch. */
  private timerOrAll(id: [id?: number]): number {
    if (id.length) return this.timerOf(id[0]) || -1;
    return this.timeline.address ? 0 : -1;
  }

  private setPaused(id: [id?: number], isPaused: number): void {
    const timer = this.timerOrAll(id);
    if (timer >= 0) this.timeline.core.setEntityPaused(this.timeline.address, timer, isPaused);
  }
}
