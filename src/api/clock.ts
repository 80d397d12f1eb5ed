import { AFTER, AT, EVERY } from '../../assembly/protocol.ts';
import { checkFunction, readPriority, readTime, readWait } from '../arguments.ts';
import { type Handles, lastGeneration } from '../bridge/handles.ts';
import { badValue } from '../errors.ts';
import type { WaitOptions } from '../types.ts';
import { Process, type Routine } from './process.ts';
import { Timer } from './timer.ts';
import { waitOn } from './wait.ts';

/** What a scheduler and a scope have in common: timers that keep exact time by their `now`. */
export abstract class Clock {
  /** @internal The underscores keep these clear of a subclass's names. A scheduler's id is 0. */
  constructor(
    /** @internal */ readonly _handles: Handles,
    /** @internal */ readonly _id: number,
    /** @internal */ readonly _generation: number,
  ) {}

  /** Calls `callback(argument)` once, `delay` seconds from now. Ties go lowest `priority` first. */
  after(delay: number, callback: () => void, argument?: undefined, priority?: number): Timer;
  after<Argument>(
    delay: number,
    callback: (argument: Argument) => void,
    argument: Argument,
    priority?: number,
  ): Timer;
  after(delay: number, callback: unknown, argument?: unknown, priority?: number): Timer {
    const seconds = typeof delay === 'number' && delay > 0 ? delay : readWait('delay', delay);
    return this._addHandle(AFTER, seconds, callback, argument, priority);
  }

  /** Calls `callback(argument)` once, when `now` reaches `time`. */
  at(time: number, callback: () => void, argument?: undefined, priority?: number): Timer;
  at<Argument>(
    time: number,
    callback: (argument: Argument) => void,
    argument: Argument,
    priority?: number,
  ): Timer;
  at(time: number, callback: unknown, argument?: unknown, priority?: number): Timer {
    return this._addHandle(AT, readTime('time', time), callback, argument, priority);
  }

  /** Calls `callback(argument)` at each whole multiple of `interval` from now. */
  every(interval: number, callback: () => void, argument?: undefined, priority?: number): Timer;
  every<Argument>(
    interval: number,
    callback: (argument: Argument) => void,
    argument: Argument,
    priority?: number,
  ): Timer;
  every(interval: number, callback: unknown, argument?: unknown, priority?: number): Timer {
    const seconds = readTime('interval', interval);
    if (seconds <= 0) throw badValue(RangeError, 'interval', 'above 0', interval);
    return this._addHandle(EVERY, seconds, callback, argument, priority);
  }

  /** Resolves after `seconds`. If its timer is dropped it never settles, unless it has a signal. */
  wait(seconds: number, options?: WaitOptions): Promise<void> {
    return waitOn(this, seconds, options);
  }

  /** Runs a generator at once to its first `yield`, and then each time that what it yields is over. */
  spawn<Result>(generator: Routine<Result>): Process<Result> {
    return new Process(this, generator);
  }

  /** @internal */
  _addHandle(
    kind: number,
    seconds: number,
    callback: unknown,
    argument: unknown,
    priority: unknown,
  ): Timer {
    if (typeof callback !== 'function') checkFunction('callback', callback);
    const handles = this._handles;
    const scope = handles.clockId(this);
    const rank = priority === undefined ? 0 : readPriority(priority);
    const id = handles.add(scope, kind, seconds, callback, argument, rank);
    return new Timer(handles, id, lastGeneration);
  }
}
