// A map by object whose cost stays flat. In V8, a key that comes and goes in a large Map gets slower
// each time. A WeakMap has no such fault, but runs out of hashes at about two million keys.

const PART_SIZE = 1 << 19;

/** The caller keeps each key alive until it deletes it. */
export class OwnerMap<Value extends object> {
  private readonly parts: { entries: WeakMap<object, Value>; size: number }[] = [];

  get(key: object): Value | undefined {
    for (let index = 0; index < this.parts.length; index++) {
      const value = this.parts[index].entries.get(key);
      if (value) return value;
    }
    return undefined;
  }

  /** The key must be new. */
  add(key: object, value: Value): Value {
    let part = this.parts.find(({ size }) => size < PART_SIZE);
    if (!part) {
      part = { entries: new WeakMap(), size: 0 };
      this.parts.push(part);
    }
    part.entries.set(key, value);
    part.size++;
    return value;
  }

  delete(key: object): void {
    for (const part of this.parts) if (part.entries.delete(key)) part.size--;
  }
}
