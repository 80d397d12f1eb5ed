import { combine } from '../errors.ts';
import type { ErrorHandler, ErrorSource } from '../types.ts';

/** A frame may throw millions of errors, each of which holds its stack. */
const MOST_KEPT = 100;
const NO_SOURCE = { callback: undefined, target: undefined };

/** What callbacks throw in a frame. It goes to `onError`, or is thrown when the frame ends. */
export class ErrorLog {
  private errors: unknown[] | undefined = undefined;
  private count = 0;
  /** Whether this frame has something to throw or forget. */
  isInUse = false;
  private hasRunaway = false;

  constructor(private readonly onError: ErrorHandler | undefined) {}

  report(error: unknown, source: ErrorSource = NO_SOURCE): void {
    const { onError } = this;
    if (onError) {
      try {
        onError(error, source);
        return;
      } catch (handlerError) {
        error = handlerError;
      }
    }
    this.isInUse = true;
    this.errors ??= [];
    if (++this.count <= MOST_KEPT) this.errors.push(error);
  }

  /** A runaway may be refused a million times in a frame. Once is enough to say. */
  reportRunaway(makeError: () => Error): void {
    if (this.hasRunaway) return;
    this.hasRunaway = this.isInUse = true;
    this.report(makeError());
  }

  endFrame(): void {
    const { errors, count } = this;
    this.count = 0;
    this.errors = undefined;
    this.hasRunaway = this.isInUse = false;
    if (errors) throw combine(errors, count);
  }
}
