// The clocks of scopes. A timer on one keeps its times as that clock counts them, and is filed by
// when the scheduler's own clock will get there. Clock 0 is the scheduler's own.

import { later } from '../../structures/numbers';
import { Pooled } from '../../structures/pool';
import { HANDLE } from '../timer';
import { ExactTiming } from './state';
import { ExactTimer, ScheduledTimer } from './timer';

@unmanaged
export class Clock extends Pooled {
  /** Its seconds in one of the scheduler's. 0 while it is held. */
  rate: f64;
  /** It read `anchor` when the scheduler's read `anchoredAt`. */
  anchor: f64;
  anchoredAt: f64;
  /** Likewise for its last call or change, so that a callback reads its due time to the last bit. */
  mark: f64;
  markedAt: f64;
  firstHandle: u32;

  readAt(time: f64): f64 {
    if (time === this.markedAt) return this.mark;
    return later(this.anchor + (time - this.anchoredAt) * this.rate, this.mark);
  }

  /** From now on it reads on from `reading`, at this rate. */
  set(now: f64, reading: f64, rate: f64): void {
    // A clock that agrees with the scheduler's then does so to the last bit.
    const isSame = rate === 1 && reading === now;
    this.rate = rate;
    this.anchor = isSame ? 0 : reading;
    this.anchoredAt = isSame ? 0 : now;
    this.mark = reading;
    this.markedAt = now;
  }
}

export function clockAt(timing: ExactTiming, id: u32): Clock {
  return changetype<Clock>(timing.clocks.pooled(id));
}

export function clockIdOf(timer: ExactTimer): u32 {
  return timer.has(HANDLE) ? timer.owner : changetype<ScheduledTimer>(timer).clock;
}

export function rateOf(timing: ExactTiming, clock: u32): f64 {
  return clock ? clockAt(timing, clock).rate : 1;
}

/** What a clock reads at a time of the scheduler's that is not past. */
export function readingAt(timing: ExactTiming, clock: u32, time: f64): f64 {
  return clock ? clockAt(timing, clock).readAt(time) : time;
}

/** The scheduler's time at which a clock will have this reading. */
export function timeOfReading(timing: ExactTiming, id: u32, reading: f64): f64 {
  if (!id) return reading;
  const clock = clockAt(timing, id);
  return clock.rate ? clock.anchoredAt + (reading - clock.anchor) / clock.rate : Infinity;
}
