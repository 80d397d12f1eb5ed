import { nothingToUndo, Waitable, type Waiter } from '../api/waitable.ts';
import { readCapacity } from './capacity.ts';
import { type Place, Queue } from './queue.ts';

interface Getter<Item> {
  readonly waiter: Waiter<Item>;
  taken: Place<Item> | undefined;
}

/** Items that are taken in the order in which they were put. */
export class Store<Item = unknown> {
  readonly capacity: number;
  /** @internal */
  readonly _items = new Queue<Item>();
  /** @internal */
  readonly _getters = new Queue<Getter<Item>>();
  /** @internal */
  readonly _puts = new Queue<Put<Item>>();
  private readonly getting: Waitable<Item> = new Get(this);

  constructor(capacity = Infinity) {
    this.capacity = readCapacity(capacity);
  }

  /** How many items it holds. */
  get size(): number {
    return this._items.size;
  }

  /** Adds the item now, or once there is room. Yield the result to wait for that. */
  put(item: Item): Put<Item> {
    const put = new Put(this, item);
    this._settle();
    return put;
  }

  /** Yield it to take the oldest item, once there is one. */
  get(): Waitable<Item> {
    return this.getting;
  }

  /** @internal Resolving a waiter may withdraw others, and so come back here. */
  _settle(): void {
    const { _items: items, _getters: getters, _puts: puts } = this;
    for (;;) {
      if (items.size && getters.size) {
        const getter = getters.takeFirst().value;
        getter.taken = items.takeFirst();
        getter.waiter.resolve(getter.taken.value);
      } else if (puts.size && items.size < this.capacity) {
        puts.takeFirst().value._accept();
      } else {
        return;
      }
    }
  }
}

class Get<Item> extends Waitable<Item> {
  constructor(private readonly store: Store<Item>) {
    super();
  }

  subscribe(waiter: Waiter<Item>): () => void {
    if (!waiter.isWaiting) return nothingToUndo;
    const { store } = this;
    const getter: Getter<Item> = { waiter, taken: undefined };
    const place = store._getters.join(getter);
    store._settle();
    return () => {
      store._getters.leave(place);
      if (getter.taken) store._items.rejoin(getter.taken);
      getter.taken = undefined;
      store._settle();
    };
  }
}

/** An item on its way into a store. Yielding it again after an interrupt never adds the item twice. */
export class Put<Item = unknown> extends Waitable<void> {
  private place: Place<Put<Item>> | undefined;
  private waiter: Waiter<void> | undefined = undefined;
  private hasActed = false;

  /** @internal */
  constructor(
    private readonly store: Store<Item>,
    private readonly item: Item,
  ) {
    super();
    this.place = store._puts.join(this);
  }

  /** Whether the item has found room. */
  get isAccepted(): boolean {
    return this.hasActed;
  }

  /** @internal */
  _accept(): void {
    this.hasActed = true;
    this.store._items.join(this.item);
    this.waiter?.resolve();
  }

  /** One that was withdrawn goes to the back of the queue. */
  subscribe(waiter: Waiter<void>): () => void {
    const { store } = this;
    if (this.hasActed) {
      waiter.resolve();
      return nothingToUndo;
    }
    if (this.waiter) throw new Error('tickwork: the put is being waited for already');
    this.waiter = waiter;
    if (waiter.isWaiting) this.place ??= store._puts.join(this);
    store._settle();
    return () => {
      if (this.place) store._puts.leave(this.place);
      this.place = this.waiter = undefined;
    };
  }
}
