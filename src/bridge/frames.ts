// A frame from its first step to the throwing of its errors, all at once or suspended for promises.

import { CLOCK_OVERFLOW, FRAME_DONE, FRAME_UNFINISHED } from '../../assembly/protocol.ts';
import { badValue, doAll, insideFrame } from '../errors.ts';
import type { Deliveries } from './deliveries.ts';
import { Dispatcher } from './dispatcher.ts';
import { afterPromises, repeatAfter } from './promises.ts';
import type { Registry } from './registry.ts';

/** The frame that is making calls now, if it can be suspended. A nested scheduler's cannot. */
let suspendable: Frames | undefined;

/** In all schedulers, so that a layer can tell whether what it did has left code to run. */
export let waitsEnded = 0;

/** Comes when a wait's promise is settled, so that its code can run before any later call. */
export function noteWaitEnded(): void {
  waitsEnded++;
  suspendable?.suspend();
}

export class Frames {
  readonly dispatcher: Dispatcher;
  /** In the order in which they were made. */
  batches: Set<Deliveries> | undefined = undefined;
  private hasWaitEnded = false;
  private isDispatching = false;

  constructor(private readonly registry: Registry) {
    this.dispatcher = new Dispatcher(registry);
  }

  /** Takes the step that `beginFrame` returned, and all that follows. */
  finish(step: number, dt: number): void {
    const { timeline } = this.registry;
    if (step < 0) {
      doAll(
        () => this.recover(step),
        () => step === FRAME_UNFINISHED && this.finish(this.begin(dt), dt),
      );
      return;
    }
    timeline.isInFrame = true;
    try {
      if (step !== FRAME_DONE) this.dispatcher.finishFrame(step);
      if (this.batches !== undefined) this.deliverBatches(this.batches);
    } finally {
      timeline.isInFrame = false;
    }
    this.close();
  }

  /** Deals with a refusal to begin. */
  private recover(refusal: number): void {
    if (refusal === CLOCK_OVERFLOW) {
      throw badValue(RangeError, 'the sum of dt times timeScale', 'finite', Infinity);
    }
    const { core, address } = this.registry.timeline;
    this.finish(core.nextStep(address), 0);
  }

  /** Finishes a frame that was left off, as by a stack overflow. */
  finishLeftOff(): void {
    const { core, address } = this.registry.timeline;
    if (core.isInFrame(address)) this.recover(FRAME_UNFINISHED);
  }

  /** Follows a frame or a run. */
  close(): void {
    const { errors, isClosed, timeline } = this.registry;
    if (isClosed) timeline.destroy();
    if (errors.isInUse) errors.endFrame();
  }

  /** A frame in which no wait ends is over when this returns, and gives no promise. */
  updateSuspending(dt: number): Promise<void> | undefined {
    const { registry } = this;
    if (registry.timeline.isInFrame) throw insideFrame('update');
    let step = this.begin(dt);
    for (; step < 0; step = this.begin(dt)) this.recover(step);
    let hasDelivered = false;
    const proceed = (): boolean => {
      const outer = suspendable;
      suspendable = this;
      registry.timeline.isInFrame = true;
      registry.isFrameSuspended = this.hasWaitEnded = false;
      try {
        this.isDispatching = true;
        const isOver = step === FRAME_DONE || this.dispatcher.finishFrame(step);
        this.isDispatching = false;
        step = isOver ? FRAME_DONE : FRAME_UNFINISHED;
        if (isOver && this.batches && !hasDelivered) this.deliverBatches(this.batches);
        hasDelivered = isOver;
        registry.isFrameSuspended = this.hasWaitEnded;
      } finally {
        suspendable = outer;
        registry.timeline.isInFrame = registry.isFrameSuspended;
      }
      if (registry.isFrameSuspended) return false;
      this.close();
      return true;
    };
    return proceed() ? undefined : repeatAfter(afterPromises, proceed);
  }

  suspend(): void {
    this.hasWaitEnded = true;
    if (this.isDispatching) this.dispatcher.suspend();
  }

  private begin(dt: number): number {
    return this.registry.timeline.core.beginFrame(this.registry.timeline.address, dt);
  }

  private deliverBatches(batches: Set<Deliveries>): void {
    const { errors, timeline } = this.registry;
    // A copy, or handlers that make batches could keep the frame going for ever.
    const all = Array.from(batches);
    for (let goesOn = true; goesOn; goesOn &&= timeline.isExact) {
      goesOn = false;
      for (const batch of all) if (batch.takeTurn(errors)) goesOn = true;
    }
  }
}
