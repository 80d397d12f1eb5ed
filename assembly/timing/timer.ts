// What a timer is in either timing.
//
//            start           its last call begins           the facade takes it
//    FREE ─────────▶ running ─────────────────────▶ ENDING ──▶ ENDED ─────────▶ FREE
//                     │   ▲                                      ▲
//               pause ▼   │ resume                               │ removed in bulk, from any state
//                     HELD ──────────────────────────────────────┘
//
// Each timing has its own states for a running timer. A timer whose id the facade has in hand, to
// cancel it or to call a one-shot handle, goes straight to FREE.

import { Mailbox } from '../mailbox';
import {
  TIMER_IS_DELAYED,
  TIMER_IS_HANDLE,
  TIMER_IS_PAUSED,
  TIMER_IS_PAUSED_IN_BULK,
  TIMER_REPEATS,
  TIMERS_ENDED,
} from '../protocol';
import { Pool, Pooled } from '../structures/pool';

export const FREE: u32 = 0;
/** It gains no time, and only its record knows of it. */
export const HELD: u32 = 1;
/** It is making its last call. */
export const ENDING: u32 = 2;
/** Its id is not reused until the facade has let go of its callback. */
export const ENDED: u32 = 3;
/** The first of up to four states that mean running. */
export const RUNNING: u32 = 4;
const STATE_MASK: u32 = 7;

/** It is still waiting for its delay, not its interval. A handle's delay is a frame. */
export const DELAYED: u32 = TIMER_IS_DELAYED;
/** It was made for more than one call. */
export const REPEATS: u32 = TIMER_REPEATS;
/** It is a `HandleTimer`. */
export const HANDLE: u32 = TIMER_IS_HANDLE;
/** A handle's own flag. */
export const PAUSED: u32 = TIMER_IS_PAUSED;
/** A handle's flag from `pauseAllTargets`. */
export const PAUSED_IN_BULK: u32 = TIMER_IS_PAUSED_IN_BULK;
const FLAGS_MASK: u32 = 0xff & ~STATE_MASK;

/** `chain` and `key` are its owner's: a target or scope links its timers by them, and a batch hashes. */
@unmanaged
export class Timer extends Pooled {
  /** The owner's id above a byte of flags and state. */
  private bits: u32;

  /** Its target, or a handle's scope, or 0. */
  get owner(): u32 {
    return this.bits >> 8;
  }

  get state(): u32 {
    return this.bits & STATE_MASK;
  }
  set state(state: u32) {
    this.bits = (this.bits & ~STATE_MASK) | state;
  }

  get flags(): u32 {
    return this.bits & FLAGS_MASK;
  }
  set flags(flags: u32) {
    this.bits = (this.bits & ~FLAGS_MASK) | (flags & FLAGS_MASK);
  }

  /** Whether it has any of these. */
  has(flags: u32): bool {
    return (this.bits & flags) !== 0;
  }

  setFlag(flag: u32, isSet: bool): void {
    this.bits = isSet ? this.bits | flag : this.bits & ~flag;
  }

  reset(owner: u32, flagsAndState: u32): void {
    this.bits = (owner << 8) | flagsAndState;
  }
}

/** The flags of a timer from `schedule`. */
export function flagsFor(repeat: u32, delay: f64): u32 {
  return (repeat ? REPEATS : 0) | (delay > 0 ? DELAYED : 0);
}

/** The records of one timing. */
@unmanaged
export class TimerPool extends Pool {
  /** Those that have `ENDED` are linked through `chain`. */
  firstEnded: u32;
  endedCount: u32;

  timer(id: u32): Timer {
    return changetype<Timer>(this.pooled(id));
  }

  get liveCount(): u32 {
    return this.count - this.endedCount;
  }

  /** Puts a timer first in the list that begins with `first`. `chain` leads on, and `key` back. */
  link(id: u32, timer: Timer, first: u32): u32 {
    timer.key = 0;
    timer.chain = first;
    if (first) this.timer(first).key = id;
    return id;
  }

  /** Returns the list's new first. */
  unlink(timer: Timer, first: u32): u32 {
    if (timer.chain) this.timer(timer.chain).key = timer.key;
    if (!timer.key) return timer.chain;
    this.timer(timer.key).chain = timer.chain;
    return first;
  }

  /** The timer must be stopped, and off its owner's list. */
  free(id: u32, timer: Timer): void {
    timer.reset(0, FREE);
    this.remove(id, timer);
  }

  /** The same, for a timer whose end the facade does not know of. */
  end(id: u32, timer: Timer, mailbox: Mailbox): void {
    timer.state = ENDED;
    timer.chain = this.firstEnded;
    this.firstEnded = id;
    this.endedCount++;
    mailbox.news |= TIMERS_ENDED;
  }

  freeAll(): void {
    this.clear();
    this.firstEnded = this.endedCount = 0;
  }
}
