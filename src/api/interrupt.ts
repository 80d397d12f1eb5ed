import { show } from '../errors.ts';

/**
 * What `Process.interrupt` throws at the process's `yield`. It is an `Error` with no stack, as
 * capturing one would cost more than a hundred events.
 */
export class Interrupt implements Error {
  readonly name = 'Interrupt';

  constructor(readonly cause?: unknown) {}

  get message(): string {
    return `tickwork: a process was interrupted${this.cause === undefined ? '' : ` by ${show(this.cause)}`}`;
  }
}

Object.setPrototypeOf(Interrupt.prototype, Error.prototype);
