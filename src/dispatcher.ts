// Makes the calls that the core asks for, and keeps what they throw.

import {
  CALL_TIMERS,
  CALL_UPDATES,
  CURSOR,
  ENTRY_VALUE,
  ENTRY_WORD,
  ENTRY_WORDS,
  FRAME_DONE,
  ID_MASK,
  STALLED,
  STOP,
} from '../assembly/protocol.ts';
import { combine, stalledTimer } from './errors.ts';
import type { Registry } from './registry.ts';
import type { TimerCallback, Updatable } from './types.ts';

export class Dispatcher {
  private errors: unknown[] | undefined;
  private reportedRunaway = false;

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
    const { core, engine, handle, mailbox } = registry.timeline;
    this.reportedRunaway = false;
    do {
      if (step === CALL_TIMERS) this.callTimers(this.isExact ? 0 : dt + 0);
      else if (step === CALL_UPDATES) this.callUpdates(dt);
      step = core.nextStep(handle);
      registry.forgetEnded();
    } while (step !== FRAME_DONE);
    registry.emptiedInOwnTurn = undefined;
    if (this.isExact && engine.words()[mailbox + STALLED]) {
      engine.words()[mailbox + STALLED] = 0;
      this.report(stalledTimer());
    }
  }

  /** An entry's value is the time that had passed before `dt`. */
  private callTimers(dt: number): void {
    const { engine, mailbox } = this.registry.timeline;
    const { slots } = this.registry.closures;
    const words = engine.words();
    const { doubles } = engine;
    let entry = words[mailbox + CURSOR];
    // The one check after each call also ends the run if the call has outgrown these views.
    do {
      words[mailbox + CURSOR] = entry;
      const word = words[entry + ENTRY_WORD];
      const slot = 2 * (word & ID_MASK);
      const before = doubles[(entry + ENTRY_VALUE) >> 1];
      try {
        // Passing `dt` itself saves boxing a new number for each every-frame timer.
        if (before === 0) (slots[slot] as TimerCallback).call(slots[slot + 1], dt);
        else (slots[slot] as TimerCallback).call(slots[slot + 1], before + dt);
      } catch (error) {
        this.report(error);
      }
      if (word < 0) return;
      entry += ENTRY_WORDS;
    } while (entry < words[mailbox + STOP]);
  }

  private callUpdates(dt: number): void {
    const { engine, mailbox } = this.registry.timeline;
    const { updaters } = this.registry.closures;
    let words = engine.words();
    const stop = words[mailbox + STOP];
    for (let entry = words[mailbox + CURSOR]; entry < stop; entry += ENTRY_WORDS) {
      let target = words[entry + ENTRY_WORD];
      if (!target) {
        words = engine.words();
        target = words[entry + ENTRY_WORD];
      }
      if (target <= 0) continue;
      try {
        (updaters[target] as Updatable).update?.(dt);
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
