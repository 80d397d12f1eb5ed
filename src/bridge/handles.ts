// Keeps the core's handles in step with their callbacks.

import { ENDLESS_CHAIN, IN_THE_PAST, NO_INTERVAL } from '../../assembly/protocol.ts';
import { badValue, disposed, endlessChain, tooManyTimers } from '../errors.ts';
import type { ErrorLog } from './error-log.ts';
import type { Timeline } from './timeline.ts';

export class Handles {
  /** That of the newest handle. */
  generation = 0;
  isClosed = false;

  constructor(
    readonly timeline: Timeline,
    private readonly slots: unknown[],
    private readonly errors: ErrorLog,
  ) {}

  /** Returns the id, or 0 for a link of a runaway chain, which is not scheduled. */
  add(
    kind: number,
    seconds: number,
    callback: unknown,
    argument: unknown,
    priority: number,
  ): number {
    const { timeline, slots } = this;
    if (this.isClosed) throw disposed('scheduler');
    const id = timeline.core.addHandle(
      timeline.address,
      kind,
      seconds,
      priority,
      ++this.generation,
    );
    if (id < 0) return this.refuse(id, seconds);
    slots[2 * id] = callback;
    slots[2 * id + 1] = argument;
    return id;
  }

  cancel(id: number, generation: number): void {
    const { timeline, slots } = this;
    if (timeline.core.cancelHandle(timeline.address, id, generation) === 0) return;
    slots[2 * id] = slots[2 * id + 1] = undefined;
  }

  refuse(refusal: number, seconds: number): number {
    if (refusal === ENDLESS_CHAIN) {
      this.errors.reportRunaway(endlessChain);
      return 0;
    }
    if (refusal === NO_INTERVAL) throw badValue(RangeError, 'interval', 'above 0', seconds);
    if (refusal !== IN_THE_PAST) throw tooManyTimers();
    const now = this.timeline.core.now(this.timeline.address);
    throw badValue(RangeError, 'time', `now (${now}) or later`, seconds);
  }
}
