import { Scheduler } from '../api/scheduler.ts';
import { defaultTargetKey } from '../lookup/keys.ts';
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

  override resumeTarget(target: object): void {
    if (!isHeld(target)) super.resumeTarget(target);
  }

  override resumeTargets(targets: Iterable<object> | null | undefined): void {
    const isList = targets?.[Symbol.iterator];
    super.resumeTargets(isList ? Array.from(targets).filter((each) => !isHeld(each)) : targets);
  }
}

/** Undoing `pauseAllTargets` must not wake what is inactive or off stage. */
function isHeld(target: object): boolean {
  if (target instanceof NodeScheduler) return target.isHeld;
  return !!(target as MaybeNode)?._stageNode?.timers.isPaused;
}
