import type { CallLog } from './call-log.ts';
import { isOuter } from './race.ts';

/** The mean number of calls a frame in each half of the swarm. */
export class CallRates {
  private frames = 0;
  private calls = 0;
  private outerCalls = 0;

  constructor(private readonly count: number) {}

  get inner(): number {
    return (this.calls - this.outerCalls) / this.frames;
  }

  get outer(): number {
    return this.outerCalls / this.frames;
  }

  addFrame({ dots, length }: CallLog): void {
    this.frames++;
    this.calls += length;
    for (let call = 0; call < length; call++) {
      if (isOuter(dots[call], this.count)) this.outerCalls++;
    }
  }
}
