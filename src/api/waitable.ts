// What a process can wait for, besides time.

import { badValue } from '../errors.ts';
import type { Timer } from './timer.ts';

/** The process's side of one wait. */
export interface Waiter<Value> {
  /** False once it has a value or an error, or has been withdrawn. Then the next two do nothing. */
  readonly isWaiting: boolean;
  /** The `yield` gives this value, at this instant, once the call in progress has returned. */
  resolve(value: Value): void;
  /** The `yield` throws this. */
  reject(error: unknown): void;
  /** A timer on the clock of the process. */
  after(delay: number, callback: () => void): Timer;
  /** Calls `cleanUp` when the process ends, unless the function that this returns is called first. */
  onEnd(cleanUp: () => void): () => void;
}

/** Extend it to make your own. `yield* waitable` gives its value with its type. */
export abstract class Waitable<Value> {
  /**
   * Begins a wait, and may resolve it at once. Returns what undoes it, which is called if the
   * process will not get the value: before `resolve`, or after it if the process is stopped first.
   */
  abstract subscribe(waiter: Waiter<Value>): () => void;

  [Symbol.iterator](): Iterator<Waitable<Value>, Value, unknown> {
    return new Delegation(this);
  }
}

/** Yields its waitable, and returns what it is sent. A generator would need a compiler's runtime. */
class Delegation<Value> implements Iterator<Waitable<Value>, Value, unknown> {
  constructor(private waitable: Waitable<Value> | undefined) {}

  next(sent?: unknown): IteratorResult<Waitable<Value>, Value> {
    const { waitable } = this;
    this.waitable = undefined;
    return waitable ? { done: false, value: waitable } : { done: true, value: sent as Value };
  }

  throw(error: unknown): never {
    throw error;
  }
}

/** What `subscribe` returns for a wait that has taken nothing. */
export function nothingToUndo(): void {}

/** Not `instanceof`, as it may come from another copy of this package. */
export function isWaitable(value: unknown): value is Waitable<unknown> {
  return typeof (value as Waitable<unknown> | undefined)?.subscribe === 'function';
}

/** The error for something that cannot be waited for. */
export function badWaitable(name: string, value: unknown): Error {
  const given = value as { then?: unknown; next?: unknown } | undefined;
  let wanted = 'seconds, a process or a Waitable';
  if (typeof given?.then === 'function') wanted += ', not a promise';
  if (Array.isArray(value)) wanted += ' (for several, use all or race)';
  if (typeof given?.next === 'function') wanted += ' (for a generator, use yield* or spawn)';
  return badValue(TypeError, name, wanted, value);
}
