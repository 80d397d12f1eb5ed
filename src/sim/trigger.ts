import { Waitable, type Waiter } from '../api/waitable.ts';

/** A signal to yield. It wakes those that are waiting when it fires, and is not remembered. */
export class Trigger<Value = void> extends Waitable<Value> {
  private waiters = new Set<Waiter<Value>>();

  /** Wakes them in the order in which they began to wait. Their `yield` gives `value`. */
  fire(value: Value): void {
    const { waiters } = this;
    if (waiters.size === 0) return;
    this.waiters = new Set();
    waiters.forEach((waiter) => {
      waiter.resolve(value);
    });
  }

  subscribe(waiter: Waiter<Value>): () => void {
    const waiters = this.waiters.add(waiter);
    return () => waiters.delete(waiter);
  }
}
