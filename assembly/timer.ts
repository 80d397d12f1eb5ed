import { Pooled } from './structures/pool';
import { touch } from './structures/prefetch';

/** It has had the turn that starts it. Cocos timing only. */
export const STARTED: u8 = 1 << 0;
/** Its elapsed time is in a shared sum, not in the record. Cocos timing only. */
export const SHARES_SUM: u8 = 1 << 1;
/** It was scheduled for more than one call. */
export const REPEATS: u8 = 1 << 2;
/** Its threshold is still the delay. */
export const DELAYED: u8 = 1 << 3;
/** It gains no time, has no wake and is not on the agenda. */
export const FROZEN: u8 = 1 << 4;
/** It has an entry in the agenda's sorted list. */
export const LISTED: u8 = 1 << 5;
/** It has an entry in the agenda's heap of latecomers. */
export const LATE: u8 = 1 << 6;

const FLAG_BITS: u32 = 8;

/** 48 bytes. Fields that are never needed together share a place under two names. */
@unmanaged
export class Timer extends Pooled {
  /** The time that must pass before the next call: the delay, then the interval. */
  threshold: f64;
  /** Cocos timing, unless it `SHARES_SUM`. */
  elapsed: f64;
  /** Ascends with the order of scheduling. 0 in a free record. */
  order: u32;
  /** Cocos timing: its target's place in the order of turns. */
  place: u32;
  /** Calls left after the next one, or `FOREVER`. */
  repeat: u32;
  private targetAndFlags: u32;
  interval: f64;

  @inline get flags(): u32 {
    return load<u8>(changetype<usize>(this), offsetof<Timer>('targetAndFlags'));
  }
  set flags(flags: u32) {
    store<u8>(changetype<usize>(this), flags, offsetof<Timer>('targetAndFlags'));
  }
  @inline has(flags: u32): bool {
    return (this.flags & flags) !== 0;
  }

  /** 0 in a batch. Setting it clears the flags. */
  @inline get target(): u32 {
    return this.targetAndFlags >> FLAG_BITS;
  }
  set target(target: u32) {
    this.targetAndFlags = target << FLAG_BITS;
  }

  /** Cocos timing, while it `SHARES_SUM`. */
  @inline get sum(): u32 {
    return load<u32>(changetype<usize>(this), offsetof<Timer>('elapsed'));
  }
  set sum(sum: u32) {
    store<u32>(changetype<usize>(this), sum, offsetof<Timer>('elapsed'));
  }

  /** Exact timing: it is due `steps` thresholds after this. Relative to now while `FROZEN`. */
  @inline get origin(): f64 {
    return this.elapsed;
  }
  set origin(origin: f64) {
    this.elapsed = origin;
  }
  @inline get steps(): u32 {
    return this.place;
  }
  set steps(steps: u32) {
    this.place = steps;
  }

  /** Exact timing, for a timer that runs once an update: the frame that last served it. */
  @inline get servedFrame(): u32 {
    return this.place;
  }
  set servedFrame(frame: u32) {
    this.place = frame;
  }

  /** Its neighbours among its target's timers, newest first. A batch hashes by these words. */
  @inline get next(): u32 {
    return this.chain;
  }
  set next(id: u32) {
    this.chain = id;
  }
  @inline get previous(): u32 {
    return this.key;
  }
  set previous(id: u32) {
    this.key = id;
  }
}

/** A record may lie across two cache lines. */
export function touchTimer(timer: Timer): u32 {
  const address = changetype<usize>(timer);
  return touch(address + offsetof<Timer>('threshold')) + touch(address + offsetof<Timer>('repeat'));
}
