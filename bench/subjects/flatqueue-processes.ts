// The least that drives the same generators on a bare heap. It has no cancelling, scopes or errors.

import FlatQueue from 'flatqueue';
import type { Process, Routine, Waiter } from 'tickwork';
import type { Adapter } from '../driver.ts';

export default (() => {
  const queue = new FlatQueue<BareProcess>();
  let now = 0;

  class BareProcess {
    /** A heap cannot cancel, so an entry with another time is stale. */
    due = NaN;
    isWaiting = false;
    private isInterrupted = false;
    private sent: unknown = undefined;

    constructor(private readonly generator: Routine) {}

    resume(): void {
      const { generator, isInterrupted, sent } = this;
      this.due = NaN;
      this.isInterrupted = false;
      this.sent = undefined;
      const { value } = isInterrupted ? generator.throw('interrupt') : generator.next(sent);
      if (typeof value === 'number') {
        this.wakeIn(value);
      } else if (value) {
        this.isWaiting = true;
        value.subscribe(this as unknown as Waiter<unknown>);
      }
    }

    interrupt(): void {
      this.isInterrupted = true;
      this.wakeIn(0);
    }

    resolve(value: unknown): void {
      this.isWaiting = false;
      this.sent = value;
      this.wakeIn(0);
    }

    onEnd(): () => void {
      return () => {};
    }

    private wakeIn(delay: number): void {
      this.due = now + delay;
      queue.push(this, this.due);
    }
  }

  const spawn = (generator: Routine): Process => {
    const process = new BareProcess(generator);
    process.resume();
    return process as unknown as Process;
  };
  function* callAfter(delay: number, callback: () => void): Routine {
    yield delay;
    callback();
  }
  return {
    rules: 'exact',
    once: (callback, target, delay) => spawn(callAfter(delay, () => callback.call(target, delay))),
    events: (handle) => (delay, id) => void spawn(callAfter(delay, () => handle(id))),
    now: () => now,
    spawn,
    update(dt) {
      const end = now + dt;
      while (queue.length && (queue.peekValue() as number) <= end) {
        now = queue.peekValue() as number;
        const process = queue.pop() as BareProcess;
        if (process.due === now) process.resume();
      }
      now = end;
    },
  };
}) satisfies Adapter;
