import { Scheduler } from '../scheduler.ts';
import { defaultTargetKey } from '../target-index.ts';
import type { SchedulerOptions } from '../types.ts';

interface MaybeNode {
  uuid?: unknown;
  _stageNode?: { timers: { isPaused: boolean } };
}

/** A node is itself, whatever id a subclass gives it, or two nodes could share their timers. */
function targetKey(target: MaybeNode): unknown {
  return target._stageNode ? target : defaultTargetKey(target);
}

/** The scheduler of a director or a subtree. */
export class NodeScheduler extends Scheduler {
  /** Its subtree is inactive. */
  isHeld = false;

  constructor(options: Omit<SchedulerOptions, 'targetKey'>) {
    super({ ...options, targetKey });
  }

  /** Undoing `pauseAllTargets` must not wake what is inactive or off stage. */
  override resumeTarget(target: object): void {
    const isHeld =
      target instanceof NodeScheduler
        ? target.isHeld
        : (target as MaybeNode)?._stageNode?.timers.isPaused;
    if (!isHeld) super.resumeTarget(target);
  }
}
