// Promises for timers.

import { AFTER, NEXT_FRAME, SCOPE_CLEARS, SCOPE_RATE } from '../../assembly/protocol.ts';
import { readNumber } from '../arguments.ts';
import { noteWaitEnded } from '../bridge/frames.ts';
import { type Handles, lastGeneration, type Reference } from '../bridge/handles.ts';
import { runTask, type Task } from '../bridge/task.ts';
import { badValue } from '../errors.ts';
import type { Abortable, WaitOptions } from '../types.ts';
import { Timer } from './timer.ts';

function abortError(message: string): Error {
  return Object.assign(new Error(`tickwork: ${message}`), { name: 'AbortError' });
}

/** In a suspended frame a wait of no time is for the next, or a loop of them would hold it for ever. */
function kindOfWait({ registry }: Handles, seconds: number): number {
  return seconds === 0 && registry.isFrameSuspended ? NEXT_FRAME : AFTER;
}

/** The callback of a wait that has no signal or scope. */
export function endWait(resolve: () => void): void {
  resolve();
  noteWaitEnded();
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
export class Wait implements Task {
  private timer: Timer | undefined = undefined;
  private clears = 0;
  private isOver = false;
  generation = 0;

  constructor(
    private readonly source: Reference,
    private readonly signal: Abortable | undefined,
    private readonly resolve: () => void,
    private readonly reject: (reason: unknown) => void,
  ) {}

  private readonly onAbort = (): void => {
    this.timer?.cancel();
    this.end();
    noteWaitEnded();
    this.reject(this.signal?.reason ?? abortError('the wait was aborted'));
  };

  start(seconds: number): void {
    const handles = this.source._handles;
    const kind = kindOfWait(handles, seconds);
    const id = handles.add(handles.clockId(this.source), kind, seconds, runTask, this, 0);
    this.generation = lastGeneration;
    if (!this.signal) return;
    this.timer = new Timer(handles, id, this.generation);
    handles.registry.closures.hasDroppable = true;
    if (this.signal.aborted) this.onAbort();
    else if (id) this.signal.addEventListener('abort', this.onAbort);
    else this.drop();
  }

  run(): void {
    noteWaitEnded();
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
    if (!this.signal) return;
    noteWaitEnded();
    this.reject(abortError('the wait was dropped'));
  }

  private end(): void {
    this.isOver = true;
    this.signal?.removeEventListener('abort', this.onAbort);
  }

  private readScope(field: number): number {
    return this.source._handles.readScope(this.source, field);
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
    source._handles.registry.closures.mayHaveWaits = true;
    if (signal || source._id) new Wait(source, signal, resolve, reject).start(wait);
    else source._handles.add(0, kindOfWait(source._handles, wait), wait, endWait, resolve, 0);
  });
}
