// Finds the core's id for a target.
//
// Strings and numbers go in plain objects, which engines search fastest, with or without a JIT.
// Those grow fat and slow to fill, so a large scheduler moves its keys to the core's hash index.
// Any other key goes in a map.
//
// A target keeps its id when it has nothing left, as it is often given more. Such ids are collected
// as new ones are needed, or at once while any key is an object, which must not be kept alive.

import { LIST, MAX_TIMERS, UNHASHED } from '../../assembly/protocol.ts';
import { badTarget } from '../arguments.ts';
import type { Timeline } from '../bridge/timeline.ts';
import { tooManyTimers } from '../errors.ts';
import { ArrayCopy } from './array-copy.ts';
import { hashOf, isPlainKey } from './keys.ts';
import { LargeMap } from './large-map.ts';

const FEW_TARGETS = 1024;
const MANY_TARGETS = 60_000;

type Ids = Record<string | number, number | undefined>;

/** Takes the place in `keys` of an object that must not be kept alive. */
class StandIn {
  id = 0;
}

export interface IndexSnapshot {
  keys: ArrayCopy;
  collided: LargeMap | undefined;
  count: number;
  collectAt: number;
}

export class TargetIndex {
  /** By id. The key is kept, so that a target may change its own. */
  readonly keys: unknown[] = [undefined];
  readonly objects = new LargeMap();
  /** For the objects that have had a scope. Each keeps its own, which a restore may bring back. */
  private standIns: WeakMap<object, StandIn> | undefined = undefined;
  private hasStandIns = false;
  private byString: Ids = Object.create(null);
  private byNumber: Ids = {};
  /** Once keys are hashed: those whose hash another had first. */
  private collided: LargeMap | undefined = undefined;
  /** The hash of the key that was last missed, if it is free. */
  private freeHash = UNHASHED;
  /** No key is hashed, and none is an object. */
  private isAllPlain = true;
  private recent = 0;
  private count = 0;
  private collectAt = FEW_TARGETS;

  constructor(
    private readonly timeline: Timeline,
    readonly targetKey: (target: never) => unknown,
  ) {}

  /** 0 if it has no id, and so nothing scheduled. */
  find(target: unknown): number {
    if (typeof target === 'object' ? target === null : typeof target !== 'function') {
      throw badTarget(target);
    }
    const key = this.targetKey(target as never);
    let id: number | undefined;
    if (this.collided) id = isPlainKey(key) ? this.findHashed(key) : undefined;
    else if (typeof key === 'string') id = this.byString[key];
    else if (typeof key === 'number') id = this.byNumber[key];
    if (id !== undefined) return id;
    return this.isAllPlain ? 0 : this.findObject(key, target);
  }

  /** A quicker test than `find`, which may say no where it cannot tell. */
  surelyLacks(key: unknown): boolean {
    return typeof key === 'string' && this.isAllPlain && this.byString[key] === undefined;
  }

  /** A target that has gained a key since it was scheduled is still filed as an object. */
  private findObject(key: unknown, target: unknown): number {
    if (this.objects.size === 0 && !this.hasStandIns) return 0;
    const isOther = key !== target && key != null && !isPlainKey(key);
    return (isOther && this.findFiled(key)) || this.findFiled(target);
  }

  private findFiled(key: unknown): number {
    const standIn = this.standIns?.get(key as object);
    return standIn && this.keys[standIn.id] === standIn ? standIn.id : this.objects.get(key);
  }

  /** From now on, this id does not keep its key alive. */
  weaken(id: number): void {
    const key = this.keys[id];
    if (Object(key) !== key || !this.objects.get(key)) return;
    this.standIns ??= new WeakMap();
    const standIn = this.standIns.get(key as object) ?? new StandIn();
    standIn.id = id;
    this.hasStandIns = true;
    this.standIns.set(key as object, standIn);
    this.keys[id] = standIn;
    this.objects.delete(key);
  }

  private findHashed(key: string | number): number | undefined {
    const { keys, timeline } = this;
    // A callback mostly asks about its own target, and other code about the last that it named.
    let id = timeline.isInFrame ? timeline.core.turnTarget(timeline.address) : this.recent;
    if (keys[id] !== key) {
      const hash = hashOf(key);
      id = timeline.core.findTarget(timeline.address, hash);
      this.freeHash = id ? UNHASHED : hash;
      if (keys[id] !== key) id = (this.collided as LargeMap).get(key);
    }
    this.recent = id;
    return id || undefined;
  }

