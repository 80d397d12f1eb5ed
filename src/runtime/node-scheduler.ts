import { Scheduler } from '../api/scheduler.ts';
import type { Scope } from '../api/scope.ts';
import { forEachDespiteErrors } from '../errors.ts';
import { defaultTargetKey } from '../lookup/keys.ts';
import type { SchedulerOptions } from '../types.ts';
import { beginFrame, endFrame, evacuate } from './moves.ts';

interface MaybeNode {
  uuid?: unknown;
  _stageNode?: { scope: Scope; timers: { isPaused: boolean; place(needsScope: boolean): void } };
}

/** Schedulers that are nested deeper than this take their frames in turn, not by recursion. */
const DEEPEST_RECURSION = 100;

let depth = 0;
const deepFrames: [NodeScheduler, number][] = [];

function enterFrame(): void {
  if (depth++ === 0) beginFrame();
}

function leaveFrame(): void {
  if (--depth === 0) endFrame();
}

/** A node is itself, whatever id a subclass gives it, or two nodes could share their timers. */
function targetKey(target: MaybeNode): unknown {
  return target._stageNode ? target : defaultTargetKey(target);
}

/** Undoing `pauseAllTargets` must not wake what is inactive or off stage. */
function isHeld(target: object): boolean {
  if (target instanceof NodeScheduler) return target.isHeld;
  return !!(target as MaybeNode)?._stageNode?.timers.isPaused;
}

/** The scheduler of a director or a subtree. */
export class NodeScheduler extends Scheduler {
  /** Its subtree is inactive. */
  isHeld = false;
  /** The schedulers of subtrees that it drives. They are part of the tree, and outlast a clearing. */
  private readonly nested = new Set<NodeScheduler>();
  private timeScale = 1;
  private readonly hasOnError: boolean;

  constructor(options: Omit<SchedulerOptions, 'targetKey'>) {
    super({ ...options, targetKey });
    this.hasOnError = !!options.onError;
  }

  drive(nested: NodeScheduler): void {
    this.nested.add(nested);
    if (!nested.hasOnError) nested._errors.onError = this._errors.onError;
    this.scheduleUpdate(nested, 0, nested.isHeld);
  }

  stopDriving(nested: NodeScheduler): void {
    this.nested.delete(nested);
    this.unscheduleUpdate(nested);
  }

  override unscheduleAllWithMinPriority(minPriority: number): void {
    evacuate(this);
    const nested = Array.from(this.nested);
    const paused = nested.map((each) => this.isTargetPaused(each));
    super.unscheduleAllWithMinPriority(minPriority);
    nested.forEach((each, index) => {
      if (this.nested.has(each)) this.scheduleUpdate(each, 0, paused[index]);
    });
  }

  override dispose(): void {
    this.nested.clear();
    super.dispose();
  }

  override resumeTarget(target: object): void {
    if (!isHeld(target)) super.resumeTarget(target);
  }

  override resumeTargets(targets: Iterable<object> | null | undefined): void {
    const isList = targets?.[Symbol.iterator];
    super.resumeTargets(isList ? Array.from(targets).filter((each) => !isHeld(each)) : targets);
  }

  override setTimeScale(timeScale: number): void {
    super.setTimeScale(timeScale);
    this.timeScale = super.getTimeScale();
  }

  override getTimeScale(): number {
    return this.timeScale;
  }

  /** A frame whose `dt` the time scale leaves alone. It gives a promise only if a wait ends in it. */
  takeFixedStep(dt: number): Promise<void> | undefined {
    super.setTimeScale(1);
    try {
      return this._updateSuspending(dt);
    } finally {
      super.setTimeScale(this.timeScale);
    }
  }

  /** @internal Nodes stay where they are while it is suspended too. */
  override _updateSuspending(dt: number): Promise<void> | undefined {
    let rest: Promise<void> | undefined;
    enterFrame();
    try {
      rest = super._updateSuspending(dt);
    } finally {
      if (!rest) leaveFrame();
    }
    return rest?.then(leaveFrame, (error) => {
      leaveFrame();
      throw error;
    });
  }

  override update(dt: number): void {
    if (depth < DEEPEST_RECURSION) {
      this.runFrame(dt);
    } else if (deepFrames.push([this, dt]) === 1) {
      try {
        forEachDespiteErrors(deepFrames, ([scheduler, seconds]) => scheduler.runFrame(seconds));
      } finally {
        deepFrames.length = 0;
      }
    }
  }

  private runFrame(dt: number): void {
    enterFrame();
    try {
      super.update(dt);
    } finally {
      leaveFrame();
    }
  }

  /** @internal */
  override _placeInTree(target: object): boolean {
    const timers = (target as MaybeNode)._stageNode?.timers;
    timers?.place(true);
    return !!timers;
  }

  /** @internal */
  override _scopeOf(target: object, parent: number): Scope {
    return (target as MaybeNode)?._stageNode?.scope ?? super._scopeOf(target, parent);
  }
}
