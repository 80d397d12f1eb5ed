// Makes the calls that the core asks for, and keeps what they throw.

import {
  CALL_STEADY_TIMERS,
  CALL_TIMERS,
  CALL_UPDATES,
  CURSOR,
  ENTRY_VALUE,
  ENTRY_WORD,
  ENTRY_WORDS,
  FRAME_DONE,
  ID_MASK,
  STOP,
} from '../assembly/protocol.ts';
import { combine, stalledTimer } from './errors.ts';
import type { Registry } from './registry.ts';
import type { TimerCallback } from './types.ts';

/** Fewer closures than this stay in the cache. */
const CACHED_SLOTS = 30_000;
const PREFETCHED_WORDS = 64 * ENTRY_WORDS;

/** Asking for its type makes the engine load the object, and can run no user code. */
function countString(value: unknown): number {
  return typeof value === 'string' ? 1 : 0;
}

function slotOf(word: number): number {
  return (word & ID_MASK) << 1;
}

export class Dispatcher {
  private errors: unknown[] | undefined;
  private reportedRunaway = false;
  private prefetchedTo = 0;
  /** Never read. Storing it keeps the compiler from dropping the loads. */
  prefetchResult = 0;

  constructor(
    private readonly registry: Registry,
    private readonly isExact: boolean,
    private readonly onError: ((error: unknown) => void) | undefined,
  ) {}

  runFrame(dt: number): void {
    const { timeline } = this.registry;
    const step = timeline.core.beginFrame(timeline.handle, dt);
    if (step !== FRAME_DONE) this.runSteps(step, dt);
  }

  private runSteps(step: number, dt: number): void {
    const { registry } = this;
    const { core, handle } = registry.timeline;
    this.reportedRunaway = false;
    do {
      // Adding 0 turns -0 into 0, as adding it to an elapsed time of 0 does in Cocos.
      if (step === CALL_TIMERS) this.callTimers(this.isExact ? 0 : dt + 0);
      else if (step === CALL_STEADY_TIMERS) this.callSteadyTimers(dt + 0);
      else if (step === CALL_UPDATES) this.callUpdates(dt);
      step = core.nextStep(handle);
      registry.forgetEnded();
    } while (step !== FRAME_DONE);
    registry.emptiedInOwnTurn = undefined;
    if (this.isExact && registry.timeline.hasStalled()) this.report(stalledTimer());
  }

  // Each loop fetches the next callback before it makes a call, so that a mispredicted call does
  // not also wait for those loads. Its one check after a call, of STOP, catches any change to the
  // run, and growth of the memory too, since an outgrown view reads as blank.

  /** An entry's value is the time that had passed before `dt`. */
  private callTimers(dt: number): void {
    const { engine, mailbox } = this.registry.timeline;
    const { closures } = this.registry;
    const { slots } = closures;
    const words = engine.words();
    const { doubles } = engine;
    const stop = words[mailbox + STOP];
    let entry = words[mailbox + CURSOR];
    let word = words[entry + ENTRY_WORD];
    let callback = slots[slotOf(word)];
    let self = slots[slotOf(word) + 1];
    try {
      do {
        const called = entry;
        const calledWord = word;
        const calledCallback = callback as TimerCallback;
        const calledSelf = self;
        words[mailbox + CURSOR] = called;
        entry = (entry + ENTRY_WORDS) | 0;
        word = entry < stop ? words[entry + ENTRY_WORD] : 0;
        callback = slots[slotOf(word)];
        self = slots[slotOf(word) + 1];
        if (calledWord < 0 && slots.length > CACHED_SLOTS)
          this.prefetchLastCalls(words, entry, stop);
        closures.recent = calledWord & ID_MASK;
        calledCallback.call(calledSelf, doubles[(called + ENTRY_VALUE) >> 1] + dt);
        if (calledWord < 0 && words[called + ENTRY_WORD] < 0) return;
      } while (entry < words[mailbox + STOP]);
    } catch (error) {
      this.report(error);
    }
  }

  /**
   * A last call tends to schedule another, which reads its target's key. Reading the objects of
   * many calls first lets their cache misses overlap.
   */
  private prefetchLastCalls(words: Int32Array, first: number, stop: number): void {
    const ahead = this.prefetchedTo - first;
    if (first >= stop || (ahead > 0 && ahead < PREFETCHED_WORDS)) return;
    const { closures, targets, timeline } = this.registry;
    const end = Math.min(first + PREFETCHED_WORDS, stop);
    let strings = 0;
    for (let entry = first; entry < end; entry += ENTRY_WORDS) {
      const timer = words[entry + ENTRY_WORD] & ID_MASK;
      const key = targets.keys[timer && timeline.core.targetOf(timeline.handle, timer)];
      strings +=
        countString(closures.callbackOf(timer)) +
        countString(closures.thisOf(timer)) +
        countString(key);
    }
    this.prefetchedTo = end;
    this.prefetchResult = strings;
  }

  private callSteadyTimers(dt: number): void {
    const { engine, mailbox } = this.registry.timeline;
    const { slots } = this.registry.closures;
    const words = engine.words();
    const stop = words[mailbox + STOP];
    let entry = words[mailbox + CURSOR];
    let slot = slotOf(words[entry + ENTRY_WORD]);
    let callback = slots[slot];
    let self = slots[slot + 1];
    try {
      do {
        const calledCallback = callback as TimerCallback;
        const calledSelf = self;
        words[mailbox + CURSOR] = entry;
        entry = (entry + ENTRY_WORDS) | 0;
        slot = entry < stop ? slotOf(words[entry + ENTRY_WORD]) : 0;
        callback = slots[slot];
        self = slots[slot + 1];
        calledCallback.call(calledSelf, dt);
      } while (entry < words[mailbox + STOP]);
    } catch (error) {
      this.report(error);
    }
  }

  private callUpdates(dt: number): void {
    const { engine, mailbox } = this.registry.timeline;
    const { updaters } = this.registry.closures;
    const stop = engine.words()[mailbox + STOP];
    for (let entry = engine.words()[mailbox + CURSOR]; entry < stop; ) {
      const words = engine.words();
      words[mailbox + STOP] = stop;
      let updater = updaters[Math.max(words[entry + ENTRY_WORD], 0)];
      try {
        do {
          const called = updater;
          entry = (entry + ENTRY_WORDS) | 0;
          const target = entry < stop ? words[entry + ENTRY_WORD] : 0;
          updater = updaters[Math.max(target, 0)];
          called?.update?.(dt);
        } while (entry < words[mailbox + STOP]);
      } catch (error) {
        this.report(error);
      }
    }
  }

  /** A runaway may be refused a million times in a frame. Once is enough to say. */
  reportRunaway(makeError: () => Error): void {
    if (this.reportedRunaway) return;
    this.reportedRunaway = true;
    this.report(makeError());
  }

  report(error: unknown): void {
    const { onError } = this;
    if (onError) {
      try {
        onError(error);
        return;
      } catch (handlerError) {
        error = handlerError;
      }
    }
    this.errors ??= [];
    this.errors.push(error);
  }

  throwReported(): void {
    const { errors } = this;
    if (!errors) return;
    this.errors = undefined;
    throw combine(errors);
  }
}
