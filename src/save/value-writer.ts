// Numbers the values of a save, and writes them. A value comes after those that it holds.

import type { Handles } from '../bridge/handles.ts';
import { badValue } from '../errors.ts';
import { Batch, PausedHandles, runTask, Scope, TimeoutTask, Timer } from '../internals.ts';
import type { Writer } from './bytes.ts';
import * as kinds from './values.ts';
import { type Name, showName } from './values.ts';

const DEEPEST_RECORD = 100;

/** The rows that stand for a scheduler's own objects, counted from 1, or 0 for one that has ended. */
export interface Rows {
  ofHandle(timer: Timer): number;
  ofScope(scope: Scope): number;
  ofBatch(batch: Batch): number;
}

type Own = Timer | Scope | Batch;
type Entry =
  | { kind: number; value: unknown; members?: number[] }
  /** A name's own entry, just before what it names. */
  | undefined;

function describe(value: unknown): string {
  if (typeof value === 'function') return value.name ? `the function ${value.name}` : 'a function';
  if (typeof value === 'symbol') return String(value);
  if ([Timer, Scope, Batch].some((kind) => value instanceof kind)) return 'from another scheduler';
  const keys = Object.keys(value as object)
    .slice(0, 5)
    .join(', ');
  return `${(value as object).constructor?.name ?? 'Object'} { ${keys} }`;
}

function isPlainData(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false;
  const prototype = Object.getPrototypeOf(value);
  return Array.isArray(value) || !prototype || !Object.getPrototypeOf(prototype);
}

/** Such values may share a name, as when it is their JSON. */
function isSameData(first: unknown, second: unknown, depth = 0): boolean {
  if (!isPlainData(first) || !isPlainData(second)) return Object.is(first, second);
  const keys = Object.keys(first);
  if (depth === DEEPEST_RECORD || keys.length !== Object.keys(second).length) return false;
  return keys.every(
    (key) =>
      key in second &&
      (first[key] === second[key] || isSameData(first[key], second[key], depth + 1)),
  );
}

export class ValueWriter {
  /** The scheduler's scopes that some value stands for. */
  readonly scopes: Scope[] = [];
  private readonly entries: Entry[] = [];
  private readonly indexes = new Map<unknown, number>();
  /** By index: what the value is to its timer, for one that the program must name. */
  private readonly roles = new Map<number, string>();
  private readonly targets = new Set<unknown>();

  constructor(private readonly handles: Handles) {}

  has(value: unknown): boolean {
    return this.indexes.has(value);
  }

  /** With no `role`, a value that the program cannot name is left out. */
  add(value: unknown, role: string | undefined): number {
    let index = Object.is(value, -0) ? undefined : this.indexes.get(value);
    if (index === undefined) {
      index = this.entries.push(this.entryFor(value)) - 1;
      if (!Object.is(value, -0)) this.indexes.set(value, index);
    }
    if (role && this.entries[index]?.kind === kinds.NAMED) this.roles.set(index, role);
    if (role === 'target') this.targets.add(value);
    return index;
  }

  /** For the record to keep, in which arrays and plain objects are copied, unless they are named. */
  addKept(value: unknown, depth = 0): number {
    if (!isPlainData(value) || this.isTarget(value)) return this.add(value, 'kept value');
    if (this.has(value)) {
      const key = Object.keys(value).find((each) => this.isOwn(value[each]));
      if (key === undefined) return this.add(value, 'kept value');
      throw new Error(
        `tickwork: the kept ${describe(value)} is an argument, so it is named and its ${key} would be lost. Keep that beside it`,
      );
    }
    if (depth === DEEPEST_RECORD) throw new RangeError('tickwork: the record to keep holds itself');
    const isList = Array.isArray(value);
    const members: number[] = [];
    for (const key of isList ? Array.from(value.keys()) : Object.keys(value)) {
      if (!isList) members.push(this.add(key, undefined));
      members.push(this.addKept((value as Record<string, unknown>)[key], depth + 1));
    }
    return this.entries.push({ kind: isList ? kinds.LIST : kinds.RECORD, value, members }) - 1;
  }

