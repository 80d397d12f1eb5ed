// A simulation's run: legs of the scheduler's own calls, between the times at which batches are due.

import { FRAME_DONE, FRAME_UNFINISHED, IN_THE_PAST } from '../../assembly/protocol.ts';
import { insideFrame, inThePast } from '../errors.ts';
import type { Frames } from './frames.ts';
import { afterPromises, inNextTask, repeatAfter } from './promises.ts';
import type { Registry } from './registry.ts';

/** An asynchronous run lets the event loop take a turn after this many calls. */
const CALLS_PER_TASK = 1024;

export class Runs {
  private until = Infinity;
  private isFirstLeg = false;
  private isStopping = false;
  private isLegOpen = false;

  constructor(
    private readonly registry: Registry,
    private readonly frames: Frames,
  ) {
    registry.errors.onKept = () => this.stop();
  }

  run(until: number): void {
    this.open('run', until);
    try {
      while (!this.isStopping && this.advance(false, false));
    } finally {
      this.close();
    }
  }

  step(): boolean {
    this.open('step', Infinity);
    try {
      return this.advance(true, false);
    } finally {
      this.close();
    }
  }

  /** Any call may settle a promise, so it waits after each. The leg stays open meanwhile. */
  runAsync(until: number): Promise<void> {
    this.open('runAsync', until);
    let calls = 0;
    return repeatAfter(
      (goOn) => (++calls % CALLS_PER_TASK ? afterPromises(goOn) : inNextTask(goOn)),
      () => {
        let goesOn = false;
        try {
          if (this.isLegOpen) this.frames.dispatcher.finishFrame(FRAME_UNFINISHED);
          this.isLegOpen = false;
          goesOn = !this.isStopping && this.advance(true, true);
        } finally {
          if (!goesOn) this.close();
        }
        return !goesOn;
      },
    );
  }

  stop(): void {
    const { core, address } = this.registry.timeline;
    this.isStopping = true;
    core.cutLeg(address);
  }

  private open(method: string, until: number): void {
    const { registry } = this;
    if (registry.timeline.isInFrame) throw insideFrame(method);
    registry.timeline.isInFrame = registry.isInRun = this.isFirstLeg = true;
    this.until = until;
    this.isStopping = false;
  }

  private close(): void {
    this.registry.timeline.isInFrame = this.registry.isInRun = false;
    this.frames.close();
  }

  /** Makes the next calls, and returns false if none was left. It may suspend after the first. */
  private advance(isOneCall: boolean, suspends: boolean): boolean {
    const { errors, timeline } = this.registry;
    const { core, address } = timeline;
    const { dispatcher } = this.frames;
    const batches = timeline.isExact ? this.frames.batches : undefined;
    let limit = this.until;
    batches?.forEach((batch) => {
      limit = Math.min(core.batchDueAt(batch.timeline.address), limit);
    });
    const step = core.beginLeg(address, limit, +this.isFirstLeg);
    if (step === IN_THE_PAST) throw inThePast('until', core.now(address), this.until);
    if (step !== FRAME_UNFINISHED) this.isFirstLeg = false;
    if (step === FRAME_DONE) {
      return !!batches && Array.from(batches).some((batch) => batch.takeTurn(errors));
    }
    if (isOneCall) core.cutLeg(address);
    if (suspends) dispatcher.suspend();
    this.isLegOpen = !dispatcher.finishFrame(step);
    return true;
  }
}
