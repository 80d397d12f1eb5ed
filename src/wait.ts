import { badValue } from './errors.ts';
import type { Abortable } from './types.ts';

/** The callback of the timer behind a wait. */
export interface Waiter {
  (): void;
  /** Stops listening to the signal, which would otherwise keep the waiting code alive. */
  detach(): void;
}

/** A promise for one timer, which `start` schedules. With a signal, `end` follows either outcome. */
export function waitFor(
  signal: Abortable | undefined,
  start: (done: Waiter) => void,
  end: (done: Waiter) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    if (signal != null && typeof signal.addEventListener !== 'function') {
      throw badValue(TypeError, 'signal', 'an AbortSignal', signal);
    }
    const done = (): void => {
      if (signal) {
        done.detach();
        end(done);
      }
      if (signal?.aborted) reject(signal.reason ?? new Error('tickwork: the wait was aborted'));
      else resolve();
    };
    done.detach = (): void => signal?.removeEventListener('abort', done);
    if (signal?.aborted) return done();
    start(done);
    signal?.addEventListener('abort', done);
  });
}
