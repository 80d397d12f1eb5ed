// Hands a batch's calls to its handler.

import type { BatchHandler } from '../types.ts';
import type { ErrorLog } from './error-log.ts';
import { Timeline } from './timeline.ts';

export class Deliveries {
  timeline: Timeline;
  // Copies of the core's arrays, which a change made by the handler may move.
  private ids = new Uint32Array(0);
  private elapsed = new Float64Array(0);
  private times = new Float64Array(0);

  constructor(
    /** The scheduler's, which this keeps alive, as the batch's timeline reads it. */
    readonly parent: Timeline,
    readonly handler: BatchHandler,
    /** What the program knows it by. */
    readonly owner: object,
  ) {
    this.timeline = new Timeline(parent.isExact, parent);
  }

  /** Returns whether anything was due. */
  takeTurn(errors: ErrorLog): boolean {
    const { timeline, handler } = this;
    const count = timeline.core.beginBatch(timeline.address);
    if (count !== 0) {
      this.copyDue(count);
      const { ids, elapsed, times } = this;
      try {
        handler(ids.subarray(0, count), elapsed.subarray(0, count), times.subarray(0, count));
      } catch (error) {
        errors.report(error, { callback: handler, target: this.owner });
      }
    }
    timeline.core.endBatch(timeline.address);
    return (timeline.address !== 0 && errors.reportNews(timeline)) || count !== 0;
  }

  private copyDue(count: number): void {
    const { core, instance, address, isExact } = this.timeline;
    const { buffer } = instance.words();
    if (this.ids.length < count) {
      this.ids = new Uint32Array(1.25 * count);
      this.elapsed = new Float64Array(this.ids.length);
      this.times = new Float64Array(this.ids.length);
    }
    this.ids.set(new Uint32Array(buffer, core.dueEntities(address) >>> 0, count));
    this.elapsed.set(new Float64Array(buffer, core.dueElapsed(address) >>> 0, count));
    if (isExact) this.times.set(new Float64Array(buffer, core.dueTimes(address) >>> 0, count));
    else this.times.fill(core.now(this.parent.address), 0, count);
  }
}
