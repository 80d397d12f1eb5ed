// Promises for timers.

import { AFTER } from '../../assembly/protocol.ts';
import { readNumber } from '../arguments.ts';
import type { Handles } from '../bridge/handles.ts';
import { badValue } from '../errors.ts';
import type { Abortable, WaitOptions } from '../types.ts';

function abortError(message: string): Error {
  return Object.assign(new Error(`tickwork: ${message}`), { name: 'AbortError' });
}

/** As for a timeout, a negative time is no time. */
export function readSeconds(seconds: unknown): number {
  return Math.max(readNumber('seconds', seconds), 0);
}

/** Rejects a wait when its signal aborts or its timer is dropped, and then lets go of the signal. */
export class SignalWatch {
  private readonly onAbort = (): void => {
    this.stopTimer();
    this.fail(this.signal.reason ?? abortError('the wait was aborted'));
  };

  constructor(
    private readonly signal: Abortable,
    private readonly reject: (reason: unknown) => void,
    private readonly stopTimer: () => void,
    /** It is in this set until the wait is over. */
    private readonly watches: Set<SignalWatch>,
  ) {
    watches.add(this);
    if (signal.aborted) this.onAbort();
    else signal.addEventListener('abort', this.onAbort);
  }

  end(): void {
    this.watches.delete(this);
    this.signal.removeEventListener('abort', this.onAbort);
  }

  drop(): void {
    this.fail(abortError('the wait was dropped'));
  }

  private fail(reason: unknown): void {
    this.end();
    this.reject(reason);
  }
}

export function readSignal(options: WaitOptions | undefined): Abortable | undefined {
  const signal = options?.signal ?? undefined;
  if (signal && typeof signal.addEventListener === 'function') return signal;
  if (signal !== undefined) throw badValue(TypeError, 'signal', 'an AbortSignal', signal);
}

export function waitOn(
  handles: Handles,
  watches: Set<SignalWatch>,
  seconds: unknown,
  options: WaitOptions | undefined,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const signal = readSignal(options);
    if (!signal) {
      handles.add(AFTER, readSeconds(seconds), resolve, undefined, 0);
      return;
    }
    const finish = (): void => {
      watch.end();
      resolve();
    };
    const id = handles.add(AFTER, readSeconds(seconds), finish, undefined, 0);
    const { generation } = handles;
    const watch = new SignalWatch(signal, reject, () => handles.cancel(id, generation), watches);
  });
}
