/** A `Map` that keeps changing throws from about 8 million keys. */
const MOST_IN_ONE = 4_000_000;

/** Keys to ids, in as many maps as it takes. */
export class LargeMap {
  size = 0;
  private maps: Map<unknown, number>[] = [];

  /** 0 if there is none. */
  get(key: unknown): number {
    const { maps } = this;
    for (let index = 0; index < maps.length; index++) {
      const id = maps[index].get(key);
      if (id !== undefined) return id;
    }
    return 0;
  }

  /** The key must be new. */
  add(key: unknown, id: number): void {
    const { maps } = this;
    let index = 0;
    while (index < maps.length && maps[index].size >= MOST_IN_ONE) index++;
    if (index === maps.length) maps.push(new Map());
    maps[index].set(key, id);
    this.size++;
  }

  delete(key: unknown): void {
    const { maps } = this;
    for (let index = 0; index < maps.length; index++) if (maps[index].delete(key)) this.size--;
  }

  copy(): LargeMap {
    const copy = new LargeMap();
    copy.size = this.size;
    copy.maps = this.maps.map((map) => new Map(map));
    return copy;
  }

  clear(): void {
    this.size = this.maps.length = 0;
  }
}
