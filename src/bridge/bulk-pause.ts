// `pauseAllTargets`, and the `resumeTargets` that undoes it.

import { LIST } from '../../assembly/protocol.ts';
import { checkTarget } from '../arguments.ts';
import type { Handles } from './handles.ts';
import type { Registry } from './registry.ts';

function checked(targets: object[]): object[] {
  for (let index = 0; index < targets.length; index++) checkTarget(targets[index]);
  return targets;
}

/** Stands, in what `pauseAllTargets` returns, for the handles that existed then. */
export class PausedHandles {
  constructor(
    readonly handles: Handles,
    readonly generation: number,
  ) {}
}

/** One for each scheduler that has paused or resumed in bulk. It holds none of the targets. */
export class BulkPause {
  /** What the core listed for the last pause: a timer of each target, or its negated id. */
  private listed = new Int32Array(0);
  private count = 0;
  /** The keys under which targets were paused, for those that have changed theirs. */
  private formerKeys: WeakMap<object, { id: number; key: unknown }> | undefined = undefined;

  constructor(private readonly registry: Registry) {}

  /** Returns an object for each target that it reached. */
  pause(minPriority: number): object[] {
    const { closures, timeline, turnObject } = this.registry;
    const count = timeline.core.pauseAll(timeline.address, minPriority);
    this.count = count;
    this.formerKeys = undefined;
    if (!count) return [];
    if (this.listed.length < count) this.listed = new Int32Array(2 * count);
    const { listed } = this;
    const words = timeline.instance.words();
    const list = words[LIST];
    const turn = timeline.core.turnTarget(timeline.address);
    const reached = new Array<object>(count);
    for (let index = 0; index < count; index++) {
      const item = words[list + index];
      listed[index] = item;
      if (item > 0) reached[index] = closures.timers[2 * item + 1] as object;
      else reached[index] = (-item === turn ? turnObject : closures.updaters[-item]) as object;
    }
    return reached;
  }

  /** Resumes the targets that are where the last pause listed them, and returns the others. */
  resumeKnown(targets: object[]): object[] {
    const { closures, timeline } = this.registry;
    const { listed, count } = this;
    if (!count || !timeline.address) return checked(targets);
    // A timer that has ended must not be taken for its target's.
    closures.forgetEnded();
    timeline.core.reserveList(count);
    const words = timeline.instance.words();
    const list = words[LIST];
    const others: object[] = [];
    let known = 0;
    for (let index = 0; index < targets.length; index++) {
      const item = index < count ? listed[index] : 0;
      const object = item > 0 ? closures.timers[2 * item + 1] : closures.updaters[-item];
      // In exact timing, a handle may have taken the id, with the target as its argument.
      if (object === targets[index] && object !== undefined) words[list + known++] = item;
      else others.push(targets[index]);
    }
    checked(others);
    timeline.core.resumeListed(timeline.address, known);
    return others;
  }

  /** The id that a target had when it was paused, if its key has changed since it was scheduled. */
  formerId(target: object): number {
    if (!this.count) return 0;
    this.formerKeys ??= this.findChangedKeys();
    const former = this.formerKeys.get(target);
    return former && this.registry.targets.keys[former.id] === former.key ? former.id : 0;
  }

  private findChangedKeys(): WeakMap<object, { id: number; key: unknown }> {
    const { closures, targets } = this.registry;
    const changed = new WeakMap<object, { id: number; key: unknown }>();
    targets.keys.forEach((key, id) => {
      if (key === undefined) return;
      const objects = closures.timersOf(id).map((timer) => closures.timers[2 * timer + 1]);
      for (const object of [closures.updaters[id], ...objects]) {
        if (object && targets.find(object) !== id) changed.set(object as object, { id, key });
      }
    });
    return changed;
  }
}
