import { IN_THE_PAST, MAX_TIMERS } from '../../assembly/protocol.ts';
import { readDelay, readNumber, readRepeat, readTime } from '../arguments.ts';
import { Deliveries } from '../bridge/deliveries.ts';
import { addEntities } from '../bridge/entities.ts';
import type { Timeline } from '../bridge/timeline.ts';
import { badValue, disposed, inThePast, tooManyTimers } from '../errors.ts';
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
  /** @internal */
  readonly _deliveries: Deliveries;

  /** @internal */
  constructor(
    parent: Timeline,
    handler: BatchHandler,
    private readonly siblings: Set<Deliveries>,
  ) {
    this._deliveries = new Deliveries(parent, handler, this);
    siblings.add(this._deliveries);
  }

  private get timeline(): Timeline {
    return this._deliveries.timeline;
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

  /**
   * Has the id come due once, when `now` reaches `time`, in place of any timer that it has. With
   * exact timing a handler may give any time since its update began.
   */
  scheduleAt(id: number, time: number): void {
    if (!isId(id)) throw badId('id', id);
    const due = readTime('time', time);
    const { parent, timeline } = this._deliveries;
    const { core, address } = timeline;
    if (!address) throw disposed('batch');
    const refusal = core.scheduleEntityAt(address, id | 0, due, +parent.isInFrame);
    if (refusal === IN_THE_PAST) throw inThePast('time', core.now(parent.address), time);
    if (refusal !== 0) throw tooManyTimers();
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
    addEntities(
      this.timeline,
      count,
      (index) => ids[index],
      (index) => this.add(ids[index], each ? +each[index] : shared, calls, wait),
    );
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
    this.siblings.delete(this._deliveries);
    this.timeline.destroy();
  }

  private add(id: number, interval: number, repeat: number, delay: number): void {
    const { core, address } = this.timeline;
    if (!address) throw disposed('batch');
    if (core.scheduleEntity(address, id | 0, interval, repeat, delay) < 0) throw tooManyTimers();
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
