// The end of a process, and what is waiting for it.

import type { Waiter } from './waitable.ts';

/** One of a ring. A `Set` would build a new table every few times that a process takes a turn. */
class Link {
  previous: Link = this;
  next: Link = this;

  constructor(readonly listener: () => void) {}

  /** Does nothing once it has left. */
  leave(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
    this.previous = this.next = this;
  }
}

export class Ending {
  isOver = false;
  hasFailed = false;
  /** Its result, or its error. */
  outcome: unknown = undefined;
  /** The ring's head, which is never called. */
  private readonly listeners = new Link(undefined as never);
  /** How many waiters have its error, or are on their way to it. A report counts as one. */
  private hearers = 0;

  constructor(private readonly report: (error: unknown) => void) {}

  /** Returns what takes the listener away. */
  listen(listener: () => void): () => void {
    const link = new Link(listener);
    link.next = this.listeners;
    link.previous = this.listeners.previous;
    link.previous.next = link.next.previous = link;
    return () => link.leave();
  }

  subscribe(waiter: Waiter<unknown>): () => void {
    let hasHeard = false;
    const tell = (): void => {
      if (!this.hasFailed) {
        waiter.resolve(this.outcome);
      } else if (waiter.isWaiting) {
        hasHeard = true;
        this.hearers++;
        waiter.reject(this.outcome);
      }
    };
    const stopListening = this.isOver ? undefined : this.listen(tell);
    if (this.isOver) tell();
    return () => {
      stopListening?.();
      if (!hasHeard) return;
      hasHeard = false;
      this.hearers--;
      this.reportIfUnheard();
    };
  }

  end(outcome: unknown, hasFailed: boolean): void {
    this.isOver = true;
    this.outcome = outcome;
    this.hasFailed = hasFailed;
    for (let link = this.listeners.next; link !== this.listeners; link = this.listeners.next) {
      const { listener } = link;
      link.leave();
      try {
        listener();
      } catch (error) {
        this.report(error);
      }
    }
  }

  reportIfUnheard(): void {
    if (!this.hasFailed || this.hearers !== 0) return;
    this.hearers++;
    this.report(this.outcome);
  }
}
