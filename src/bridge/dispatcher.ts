// Makes the calls that the core asks for, a run at a time.
//
// Each loop moves the cursor before a call, and checks only STOP after it. That catches any change
// to the run, and growth of the memory too, since an outgrown view reads as blank. Fetching the next
// callback before a call means that a mispredicted call does not also wait for those loads.

import {
  CALL_COCOS_TIMERS,
  CALL_COLD_TIMERS,
  CALL_EXACT_TIMERS,
  CALL_STEADY_TIMERS,
  CALL_UPDATES,
  CURSOR,
  DT,
  ENDS_RUN,
  ENTRY_VALUE,
  ENTRY_WORD,
  ENTRY_WORDS,
  FRAME_DONE,
  ID_MASK,
  IS_HANDLE,
  IS_ONE_SHOT,
  LIST,
  NEWS,
  SEAT_DT,
  SEAT_ELAPSED,
  SEAT_SLOTS,
  STOP,
  TIMERS_ENDED,
  UPDATE_RATES,
} from '../../assembly/protocol.ts';
import type { ErrorSource, TimerCallback, Updatable } from '../types.ts';
import type { Registry } from './registry.ts';
import { runTask, type Task, userCallback } from './task.ts';

/** Fewer closures than this stay in the cache. */
const CACHED_SLOTS = 30_000;
const PREFETCHED_CALLS = 64;

/** Asking for its type makes the engine load an object, and can run no user code. */
function touch(value: unknown): number {
  return typeof value === 'string' ? 1 : 0;
}

export class Dispatcher {
  /** Never read. Storing it keeps the compiler from dropping the loads. */
  prefetchResult = 0;
  private isSuspending = false;

  constructor(private readonly registry: Registry) {}

  /** Has `finishFrame` return after the call in progress, or after the first that it makes. */
  suspend(): void {
    const { instance, mailbox } = this.registry.timeline;
    instance.words()[mailbox + STOP] = 0;
    this.isSuspending = true;
  }

  /**
   * Takes this step, and the rest of the frame. It returns false if it was suspended, and then
   * goes on when it is given `FRAME_UNFINISHED`.
   */
  finishFrame(step: number): boolean {
    const { registry } = this;
    const { core, address, instance, mailbox } = registry.timeline;
    let words = instance.words();
    do {
      if (step === CALL_COCOS_TIMERS) this.callCocosTimers(words, instance.doubles, mailbox);
      else if (step === CALL_EXACT_TIMERS) this.callExactTimers(words, instance.doubles, mailbox);
      else if (step === CALL_UPDATES) this.callUpdates(words, instance.doubles, mailbox);
      else if (step === CALL_STEADY_TIMERS) this.callSteadyTimers(words, instance.doubles, mailbox);
      else if (step === CALL_COLD_TIMERS) this.callColdTimers(words, instance.doubles, mailbox);
      else this.isSuspending = false;
      if (this.isSuspending) return false;
      step = core.nextStep(address);
      words = instance.words();
      if (words[mailbox + NEWS] & TIMERS_ENDED) {
        registry.closures.forgetEnded();
        words = instance.words();
      }
    } while (step !== FRAME_DONE);
    registry.forgetFrame();
    if (words[mailbox + NEWS] !== 0) registry.errors.reportNews(registry.timeline);
    this.isSuspending = false;
    return true;
  }

  private report(error: unknown, callback: unknown, target: unknown): void {
    this.registry.errors.report(error, { callback, target } as ErrorSource);
  }

