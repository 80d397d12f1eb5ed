// Reads the values of a save. Those that stand for its handles, scopes and batches are made last.

import { badValue } from '../errors.ts';
import { runTask, TimeoutTask } from '../internals.ts';
import { damaged, type Reader } from './bytes.ts';
import * as kinds from './values.ts';
import { type Name, showName } from './values.ts';

/** Gives the object for a kind of value and its row. */
export type OwnAt = (kind: number, row: number) => unknown;

/** A value that is made of other things: a row, or earlier values. */
class Unmade {
  constructor(
    readonly kind: number,
    readonly parts: number[],
  ) {}
}

export class ValueReader {
  private readonly values: unknown[] = [];
  private readonly kinds: number[] = [];

  constructor(private readonly reader: Reader) {
    for (let left = reader.count(4, 'values', Infinity); left > 0; left--) {
      const kind = reader.below(kinds.KINDS, 'a kind of value');
      this.values.push(this.read(kind));
      this.kinds.push(kind);
    }
  }

  private read(kind: number): unknown {
    const { reader, values } = this;
    if (kind === kinds.CONSTANT)
      return kinds.CONSTANTS[reader.below(kinds.CONSTANTS.length, 'a constant')];
    if (kind === kinds.NUMBER) return reader.double();
    if (kind === kinds.STRING) return reader.text();
    if (kind === kinds.TIMEOUT_CALLBACK) return runTask;
    if (kind === kinds.PAUSED_HANDLES) return new Unmade(kind, []);
    if (kind === kinds.BIGINT) {
      const digits = reader.text();
      if (!/^-?\d+$/.test(digits)) throw damaged('a bigint has no digits');
      return BigInt(digits);
    }
    if (kind === kinds.NAMED) {
      const name = values[values.length - 1];
      if (typeof name !== 'string' && typeof name !== 'number') throw damaged('a name is missing');
      return undefined;
    }
    if (kind <= kinds.BATCH) return new Unmade(kind, [reader.word()]);
    const length = reader.count(4, 'members', Infinity);
    return new Unmade(
      kind,
      Array.from({ length }, () => this.index()),
    );
  }

  /** Reads the index of a value that has been read. */
  index(): number {
    return this.check(this.reader.word());
  }

  check(index: number): number {
    if (index >= this.values.length) throw damaged(`it has no value ${index}`);
    return index;
  }

  /** Asks the program for what each name stands for. */
  resolveNames(resolve: (name: never) => unknown): void {
    const { values } = this;
    this.kinds.forEach((kind, index) => {
      if (kind !== kinds.NAMED) return;
      const name = values[index - 1] as Name;
      values[index] = resolve(name as never);
      if (values[index] == null) {
        throw new Error(
          `tickwork: the save has the name ${showName(name)}, which was not resolved`,
        );
      }
    });
  }

  /** Makes the values that hold others. */
  complete(ownAt: OwnAt): void {
    const { values } = this;
    values.forEach((value, index) => {
      if (!(value instanceof Unmade)) return;
      const { kind, parts } = value;
      if (kind <= kinds.BATCH || kind === kinds.PAUSED_HANDLES)
        values[index] = ownAt(kind, parts[0]);
      else if (kind === kinds.LIST) values[index] = parts.map((part) => values[part]);
      else values[index] = kind === kinds.RECORD ? this.makeRecord(parts) : this.makeTimeout(parts);
    });
  }

  private makeRecord(parts: number[]): object {
    const record = {};
    for (let at = 0; at < parts.length; at += 2) {
      const key = this.values[parts[at]];
      if (typeof key !== 'string') throw damaged('a key is no string');
      // Assigning would take `__proto__` for the prototype.
      const flags = { configurable: true, enumerable: true, writable: true };
      Object.defineProperty(record, key, { value: this.values[parts[at + 1]], ...flags });
    }
    return record;
  }

  private makeTimeout([depth, callback, ...args]: number[]): TimeoutTask {
    if (typeof this.values[depth] !== 'number') throw damaged('a timeout has no depth');
    const values = args.map((index) => this.values[index]);
    return new TimeoutTask(this.callbackAt(callback), values, this.values[depth] as number);
  }

  at(index: number): unknown {
    return this.values[index];
  }

  kindAt(index: number): number {
    return this.kinds[index];
  }

  callbackAt(index: number): (...args: unknown[]) => void {
    const value = this.named(index, 'a function', typeof this.values[index] === 'function');
    return value as (...args: unknown[]) => void;
  }

  objectAt(index: number): object {
    return this.named(
      index,
      'an object',
      Object(this.values[index]) === this.values[index],
    ) as object;
  }

  /** For an error. */
  nameAt(index: number): string {
    return showName(this.values[index - +(this.kinds[index] === kinds.NAMED)] as Name);
  }

  private named(index: number, wanted: string, isRight: boolean): unknown {
    if (this.kinds[index] !== kinds.NAMED) throw damaged(`value ${index} should be named`);
    if (isRight) return this.values[index];
    throw badValue(TypeError, `the value of ${this.nameAt(index)}`, wanted, this.values[index]);
  }
}