  private isTarget(value: object): boolean {
    return this.targets.has(value) || !!this.handles.registry.usedScopes?.byObject.has(value);
  }

  private isOwn(value: unknown): value is Own {
    if (value instanceof Batch) return value._deliveries.parent === this.handles.timeline;
    const isReference = value instanceof Timer || value instanceof Scope;
    return isReference && value._handles.registry === this.handles.registry;
  }

  private entryFor(value: unknown): Entry {
    if (kinds.CONSTANTS.includes(value as undefined)) return { kind: kinds.CONSTANT, value };
    if (typeof value === 'number') return { kind: kinds.NUMBER, value };
    if (typeof value === 'string') return { kind: kinds.STRING, value };
    if (typeof value === 'bigint') return { kind: kinds.BIGINT, value };
    if (value === runTask) return { kind: kinds.TIMEOUT_CALLBACK, value };
    if (value instanceof PausedHandles && value.handles === this.handles) {
      return { kind: kinds.PAUSED_HANDLES, value };
    }
    if (value instanceof TimeoutTask) {
      const members = [this.add(value.depth, undefined), this.add(value.callback, 'callback')];
      for (const argument of value.args) members.push(this.add(argument, 'argument'));
      return { kind: kinds.TIMEOUT, value, members };
    }
    if (!this.isOwn(value)) {
      this.entries.push(undefined);
      return { kind: kinds.NAMED, value };
    }
    if (value instanceof Scope) this.scopes.push(value);
    const kind =
      value instanceof Timer ? kinds.HANDLE : value instanceof Scope ? kinds.SCOPE : kinds.BATCH;
    return { kind, value };
  }

  /** Asks the program for the names. `targets` are the values that stand for different targets. */
  name(nameOf: (value: never) => unknown, targets: number[]): void {
    const { entries } = this;
    const named = new Map<Name, number>();
    const isTarget = new Set(targets);
    entries.forEach((entry, index) => {
      if (entry?.kind !== kinds.NAMED) return;
      const name = this.nameAt(index, entry.value, nameOf);
      if (name === undefined) {
        entries[index - 1] = entries[index] = { kind: kinds.CONSTANT, value: undefined };
        return;
      }
      entries[index - 1] = {
        kind: typeof name === 'string' ? kinds.STRING : kinds.NUMBER,
        value: name,
      };
      const other = named.get(name);
      if (other === undefined || isTarget.has(index)) named.set(name, index);
      if (other === undefined) return;
      const value = entries[other]?.value;
      if (isSameData(value, entry.value) && !(isTarget.has(index) && isTarget.has(other))) return;
      throw new Error(
        `tickwork: ${describe(value)} and ${describe(entry.value)} have the same name, ${showName(name)}`,
      );
    });
  }

  private nameAt(
    index: number,
    value: unknown,
    nameOf: (value: never) => unknown,
  ): Name | undefined {
    const role = this.roles.get(index);
    let name: unknown;
    try {
      name = nameOf(value as never);
    } catch (error) {
      if (role) throw error;
    }
    if (typeof name === 'string' ? name !== '' : Number.isFinite(name)) return name as Name;
    if (!role) return undefined;
    throw badValue(
      TypeError,
      `the name of the ${role} ${describe(value)}`,
      'a string or a number',
      name,
    );
  }

  write(writer: Writer, rows: Rows): void {
    writer.word(this.entries.length);
    for (const entry of this.entries) {
      const { kind, value, members } = entry as NonNullable<Entry>;
      writer.word(kind);
      if (kind === kinds.CONSTANT) writer.word(kinds.CONSTANTS.indexOf(value as undefined));
      if (kind === kinds.NUMBER) writer.double(value as number);
      if (kind === kinds.STRING || kind === kinds.BIGINT) writer.text(`${value}`);
      if (kind === kinds.HANDLE) writer.word(rows.ofHandle(value as Timer));
      if (kind === kinds.SCOPE) writer.word(rows.ofScope(value as Scope));
      if (kind === kinds.BATCH) writer.word(rows.ofBatch(value as Batch));
      if (members) writer.word(members.length);
      for (const member of members ?? []) writer.word(member);
    }
  }
}
