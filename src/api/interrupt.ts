/** What `Process.interrupt` throws at the process's `yield`. */
export class Interrupt extends Error {
  override readonly name = 'Interrupt';

  constructor(readonly cause?: unknown) {
    super('tickwork: the process was interrupted');
  }
}
