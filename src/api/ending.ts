// The end of a process, and what is waiting for it.

import type { Waiter } from './waitable.ts';

export class Ending {
  isOver = false;
  hasFailed = false;
  /** Its result, or its error. */
  outcome: unknown = undefined;
  private readonly listeners = new Set<() => void>();
  /** How many waiters have its error, or are on their way to it. A report counts as one. */
  private hearers = 0;

  constructor(private readonly report: (error: unknown) => void) {}

  /** Returns what takes the listener away. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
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
    if (this.isOver) tell();
    else this.listeners.add(tell);
    return () => {
      this.listeners.delete(tell);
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
    this.listeners.forEach((listener) => {
      this.listeners.delete(listener);
      try {
        listener();
      } catch (error) {
        this.report(error);
      }
    });
  }

  reportIfUnheard(): void {
    if (!this.hasFailed || this.hearers !== 0) return;
    this.hearers++;
    this.report(this.outcome);
  }
}
