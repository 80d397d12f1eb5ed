import {
  CURSOR,
  ENDED_TARGET,
  ENDED_TIMER,
  ENDED_TIMER_TARGET,
  MAILBOX_WORDS,
  STALLED,
  STOP,
} from './protocol';
import { Entry } from './structures/entry';
import { Items } from './structures/items';

export const MAILBOX_SIZE: usize = MAILBOX_WORDS * sizeof<u32>();

/** The words through which the core and the facade talk during a frame. */
@unmanaged
export class Mailbox {
  @inline private get words(): Items<u32> {
    return changetype<Items<u32>>(this);
  }

  @inline get cursor(): Entry {
    return changetype<Entry>(this.words.get(CURSOR) << 2);
  }
  set cursor(entry: Entry) {
    this.words.set(CURSOR, <u32>entry.address >> 2);
  }
  @inline get stop(): usize {
    return this.words.get(STOP) << 2;
  }

  @inline postRun(first: Entry, end: Entry): void {
    this.cursor = first;
    this.words.set(STOP, <u32>end.address >> 2);
  }
  @inline get isInterrupted(): bool {
    return !this.stop;
  }
  /** Has the facade come back after the call in progress. */
  @inline interrupt(): void {
    this.words.set(STOP, 0);
  }

  @inline postEndedTimer(timer: u32, target: u32): void {
    this.words.set(ENDED_TIMER, timer);
    this.words.set(ENDED_TIMER_TARGET, target);
  }
  @inline postEndedTarget(target: u32): void {
    this.words.set(ENDED_TARGET, target);
  }
  @inline postStalled(): void {
    this.words.set(STALLED, 1);
  }
}
