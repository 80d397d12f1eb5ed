import { combine } from '../errors.ts';

/** What callbacks throw in a frame. It goes to `onError`, or is thrown when the frame ends. */
export class ErrorLog {
  private errors: unknown[] | undefined = undefined;
  /** Whether this frame has something to throw or forget. */
  isInUse = false;
  private hasRunaway = false;

  constructor(private readonly onError: ((error: unknown) => void) | undefined) {}

  report(error: unknown): void {
    const { onError } = this;
    if (onError) {
      try {
        onError(error);
        return;
      } catch (handlerError) {
        error = handlerError;
      }
    }
    this.isInUse = true;
    this.errors ??= [];
    this.errors.push(error);
  }

  /** A runaway may be refused a million times in a frame. Once is enough to say. */
  reportRunaway(makeError: () => Error): void {
    if (this.hasRunaway) return;
    this.hasRunaway = this.isInUse = true;
    this.report(makeError());
  }

  endFrame(): void {
    const { errors } = this;
    this.errors = undefined;
    this.hasRunaway = this.isInUse = false;
    if (errors) throw combine(errors);
  }
}