  /** Follows a `find` that missed this target. */
  add(target: object): number {
    return this.addKey(this.targetKey(target as never) ?? target);
  }

  /** For a key that has no object. */
  findKey(key: unknown): number {
    if (!isPlainKey(key)) return 0;
    return (this.collided ? this.findHashed(key) : this.idsLike(key)[key]) ?? 0;
  }

  private idsLike(key: unknown): Ids {
    return typeof key === 'string' ? this.byString : this.byNumber;
  }

  /** Follows a miss of this key. */
  addKey(key: unknown): number {
    const isObject = !isPlainKey(key);
    if (this.count >= this.collectAt || (isObject && !this.objects.size)) this.makeRoom(key);
    const { core, address } = this.timeline;
    const hash = this.collided && !isObject ? this.freeHash : UNHASHED;
    const id = core.createTarget(address, hash);
    if (id < 0) throw tooManyTimers();
    this.keys[id] = key;
    this.count++;
    this.recent = id;
    this.file(key, id);
    if (this.collided && !isObject && hash === UNHASHED) this.collided.add(key, id);
    return id;
  }

  // The next two leave hashed keys to their callers.

  private file(key: unknown, id: number): void {
    if (isPlainKey(key)) {
      if (!this.collided) this.idsLike(key)[key] = id;
      return;
    }
    this.isAllPlain = false;
    if (key instanceof StandIn) key.id = id;
    else this.objects.add(key, id);
  }

  private unfile(key: unknown): void {
    if (!isPlainKey(key)) this.objects.delete(key);
    else if (!this.collided) delete this.idsLike(key)[key];
  }

  private makeRoom(key: unknown): void {
    this.collect();
    this.collectAt = Math.min(2 * this.count + FEW_TARGETS, MAX_TIMERS);
    if (this.collided || this.count - this.objects.size < MANY_TARGETS) return;
    this.hashAll();
    if (isPlainKey(key)) this.findHashed(key);
  }

  private hashAll(): void {
    const { core, address } = this.timeline;
    const collided = new LargeMap();
    this.keys.forEach((key, id) => {
      if (!isPlainKey(key)) return;
      const hash = hashOf(key);
      if (core.findTarget(address, hash)) collided.add(key, id);
      else core.hashTarget(address, id, hash);
    });
    this.collided = collided;
    this.isAllPlain = false;
    this.dropPlainKeys();
  }

  /** Frees the ids of the targets that have nothing left. */
  collect(): void {
    const { keys, timeline } = this;
    const count = timeline.core.takeEmptiedTargets(timeline.address);
    if (!count) return;
    const words = timeline.instance.words();
    for (let at = words[LIST], end = at + count; at < end; at++) {
      const key = keys[words[at]];
      keys[words[at]] = undefined;
      this.unfile(key);
      this.collided?.delete(key);
    }
    this.count -= count;
    this.noteKinds();
  }

  private noteKinds(): void {
    this.isAllPlain = !(this.collided || this.hasStandIns || this.objects.size);
  }

  snapshot(earlier: IndexSnapshot | undefined): IndexSnapshot {
    const { keys, collided, count, collectAt } = this;
    return {
      keys: new ArrayCopy(keys, earlier?.keys),
      collided: collided?.copy(),
      count,
      collectAt,
    };
  }

  /** Follows the restoring of the core's targets. Only the keys that differ are filed again. */
  restore(snapshot: IndexSnapshot): void {
    if (!this.collided !== !snapshot.collided) this.clear();
    const { keys } = this;
    const changed: number[] = [];
    snapshot.keys.restore(keys, (id, replaced) => {
      if (replaced !== undefined) this.unfile(replaced);
      changed.push(id);
    });
    this.collided = snapshot.collided?.copy();
    for (const id of changed) if (keys[id] !== undefined) this.file(keys[id], id);
    this.count = snapshot.count;
    this.collectAt = snapshot.collectAt;
    this.recent = 0;
    this.hasStandIns = this.standIns !== undefined;
    this.noteKinds();
  }

  private dropPlainKeys(): void {
    this.byString = Object.create(null);
    this.byNumber = {};
  }

  /** Follows the core's freeing of every target. */
  clear(): void {
    if (!this.count && !this.collided) return;
    this.keys.length = 1;
    this.count = this.recent = 0;
    this.collectAt = FEW_TARGETS;
    this.collided = undefined;
    this.hasStandIns = false;
    this.isAllPlain = true;
    this.objects.clear();
    this.dropPlainKeys();
  }
}
