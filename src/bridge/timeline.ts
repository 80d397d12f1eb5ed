// Where the core keeps one scheduler or batch, and when that is freed.

import { LIST, NEWS } from '../../assembly/protocol.ts';
import { type Lease, leaseInstance, retireIfUnused } from '../wasm/current.ts';
import type { Core, Instance } from '../wasm/instance.ts';

/** What is left to free when a timeline's owner has been collected. */
interface Remains {
  readonly lease: Lease;
  readonly isBatch: boolean;
  address: number;
}

function free(instance: Instance | undefined, remains: Remains): void {
  if (!instance || !remains.address) return;
  if (remains.isBatch) instance.core.destroyBatch(remains.address);
  else instance.core.destroyScheduler(remains.address);
  remains.address = 0;
  instance.timelines--;
  retireIfUnused(instance);
}

// There is only ever one, because V8 stops every finalizer if a busy registry is collected.
let finalizers: FinalizationRegistry<Remains> | undefined;
/** The core of a timeline that has been destroyed. It does nothing, and answers 0. */
let noCore: Core | undefined;

export class Timeline {
  core: Core;
  /** 0 once it is destroyed. */
  address: number;
  isInFrame = false;
  /** In words. */
  readonly mailbox: number;
  /** `undefined` once it is destroyed. */
  instance: Instance;
  private readonly remains: Remains;

  /** With a `parent` it is a batch's. It is destroyed when it is collected, if not before. */
  constructor(
    readonly isExact: boolean,
    parent: Timeline | undefined,
    startTime = 0,
  ) {
    const lease = parent ? parent.remains.lease : leaseInstance();
    const instance = parent ? parent.instance : (lease.instance as Instance);
    const { core } = instance;
    this.core = core;
    this.address = parent
      ? core.createBatch(parent.address)
      : core.createScheduler(+isExact, startTime);
    this.mailbox = this.address >>> 2;
    this.instance = instance;
    this.remains = { lease, isBatch: !!parent, address: this.address };
    instance.timelines++;
    if (typeof FinalizationRegistry !== 'function') return;
    finalizers ??= new FinalizationRegistry((remains) => free(remains.lease.instance, remains));
    finalizers.register(this, this.remains);
  }

  get isBatch(): boolean {
    return this.remains.isBatch;
  }

  /** A copy of what an export that returned this count has listed. */
  readList(count: number): Int32Array {
    if (count === 0) return new Int32Array(0);
    const words = this.instance.words();
    return words.slice(words[LIST], words[LIST] + count);
  }

  /** Where the core leaves a description, and reads one. Any call into the core may outgrow the view. */
  get description(): Float64Array {
    this.instance.words();
    return this.instance.description;
  }

  /** Which of these flags the core has set. They are reset. */
  takeNews(flags: number): number {
    const words = this.instance.words();
    const news = words[this.mailbox + NEWS];
    words[this.mailbox + NEWS] = news & ~flags;
    return news & flags;
  }

  destroy(): void {
    if (!this.address) return;
    free(this.instance, this.remains);
    noCore ??= Object.keys(this.core).reduce(
      (core, name) => Object.assign(core, { [name]: () => 0 }),
      {} as Core,
    );
    this.core = noCore;
    this.address = 0;
    this.instance = undefined as never;
  }
}
