import { Clock } from '../timing/exact/clocks';
import { Scheduler } from './scheduler';

/** A clock and a lifetime for a group of timers. Its siblings are `chain` and, before it, `key`. */
@unmanaged
export class Scope extends Clock {
  /** 0 for the scheduler, whose children are not linked. */
  parent: u32;
  firstChild: u32;
  /** 0 for a plain scope. */
  target: u32;
  clears: u32;
  /** 0 in a free record. */
  generation: f64;
  scale: f64;
  /** The product of the scales above and at it. */
  treeScale: f64;
  /** Some object of the facade stands for it. */
  hasHolder: bool;
  isPaused: bool;
  /** It or one above it is paused. */
  isTreePaused: bool;
  /** Its target's flag, or for a plain scope, its parent's. */
  isTargetPaused: bool;
}

export const SCOPE_SIZE = (offsetof<Scope>() + 7) & ~7;

export function scopeAt(scheduler: Scheduler, id: u32): Scope {
  return scheduler.exact.clocks.sized<Scope>(id, <u32>SCOPE_SIZE);
}

/** The next scope below `root` that is not below `id`, parents first, or 0. */
export function scopeAfter(scheduler: Scheduler, id: u32, root: u32): u32 {
  for (; id !== root; id = scopeAt(scheduler, id).parent) {
    const sibling = scopeAt(scheduler, id).chain;
    if (sibling) return sibling;
  }
  return 0;
}

/** The next scope below `root`, parents first, or 0. `plainOnly` passes by those of targets. */
export function nextScope(scheduler: Scheduler, id: u32, root: u32, plainOnly: bool): u32 {
  const child = scopeAt(scheduler, id).firstChild;
  id = child ? child : scopeAfter(scheduler, id, root);
  while (plainOnly && id && scopeAt(scheduler, id).target) id = scopeAfter(scheduler, id, root);
  return id;
}
