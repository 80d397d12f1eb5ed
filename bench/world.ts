// The targets, callbacks and random numbers that workloads are made from.

import type { Callback, Driver, Handle, Target } from './driver.ts';
import { seededRandom } from './random.ts';

export type Range = readonly [low: number, high: number];

export interface Timer {
  callback: Callback;
  target: Target;
  handle: Handle;
}

export const CALLBACKS: Callback[] = [
  function () {
    this.calls++;
  },
  function (dt) {
    this.calls++;
    this.total += dt;
  },
  function () {
    this.calls++;
    this.flips ^= 1;
  },
  function (dt) {
    this.calls++;
    this.total -= dt / 2;
  },
  function () {
    this.calls++;
    this.flips ^= 2;
  },
];

export class World {
  readonly random = seededRandom(1);
  readonly targets: Target[] = [];
  driver: Required<Driver>;

  constructor(private readonly createDriver: () => Driver) {
    this.driver = createDriver() as Required<Driver>;
  }

  /** For workloads that need an unused scheduler in each round. */
  startOver(): void {
    this.driver.dispose?.();
    this.driver = this.createDriver() as Required<Driver>;
  }

  between([low, high]: Range): number {
    return low + this.random() * (high - low);
  }

  /** With a mean of 1. */
  exponential(): number {
    return -Math.log(1 - this.random());
  }

  below(count: number): number {
    return Math.floor(this.random() * count);
  }

  shuffled<Item>(items: Item[]): Item[] {
    const result = [...items];
    for (let index = result.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [result[index], result[other]] = [result[other], result[index]];
    }
    return result;
  }

  /** `asComponents` gives them Creator's kind of id, on every scheduler. */
  addTargets(count: number, asComponents = false): Target[] {
    if (!Number.isInteger(count)) throw new Error('this workload needs an even --size');
    return Array.from({ length: count }, () => {
      const id = this.targets.length + 1;
      const update = CALLBACKS[this.below(CALLBACKS.length)];
      const uuid = `${asComponents ? 'Comp' : 'Node'}.${id}`;
      const fields = {
        uuid,
        __instanceId: asComponents ? uuid : id,
        calls: 0,
        total: 0.5,
        flips: 0,
        update,
      };
      const own = this.driver.createTarget?.();
      const target = own ? Object.assign(own, fields) : fields;
      this.targets.push(target);
      return target;
    });
  }

  /** Two repeating timers on each target, with different callbacks. */
  forEachPair(
    targets: Target[],
    intervals: Range,
    add: (callback: Callback, target: Target, interval: number) => void,
  ): void {
    for (const target of targets) {
      const first = this.below(CALLBACKS.length);
      const second = (first + 1 + this.below(CALLBACKS.length - 1)) % CALLBACKS.length;
      add(CALLBACKS[first], target, this.between(intervals));
      add(CALLBACKS[second], target, this.between(intervals));
    }
  }

  /** Keeps no record of the timers, for where that would be timed or weighed with them. */
  schedulePairs(targets: Target[], intervals: Range, driver: Driver = this.driver): void {
    this.forEachPair(targets, intervals, (...timer) => driver.every?.(...timer));
  }

  populate(timerCount: number, intervals: Range): Timer[] {
    const timers: Timer[] = [];
    this.forEachPair(this.addTargets(timerCount / 2), intervals, (callback, target, interval) => {
      timers.push({ callback, target, handle: this.driver.every(callback, target, interval) });
    });
    return timers;
  }

  calls(): number {
    this.driver.beforeReading?.();
    return this.targets.reduce((sum, target) => sum + target.calls, 0);
  }

  /** Changes if any target got other calls, or a `dt` that differs in any bit. */
  checksum(): string {
    this.driver.beforeReading?.();
    const total = new Float64Array(1);
    const words = new Int32Array(total.buffer);
    let hash = 0;
    for (const target of this.targets) {
      total[0] = target.total;
      for (const word of [target.calls, target.flips, words[0], words[1]]) {
        hash = Math.imul(hash ^ word, 0x01000193) ^ (hash >>> 15);
      }
    }
    return (hash >>> 0).toString(16).padStart(8, '0');
  }
}

/** The handles of each pair that `populate` made. */
export function byTarget(timers: Timer[]): { target: Target; handles: Handle[] }[] {
  return Array.from({ length: timers.length / 2 }, (_, index) => ({
    target: timers[2 * index].target,
    handles: [timers[2 * index].handle, timers[2 * index + 1].handle],
  }));
}
