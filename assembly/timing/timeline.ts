// The timers of one scheduler or batch. Those from `schedule` follow its timing, and only this
// file and descriptions.ts choose between the two for them.

import { Mailbox } from '../mailbox';
import { ID_MASK, MAX_TIMERS } from '../protocol';
import * as cocosAgenda from './cocos/agenda';
import {
  CocosTiming,
  clearCocosTiming,
  createCocosTiming,
  destroyCocosTiming,
} from './cocos/state';
import { CocosTimer } from './cocos/timer';
import * as cocos from './cocos/timers';
import * as exactAgenda from './exact/agenda';
import { overrunsChain } from './exact/runaways';
import * as settling from './exact/settling';
import {
  clearExactTiming,
  createExactTiming,
  destroyExactTiming,
  ExactTiming,
} from './exact/state';
import { ScheduledTimer } from './exact/timer';
import * as exact from './exact/timers';
import { Rates } from './rates';
import { ENDING, Timer, TimerPool } from './timer';

@unmanaged
export class Timeline extends Mailbox {
  /** Address 0 with exact timing. */
  cocos: CocosTiming;
  /** With Cocos timing it holds the handles, and is address 0 until there has been one. */
  exact: ExactTiming;
  /** The pool of the timers from `schedule`. */
  scheduled: TimerPool;

  get isExact(): bool {
    return !changetype<usize>(this.cocos);
  }

  get hasExact(): bool {
    return changetype<usize>(this.exact) !== 0;
  }

  timer(id: u32): Timer {
    return this.scheduled.timer(id);
  }

  /** Handles included. */
  get timerCount(): u32 {
    const cocosCount = this.isExact ? 0 : this.cocos.timers.liveCount;
    return cocosCount + (this.hasExact ? this.exact.timers.liveCount : 0);
  }

  /** Timers that have ended keep their ids for a while, and ids are few beyond the limit. */
  get isFull(): bool {
    const count = this.scheduled.count;
    if (count + (this.hasExact ? this.exact.timers.count : 0) < <u32>MAX_TIMERS) return false;
    return this.timerCount >= <u32>MAX_TIMERS || count >= <u32>ID_MASK;
  }
}

function asCocos(timer: Timer): CocosTimer {
  return changetype<CocosTimer>(timer);
}

function asExact(timer: Timer): ScheduledTimer {
  return changetype<ScheduledTimer>(timer);
}

export function setUpTimeline(line: Timeline, isExact: bool, now: f64, rates: Rates): void {
  if (isExact) line.exact = createExactTiming(line, now);
  else line.cocos = createCocosTiming(line, rates);
  line.scheduled = isExact ? line.exact.timers : line.cocos.timers;
}

/** Drops every timer, and withdraws any call that was posted. */
export function clearTimeline(line: Timeline): void {
  line.interrupt();
  if (!line.isExact) clearCocosTiming(line.cocos);
  if (line.hasExact) clearExactTiming(line.exact);
}

export function tearDownTimeline(line: Timeline): void {
  if (!line.isExact) destroyCocosTiming(line.cocos);
  if (line.hasExact) destroyExactTiming(line.exact);
}

/** After this, one timer can be added to `scheduled` and started. */
export function prepareNew(line: Timeline): void {
  if (line.isExact) exactAgenda.prepareChange(line.exact);
  else cocos.prepareNew(line.cocos);
}

/** After this, one timer can be changed. Stopping one needs no preparing. */
export function prepareChange(line: Timeline): void {
  if (line.isExact) exactAgenda.prepareChange(line.exact);
  else cocos.prepareChange(line.cocos);
}

/** Counts a call that would come after `wait`, and says whether it is one link too many. */
export function isEndlessChain(line: Timeline, wait: f64, isNewTimer: bool): bool {
  return line.isExact && overrunsChain(line.exact, wait, 0, isNewTimer);
}

/** `place` is the owner's in Cocos's order of turns, or 0 for the last. `clock` is exact timing's. */
export function start(
  line: Timeline,
  id: u32,
  timer: Timer,
  owner: u32,
  place: u32,
  clock: u32,
  isHeld: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  if (line.isExact)
    exact.startScheduled(
      line.exact,
      id,
      asExact(timer),
      owner,
      clock,
      isHeld,
      interval,
      repeat,
      delay,
    );
  else cocos.start(line.cocos, id, asCocos(timer), owner, place, isHeld, interval, repeat, delay);
}

/** The caller frees the timer, ends it or starts it again. */
export function stop(line: Timeline, id: u32, timer: Timer): void {
  if (line.isExact) exactAgenda.unfile(line.exact, id, asExact(timer));
  else cocos.stop(line.cocos, id, asCocos(timer));
}

export function retune(line: Timeline, id: u32, interval: f64): void {
  if (line.isExact) exact.retune(line.exact, id, interval);
  else cocos.retune(line.cocos, id, interval);
}

export function setHeld(line: Timeline, id: u32, timer: Timer, isHeld: bool): void {
  if (line.isExact) exact.setHeld(line.exact, id, asExact(timer), isHeld);
  else cocos.setHeld(line.cocos, id, asCocos(timer), isHeld);
}

/** Returns false, and changes nothing, if that would be an endless chain. */
export function setElapsed(line: Timeline, id: u32, elapsed: f64): bool {
  if (!line.isExact) cocos.setElapsed(line.cocos, id, elapsed);
  else if (isEndlessChain(line, line.exact.timer(id).wait - elapsed, false)) return false;
  else exact.setElapsed(line.exact, id, elapsed);
  return true;
}

/** The time until the next call. A last call in progress has none left. */
export function remainingOf(line: Timeline, id: u32): f64 {
  if (line.timer(id).state === ENDING) return 0;
  return line.isExact
    ? exact.remainingOf(line.exact, line.exact.timer(id))
    : cocos.remainingOf(line.cocos, line.cocos.timer(id));
}

/** See either timing's. `isExactRun` says whose run is posted. */
export function settleToNextEnding(line: Timeline, isExactRun: bool): u32 {
  return isExactRun
    ? settling.settleToNextEnding(line.exact)
    : cocosAgenda.settleToNextEnding(line.cocos);
}
