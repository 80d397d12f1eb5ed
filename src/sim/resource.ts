import { nothingToUndo, Waitable, type Waiter } from '../api/waitable.ts';
import { readNumber } from '../arguments.ts';
import { readCapacity } from './capacity.ts';
import { type Place, Queue } from './queue.ts';

/** So many servers, and a queue for them. */
export class Resource {
  readonly capacity: number;
  /** @internal */
  readonly _queue = new Queue<Turn>();
  /** @internal */
  _inUse = 0;

  constructor(capacity: number) {
    this.capacity = readCapacity(capacity);
  }

  /** How many turns are being held. */
  get inUse(): number {
    return this._inUse;
  }

  /** How many are in the queue. */
  get waiting(): number {
    return this._queue.size;
  }

  /** A turn to yield, and later to release. The lowest priority is served first. */
  request(priority?: number): Turn {
    return new Turn(this, readNumber('priority', priority));
  }
}

/** It joins its queue when it is yielded, and the `yield` gives it back once it is held. */
export class Turn extends Waitable<Turn> {
  private place: Place<Turn> | undefined = undefined;
  private waiter: Waiter<Turn> | undefined = undefined;
  /** While it is held: what keeps the end of its process from releasing it. */
  private forgetEnd: (() => void) | undefined = undefined;

  /** @internal */
  constructor(
    private readonly resource: Resource,
    private readonly priority: number,
  ) {
    super();
  }

  get isHeld(): boolean {
    return this.forgetEnd !== undefined;
  }

  /** Passes the server on. It does nothing for a turn that is not held. */
  release(): void {
    const { forgetEnd, resource } = this;
    if (!forgetEnd) return;
    this.forgetEnd = undefined;
    forgetEnd();
    resource._inUse--;
    if (resource._queue.size) resource._queue.takeFirst().value.grant();
  }

  subscribe(waiter: Waiter<Turn>): () => void {
    const { resource } = this;
    if (this.waiter) throw new Error('tickwork: the turn is being waited for already');
    if (this.isHeld) waiter.resolve(this);
    if (!waiter.isWaiting) return nothingToUndo;
    this.waiter = waiter;
    if (resource._inUse < resource.capacity) this.grant();
    else this.place = resource._queue.join(this, this.priority);
    return () => {
      if (this.place) resource._queue.leave(this.place);
      this.place = this.waiter = undefined;
      this.release();
    };
  }

  private grant(): void {
    const waiter = this.waiter as Waiter<Turn>;
    this.place = this.waiter = undefined;
    this.resource._inUse++;
    this.forgetEnd = waiter.onEnd(() => this.release());
    waiter.resolve(this);
  }
}
