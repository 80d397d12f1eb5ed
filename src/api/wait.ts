// Promises for timers.

import { AFTER, SCOPE_CLEARS, SCOPE_RATE } from '../../assembly/protocol.ts';
import { readNumber } from '../arguments.ts';
import { lastGeneration, type Reference } from '../bridge/handles.ts';
import { runTask, type Task } from '../bridge/task.ts';
import { badValue } from '../errors.ts';
import type { Abortable, WaitOptions } from '../types.ts';
import { Timer } from './timer.ts';

function abortError(message: string): Error {
  return Object.assign(new Error(`tickwork: ${message}`), { name: 'AbortError' });
}

// The code after an `await` runs after the frame, by when its scope may have been cleared, even by
// the code of an earlier wait. So each scope's wait is looked at just before its own code would run.
let finished: Wait[] = [];
let delivered = 0;

function deliverNext(): void {
  finished[delivered++].deliver();
  if (delivered < finished.length) {
    void Promise.resolve().then(deliverNext);
  } else {
    finished = [];
    delivered = 0;
  }
}

/** A wait that has a signal or a scope. */
class Wait implements Task {
  private timer: Timer | undefined = undefined;
  private clears = 0;
  private isOver = false;

  constructor(
    private readonly source: Reference,
    private readonly signal: Abortable | undefined,
    private readonly resolve: () => void,
    private readonly reject: (reason: unknown) => void,
  ) {}

  private readonly onAbort = (): void => {
    this.timer?.cancel();
    this.end();
    this.reject(this.signal?.reason ?? abortError('the wait was aborted'));
  };

  start(seconds: number): void {
    const handles = this.source._handles;
    const id = handles.add(handles.idOf(this.source), AFTER, seconds, runTask, this, 0);
    if (!this.signal) return;
    this.timer = new Timer(handles, id, lastGeneration);
    handles.registry.closures.hasDroppable = true;
    if (this.signal.aborted) this.onAbort();
    else if (id) this.signal.addEventListener('abort', this.onAbort);
    else this.drop();
  }

  run(): void {
    if (!this.source._id) {
      this.end();
      this.resolve();
      return;
    }
    this.clears = this.readScope(SCOPE_CLEARS);
    if (finished.push(this) === 1) void Promise.resolve().then(deliverNext);
  }

  deliver(): void {
    if (this.isOver) return;
    if (this.readScope(SCOPE_CLEARS) !== this.clears) {
      this.drop();
    } else if (this.readScope(SCOPE_RATE) === 0) {
      this.start(0);
    } else {
      this.end();
      this.resolve();
    }
  }

  drop(): void {
    this.end();
    if (this.signal) this.reject(abortError('the wait was dropped'));
  }

  private end(): void {
    this.isOver = true;
    this.signal?.removeEventListener('abort', this.onAbort);
  }

  /** `NaN` if the scope is no more. */
  private readScope(field: number): number {
    const handles = this.source._handles;
    const id = handles.registry.isClosed ? 0 : handles.idOf(this.source);
    return id ? handles.timeline.core.readScope(handles.timeline.address, id, field) : NaN;
  }
}

export function waitOn(source: Reference, seconds: unknown, options?: WaitOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const signal = options?.signal ?? undefined;
    if (signal !== undefined && typeof signal.addEventListener !== 'function') {
      throw badValue(TypeError, 'signal', 'an AbortSignal', signal);
    }
    // As for a timeout, a negative time is no time.
    const wait = Math.max(readNumber('seconds', seconds), 0);
    if (signal || source._id) new Wait(source, signal, resolve, reject).start(wait);
    else source._handles.add(0, AFTER, wait, resolve, undefined, 0);
  });
}
