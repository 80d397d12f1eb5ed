// Finds the core's id for a target.

import { UNHASHED } from '../assembly/protocol.ts';
import { checkTarget } from './arguments.ts';
import type { Timeline } from './core/timeline.ts';

const MOST_HASHED_CHARACTERS = 8;
/** Separators such as `.` and `-` come before this one. */
const FIRST_ALPHANUMERIC = 48;
const FNV_PRIME = 0x01000193;

export function defaultTargetKey(target: { uuid?: unknown; _id?: unknown }): unknown {
  return target.uuid || target._id || target;
}

/** Ids differ at their end, as in `Node.123`, so the last word and the first letter are enough. */
function hashOf(key: unknown): number {
  if (typeof key === 'number') return key >= 0 && (key | 0) === key ? key | 0 : UNHASHED;
  if (typeof key !== 'string' || !key) return UNHASHED;
  let hash = key.charCodeAt(0);
  for (let at = key.length - 1; at > 0 && at >= key.length - MOST_HASHED_CHARACTERS; at--) {
    const code = key.charCodeAt(at);
    if (code < FIRST_ALPHANUMERIC) break;
    hash = Math.imul(hash, FNV_PRIME) ^ code;
  }
  return hash & 0x3fffffff;
}

/** The core's index holds one target for each hash. Any other, and every object, is in a `Map`. */
export class TargetIndex {
  /** By id. The key is kept, so that a target may change its own. */
  readonly keys: unknown[] = [undefined];
  /** The hash of the key that `find` last missed, for the core to file a new target under. */
  hash = UNHASHED;
  private readonly unhashed = new Map<unknown, number>();
  private hasCollided = false;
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
    const { core, handle } = this.timeline;
    this.hash = hashOf(key);
    if (!this.count) return 0;
    const id = this.hash === UNHASHED ? 0 : core.findTarget(handle, this.hash);
    if (id && this.keys[id] === key) return id;
    if (id) {
      this.hash = UNHASHED;
      this.hasCollided = true;
    }
    if (!this.unhashed.size) return 0;
    const found = (this.hash === UNHASHED || this.hasCollided) && this.unhashed.get(key);
    // A target that has gained an id since it was scheduled is still filed as an object.
    return found || (key !== target && this.unhashed.get(target)) || 0;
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