  private callCocosTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { timers } = this.registry.closures;
    const dt = doubles[(mailbox + SEAT_DT) >> 1];
    const slots = words[mailbox + SEAT_SLOTS];
    const elapsed = words[mailbox + SEAT_ELAPSED];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let seat = words[cursor];
    let slot = words[slots + seat];
    let nextCallback = timers[slot];
    let nextSelf = timers[slot + 1];
    let callback: unknown;
    let self: unknown;
    try {
      do {
        callback = nextCallback;
        self = nextSelf;
        const waited = doubles[elapsed + seat] + dt;
        words[cursorAt] = ++cursor;
        seat = words[cursor];
        slot = words[slots + seat];
        nextCallback = timers[slot];
        nextSelf = timers[slot + 1];
        (callback as TimerCallback).call(self, waited);
      } while (cursor < words[stopAt]);
    } catch (error) {
      this.report(error, callback, self);
    }
  }

  /** Takes the run a part at a time. A callback may overwrite the list, which only spoils a prefetch. */
  private callColdTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { closures, targets } = this.registry;
    const slots = words[mailbox + SEAT_SLOTS];
    const stop = words[mailbox + STOP];
    let listed = words[LIST];
    let at = words[mailbox + CURSOR];
    do {
      let strings = 0;
      for (const end = Math.min(at + PREFETCHED_CALLS, stop); at < end; at++) {
        const slot = words[slots + words[at]];
        strings += touch(closures.timers[slot]) + touch(closures.timers[slot + 1]);
        strings += touch(targets.keys[words[listed++]]);
      }
      this.prefetchResult = strings;
      words[mailbox + STOP] = at;
      this.callCocosTimers(words, doubles, mailbox);
    } while (at < stop && words[mailbox + STOP] === at && words[mailbox + CURSOR] === at);
  }

  /** One number serves every call, so none is boxed for each. */
  private callSteadyTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { timers } = this.registry.closures;
    // Adding 0 turns -0 into 0, as adding it to an elapsed time of 0 does in Cocos.
    const dt = doubles[(mailbox + SEAT_DT) >> 1] + 0;
    const slots = words[mailbox + SEAT_SLOTS];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let slot = words[slots + words[cursor]];
    let nextCallback = timers[slot];
    let nextSelf = timers[slot + 1];
    let callback: unknown;
    let self: unknown;
    try {
      do {
        callback = nextCallback;
        self = nextSelf;
        words[cursorAt] = ++cursor;
        slot = words[slots + words[cursor]];
        nextCallback = timers[slot];
        nextSelf = timers[slot + 1];
        (callback as TimerCallback).call(self, dt);
      } while (cursor < words[stopAt]);
    } catch (error) {
      this.report(error, callback, self);
    }
  }

  private callExactTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { exact } = this.registry.closures;
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let prefetchedTo = exact.length > CACHED_SLOTS ? cursor : 0;
    let word = 0;
    let callback: unknown;
    let second: unknown;
    try {
      do {
        if (cursor === prefetchedTo) prefetchedTo = this.prefetch(words, cursor, words[stopAt]);
        const entry = cursor;
        word = words[entry + ENTRY_WORD];
        const slot = (word & ID_MASK) << 1;
        callback = exact[slot];
        second = exact[slot + 1];
        cursor += ENTRY_WORDS;
        words[cursorAt] = cursor;
        if (word & IS_HANDLE) {
          if (word & IS_ONE_SHOT) exact[slot] = exact[slot + 1] = undefined;
          (callback as (argument: unknown) => void)(second);
        } else {
          (callback as TimerCallback).call(second, doubles[(entry + ENTRY_VALUE) >> 1]);
        }
      } while (word < ENDS_RUN && cursor < words[stopAt]);
    } catch (error) {
      this.report(error, userCallback(callback, second), word & IS_HANDLE ? undefined : second);
    }
  }

  /** Reading the objects of many calls at once lets their cache misses overlap. */
  private prefetch(words: Int32Array, first: number, stop: number): number {
    const { exact, hasDroppable } = this.registry.closures;
    const end = Math.min(first + PREFETCHED_CALLS * ENTRY_WORDS, stop);
    let strings = 0;
    for (let entry = first; entry < end; entry += ENTRY_WORDS) {
      const slot = (words[entry + ENTRY_WORD] & ID_MASK) << 1;
      strings += touch(exact[slot]) + touch(exact[slot + 1]);
    }
    for (let entry = first; hasDroppable && entry < end; entry += ENTRY_WORDS) {
      const slot = (words[entry + ENTRY_WORD] & ID_MASK) << 1;
      if (exact[slot] === runTask) strings += touch((exact[slot + 1] as Task).lookAhead);
    }
    this.prefetchResult = strings;
    return end;
  }

  private callUpdates(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { updaters } = this.registry.closures;
    const dt = doubles[(mailbox + DT) >> 1];
    const rates = words[mailbox + UPDATE_RATES];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let next = updaters[words[cursor + ENTRY_WORD]];
    let updater: Updatable | undefined;
    try {
      do {
        const entry = cursor;
        updater = next;
        cursor += ENTRY_WORDS;
        words[cursorAt] = cursor;
        next = updaters[words[cursor + ENTRY_WORD]];
        if (rates === 0) updater?.update?.(dt);
        else updater?.update?.(dt * doubles[rates + words[entry + ENTRY_WORD]]);
      } while (cursor < words[stopAt]);
    } catch (error) {
      this.report(error, updater?.update, updater);
    }
  }
}
