// Makes the calls that the core asks for, a run at a time.
//
// Each loop moves the cursor before a call, and checks only STOP after it. That catches any change
// to the run, and growth of the memory too, since an outgrown view reads as blank. Fetching the next
// callback before a call means that a mispredicted call does not also wait for those loads.

import {
  CALL_COCOS_TIMERS,
  CALL_EXACT_TIMERS,
  CALL_STEADY_TIMERS,
  CHAIN_CUT,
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
  NEWS,
  SEAT_ELAPSED,
  SEAT_SLOTS,
  STOP,
  TIMER_STALLED,
  TIMERS_ENDED,
} from '../../assembly/protocol.ts';
import { endlessChain, stalledTimer } from '../errors.ts';
import type { TimerCallback } from '../types.ts';
import type { ErrorLog } from './error-log.ts';
import type { Registry } from './registry.ts';

/** Fewer closures than this stay in the cache. */
const CACHED_SLOTS = 30_000;
const PREFETCHED_CALLS = 64;

export class Dispatcher {
  /** Never read. Storing it keeps the compiler from dropping the loads. */
  prefetchResult = 0;

  constructor(
    private readonly registry: Registry,
    private readonly errors: ErrorLog,
  ) {}

  /** Takes this step, and the rest of the frame. */
  finishFrame(step: number): void {
    const { registry } = this;
    const { core, address, instance, mailbox } = registry.timeline;
    let words = instance.words();
    do {
      try {
        if (step === CALL_COCOS_TIMERS) this.callCocosTimers(words, instance.doubles, mailbox);
        else if (step === CALL_STEADY_TIMERS)
          this.callSteadyTimers(words, instance.doubles, mailbox);
        else if (step === CALL_EXACT_TIMERS) this.callExactTimers(words, instance.doubles, mailbox);
        else this.callUpdates(words, instance.doubles, mailbox);
      } catch (error) {
        this.errors.report(error);
      }
      step = core.nextStep(address);
      words = instance.words();
      if (words[mailbox + NEWS] & TIMERS_ENDED) {
        registry.closures.forgetEnded();
        words = instance.words();
      }
    } while (step !== FRAME_DONE);
    registry.forgetFrame();
    if (words[mailbox + NEWS] !== 0) this.reportRunaways();
  }

  private reportRunaways(): void {
    const news = this.registry.timeline.takeNews(TIMER_STALLED | CHAIN_CUT);
    if (news & TIMER_STALLED) this.errors.report(stalledTimer());
    if (news & CHAIN_CUT) this.errors.reportRunaway(endlessChain);
  }

  private callCocosTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { timers } = this.registry.closures;
    const dt = doubles[(mailbox + DT) >> 1];
    const slots = words[mailbox + SEAT_SLOTS];
    const elapsed = words[mailbox + SEAT_ELAPSED];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let seat = words[cursor];
    let slot = words[slots + seat];
    let callback = timers[slot];
    let self = timers[slot + 1];
    do {
      const called = callback as TimerCallback;
      const calledSelf = self;
      const waited = doubles[elapsed + seat] + dt;
      words[cursorAt] = ++cursor;
      seat = words[cursor];
      slot = words[slots + seat];
      callback = timers[slot];
      self = timers[slot + 1];
      called.call(calledSelf, waited);
    } while (cursor < words[stopAt]);
  }

  /** One number serves every call, so none is boxed for each. */
  private callSteadyTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { timers } = this.registry.closures;
    // Adding 0 turns -0 into 0, as adding it to an elapsed time of 0 does in Cocos.
    const dt = doubles[(mailbox + DT) >> 1] + 0;
    const slots = words[mailbox + SEAT_SLOTS];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let slot = words[slots + words[cursor]];
    let callback = timers[slot];
    let self = timers[slot + 1];
    do {
      const called = callback as TimerCallback;
      const calledSelf = self;
      words[cursorAt] = ++cursor;
      slot = words[slots + words[cursor]];
      callback = timers[slot];
      self = timers[slot + 1];
      called.call(calledSelf, dt);
    } while (cursor < words[stopAt]);
  }

  private callExactTimers(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { exact } = this.registry.closures;
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let prefetchedTo = exact.length > CACHED_SLOTS ? cursor : 0;
    do {
      if (cursor === prefetchedTo) prefetchedTo = this.prefetch(words, cursor, words[stopAt]);
      const entry = cursor;
      const word = words[entry + ENTRY_WORD];
      const slot = (word & ID_MASK) << 1;
      const callback = exact[slot] as (argument: unknown) => void;
      const second = exact[slot + 1];
      cursor += ENTRY_WORDS;
      words[cursorAt] = cursor;
      if (word & IS_HANDLE) {
        if (word & IS_ONE_SHOT) exact[slot] = exact[slot + 1] = undefined;
        callback(second);
      } else {
        callback.call(second, doubles[(entry + ENTRY_VALUE) >> 1]);
      }
      if (word >= ENDS_RUN) return;
    } while (cursor < words[stopAt]);
  }

  /** Reading the objects of many calls at once lets their cache misses overlap. */
  private prefetch(words: Int32Array, first: number, stop: number): number {
    const { exact } = this.registry.closures;
    const end = Math.min(first + PREFETCHED_CALLS * ENTRY_WORDS, stop);
    let strings = 0;
    for (let entry = first; entry < end; entry += ENTRY_WORDS) {
      const slot = (words[entry + ENTRY_WORD] & ID_MASK) << 1;
      // Asking for its type makes the engine load the object, and can run no user code.
      if (typeof exact[slot] === 'string') strings++;
      if (typeof exact[slot + 1] === 'string') strings++;
    }
    this.prefetchResult = strings;
    return end;
  }

  private callUpdates(words: Int32Array, doubles: Float64Array, mailbox: number): void {
    const { updaters } = this.registry.closures;
    const dt = doubles[(mailbox + DT) >> 1];
    const cursorAt = mailbox + CURSOR;
    const stopAt = mailbox + STOP;
    let cursor = words[cursorAt];
    let updater = updaters[words[cursor + ENTRY_WORD]];
    do {
      const called = updater;
      cursor += ENTRY_WORDS;
      words[cursorAt] = cursor;
      updater = updaters[words[cursor + ENTRY_WORD]];
      called?.update?.(dt);
    } while (cursor < words[stopAt]);
  }
}
