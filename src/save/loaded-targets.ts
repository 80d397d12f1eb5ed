// The targets of a save that is being loaded, and the ids that they get in its scheduler.

import { isPlainKey } from '../lookup/keys.ts';
import type { TargetIndex } from '../lookup/target-index.ts';
import { damaged, type Reader } from './bytes.ts';
import type { ValueReader } from './value-reader.ts';
import { NAMED } from './values.ts';

const ROW_BYTES = 8;

export interface LoadedTarget {
  /** 0 until it is given something, as an idle id may be collected. */
  id: number;
  value: number;
  isPaused: number;
  /** It has a timer or an update that is not paused. */
  isRunning: boolean;
}

export class LoadedTargets {
  readonly rows: LoadedTarget[] = [];
  private readonly ids = new Set<number>();

  constructor(
    private readonly values: ValueReader,
    private readonly index: TargetIndex,
  ) {}

  read(reader: Reader): void {
    for (let left = reader.count(ROW_BYTES, 'targets'); left > 0; left--) {
      const value = this.values.index();
      this.rows.push({
        id: 0,
        value,
        isPaused: reader.below(2, "a target's flag"),
        isRunning: false,
      });
    }
  }

  objectOf({ value }: LoadedTarget): object | undefined {
    return this.values.kindAt(value) === NAMED ? this.values.objectAt(value) : undefined;
  }

  /** Its id if the scheduler knows it, or 0. */
  find(target: LoadedTarget): number {
    const object = this.objectOf(target);
    return object ? this.index.find(object) : this.index.findKey(this.values.at(target.value));
  }

  /** Gives it an id. */
  at(row: number): LoadedTarget {
    const target = this.rows[row - 1];
    if (!target) throw damaged(`it has no target ${row}`);
    if (target.id) return target;
    target.id = this.find(target) || this.add(target);
    if (this.ids.size < this.ids.add(target.id).size) return target;
    throw new Error(
      `tickwork: the target ${this.values.nameAt(target.value)} has the key of another`,
    );
  }

  private add(target: LoadedTarget): number {
    const object = this.objectOf(target);
    const key = this.values.at(target.value);
    return object ? this.index.add(object) : this.index.addKey(isPlainKey(key) ? key : {});
  }
}
