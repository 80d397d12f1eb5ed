// A queue by priority and then by arrival, which a member can leave from any place.
//
// Whoever belongs at the back joins a linked list, so a plain queue costs the same at any length.
// The others go in a binary heap.

const OUTSIDE = -2;
const IN_LIST = -1;

export class Place<Value> {
  /** Its index in the heap, or one of the two above. */
  index = OUTSIDE;
  previous: Place<Value> | undefined = undefined;
  next: Place<Value> | undefined = undefined;

  constructor(
    readonly value: Value,
    readonly priority: number,
    readonly arrival: number,
  ) {}

  isBefore(other: Place<Value>): boolean {
    const { priority } = this;
    return priority === other.priority ? this.arrival < other.arrival : priority < other.priority;
  }
}

export class Queue<Value> {
  size = 0;
  private arrivals = 0;
  private head: Place<Value> | undefined = undefined;
  private tail: Place<Value> | undefined = undefined;
  private readonly heap: Place<Value>[] = [];

  join(value: Value, priority = 0): Place<Value> {
    const place = new Place(value, priority, this.arrivals++);
    this.rejoin(place);
    return place;
  }

  /** Puts one that has left back where it was. */
  rejoin(place: Place<Value>): void {
    const { tail } = this;
    this.size++;
    if (tail && place.isBefore(tail)) {
      this.sift(place, this.heap.push(place) - 1);
      return;
    }
    place.index = IN_LIST;
    place.previous = tail;
    if (tail) tail.next = place;
    else this.head = place;
    this.tail = place;
  }

  /** Does nothing for one that has left. */
  leave(place: Place<Value>): void {
    const { index, previous, next } = place;
    if (index === OUTSIDE) return;
    this.size--;
    place.index = OUTSIDE;
    if (index !== IN_LIST) {
      const last = this.heap.pop() as Place<Value>;
      if (last !== place) this.sift(last, index);
      return;
    }
    if (previous) previous.next = next;
    else this.head = next;
    if (next) next.previous = previous;
    else this.tail = previous;
    place.previous = place.next = undefined;
  }

  /** It must not be empty. */
  takeFirst(): Place<Value> {
    const { head, heap } = this;
    const first = head && !(heap.length && heap[0].isBefore(head)) ? head : heap[0];
    this.leave(first);
    return first;
  }

  /** Puts a place in the heap, above or below the hole at `index`. */
  private sift(place: Place<Value>, index: number): void {
    const { heap } = this;
    while (index > 0 && place.isBefore(heap[(index - 1) >> 1])) {
      index = this.fill(index, (index - 1) >> 1);
    }
    for (let child = 2 * index + 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && heap[child + 1].isBefore(heap[child])) child++;
      if (place.isBefore(heap[child])) break;
      index = this.fill(index, child);
    }
    heap[index] = place;
    place.index = index;
  }

  /** Moves an element into the hole, and returns the new hole. */
  private fill(hole: number, from: number): number {
    this.heap[hole] = this.heap[from];
    this.heap[hole].index = hole;
    return from;
  }
}
