// During a frame, nested schedulers are at different points of it. So a node's timers finish the
// frame on the scheduler that began it, and move when all are in step again.

import type { Scheduler } from '../api/scheduler.ts';

export interface Mover {
  readonly scheduler: Scheduler | undefined;
  /** Takes its timers out of their scheduler. */
  leave(): void;
  /** Takes them to where they belong. */
  settle(): void;
}

export interface Placer {
  /** Puts its scope below its governor's. */
  place(): void;
}

let isInFrame = false;
const waiting = new Set<Mover>();
const followUps = new Set<Placer>();

export function beginFrame(): void {
  isInFrame = true;
}

export function endFrame(): void {
  isInFrame = false;
  if (waiting.size === 0 && followUps.size === 0) return;
  waiting.forEach((mover) => {
    waiting.delete(mover);
    mover.settle();
  });
  followUps.forEach((placer) => {
    followUps.delete(placer);
    placer.place();
  });
}

/** For one whose governor is not in its scheduler, as that may be waiting to move. */
export function placeAfterMoves(placer: Placer): void {
  if (waiting.size) followUps.add(placer);
}

export function requestMove(mover: Mover): void {
  if (isInFrame && (mover.scheduler || waiting.has(mover))) waiting.add(mover);
  else mover.settle();
}

export function cancelMove(mover: Mover): void {
  if (waiting.size) waiting.delete(mover);
}

/** Comes before a scheduler is cleared, so that it takes nothing from the nodes that have left it. */
export function evacuate(scheduler: Scheduler): void {
  waiting.forEach((mover) => {
    if (mover.scheduler === scheduler) mover.leave();
  });
}
