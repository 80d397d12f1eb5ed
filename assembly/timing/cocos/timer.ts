import { later } from '../../structures/numbers';
import { RUNNING, Timer } from '../timer';

/** Its elapsed time is in its record, and the next sweep will examine it. */
export const WAKING: u32 = RUNNING;
/** Its elapsed time is in a shared sum, and it has a wake. */
export const ASLEEP: u32 = RUNNING + 1;
/** It has a seat in the lane, which holds its elapsed time and, after any delay, its repeat count. */
export const IN_LANE: u32 = RUNNING + 2;

export const NO_SEAT: u32 = u32.MAX_VALUE;

/** 48 bytes. */
@unmanaged
export class CocosTimer extends Timer {
  /** Calls left after the next one, or `FOREVER`. */
  repeat: u32;
  /** The time that must pass before the next call: the delay, then the interval. */
  threshold: f64;
  /** While it is `ASLEEP`. */
  sum: u32;
  /** In the lane, or as a guest of the frame while its sum is fresh. */
  seat: u32;
  /** Its target's place in the order of turns, and its own order. Both ascend with scheduling. */
  place: u32;
  order: u32;
  interval: f64;

  get longestWait(): f64 {
    return later(this.threshold, this.interval);
  }

  /** It lies over `sum` and `seat`, in the states that need neither. `NaN` until it has started. */
  get elapsed(): f64 {
    return load<f64>(changetype<usize>(this), offsetof<CocosTimer>('sum'));
  }
  set elapsed(elapsed: f64) {
    store<f64>(changetype<usize>(this), elapsed, offsetof<CocosTimer>('sum'));
  }
}
