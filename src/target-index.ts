// Finds the core's id for a target.

import { UNHASHED } from '../assembly/protocol.ts';
import { checkTarget } from './arguments.ts';
import type { Timeline } from './core/timeline.ts';

/** Past this length, the hash that a `Map` has cached for a string beats computing one. */
const LONGEST_HASHED_KEY = 16;
const FNV_PRIME = 0x01000193;

export function defaultTargetKey(target: { uuid?: unknown; _id?: unknown }): unknown {
  return target.uuid || target._id || target;
}

/** Integers and short strings go in the core's index. Other keys go in a `Map`. */
function hashOf(key: unknown): number {
  if (typeof key === 'number') return key >= 0 && (key | 0) === key ? key | 0 : UNHASHED;
  if (typeof key !== 'string' || key.length > LONGEST_HASHED_KEY) return UNHASHED;
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash, FNV_PRIME) ^ key.charCodeAt(at);
  return hash & 0x3fffffff;
}

export class TargetIndex {
  /** By id. The key is kept, so that a target may change its own. */
  readonly keys: unknown[] = [undefined];
  /** The hash of the key that `find` last missed, for the core to file a new target under. */
  hash = UNHASHED;
  private readonly unhashed = new Map<unknown, number>();
  private count = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly targetKey: (target: never) => unknown,
  ) {}

  keyOf(target: unknown): unknown {
    checkTarget(target);
    return this.targetKey(target as never) ?? target;
  }

  /** 0 if the target has nothing scheduled. */
  find(key: unknown, target: unknown): number {
    const hash = hashOf(key);
    let id = 0;
    this.hash = hash;
    if (!this.count) return 0;
    if (hash === UNHASHED) {
      id = this.unhashed.get(key) ?? 0;
    } else {
      const { core, handle } = this.timeline;
      do id = core.findTarget(handle, hash, id);
      while (id && this.keys[id] !== key);
    }
    // A target that has gained an id since it was scheduled is still filed as an object.
    return id || key === target || !this.unhashed.size ? id : (this.unhashed.get(target) ?? 0);
  }

  /** Follows the `find` that missed this key. */
  add(id: number, key: unknown): void {
    this.keys[id] = key;
    if (this.hash === UNHASHED) this.unhashed.set(key, id);
    this.count++;
  }

  remove(id: number): void {
    if (this.unhashed.size) this.unhashed.delete(this.keys[id]);
    this.keys[id] = undefined;
    this.count--;
  }

  shrinkIfEmpty(): void {
    if (!this.count) this.keys.length = 1;
  }
}
