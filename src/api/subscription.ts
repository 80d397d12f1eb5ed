import type { Clock } from './clock.ts';
import type { Ending } from './ending.ts';
import type { Timer } from './timer.ts';
import type { Waiter } from './waitable.ts';

interface Subscriber {
  readonly clock: Clock;
  readonly ending: Ending;
  wake(): void;
}

/** A process's one wait for a `Waitable`. */
export class Subscription implements Waiter<unknown> {
  isRejected = false;
  outcome: unknown = undefined;
  undo: (() => void) | undefined = undefined;

  constructor(
    private readonly subscriber: Subscriber,
    public isWaiting: boolean,
  ) {}

  resolve(value: unknown): void {
    if (!this.isWaiting) return;
    this.isWaiting = false;
    this.outcome = value;
    this.subscriber.wake();
  }

  reject(error: unknown): void {
    this.isRejected ||= this.isWaiting;
    this.resolve(error);
  }

  after(delay: number, callback: () => void): Timer {
    return this.subscriber.clock.after(delay, callback);
  }

  onEnd(cleanUp: () => void): () => void {
    return this.subscriber.ending.listen(cleanUp);
  }
}
