import type { Clock } from './clock.ts';
import { Coroutine } from './coroutine.ts';
import { Waitable, type Waiter } from './waitable.ts';

/** Seconds, nothing for the next frame, or a process or another `Waitable`. */
// biome-ignore lint/suspicious/noConfusingVoidType: it is the type of a bare `yield` in some compilers
export type Yielded = number | undefined | null | void | Waitable<unknown>;

/** The generator of a process. */
// biome-ignore lint/suspicious/noExplicitAny: a plain `yield` gives whatever it waited for
export type Routine<Result = void> = Generator<Yielded, Result, any>;

/** A generator that a scheduler drives. Yielding it waits for its end, and gives its result. */
export class Process<Result = unknown> extends Waitable<Result> {
  private readonly _coroutine: Coroutine;

  /** @internal */
  constructor(clock: Clock, generator: Routine<Result>) {
    super();
    this._coroutine = new Coroutine(clock, generator);
    this._coroutine.start();
  }

  /** False once it has returned, thrown or been cancelled. */
  get isActive(): boolean {
    return this._coroutine.isActive;
  }

  /** What it returned. */
  get result(): Result | undefined {
    return this._coroutine.result as Result | undefined;
  }

  /** Throws an `Interrupt` at its `yield`, at this instant, once the call in progress has returned. */
  interrupt(cause?: unknown): void {
    this._coroutine.interrupt(cause);
  }

  /** Ends it, and runs its `finally` blocks. */
  cancel(): void {
    this._coroutine.cancel();
  }

  subscribe(waiter: Waiter<Result>): () => void {
    return this._coroutine.subscribe(waiter as Waiter<unknown>);
  }
}
