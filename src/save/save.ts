// Writes a scheduler as a save. All that is small is read before the program is asked for a name.

import {
  SCOPE_PARENT,
  SCOPE_TARGET,
  TARGET_ARE_TIMERS_PAUSED,
  TARGET_IS_UPDATE_PAUSED,
  TARGET_PRIORITY,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_IS_HANDLE,
  TIMER_IS_HELD,
  TIMER_OWNER,
} from '../../assembly/protocol.ts';
import type { Scheduler } from '../api/scheduler.ts';
import { checkFunction } from '../arguments.ts';
import type { Registry } from '../bridge/registry.ts';
import { isPlainKey } from '../lookup/keys.ts';
import { batchBytes, isBatchEmpty, writeBatch } from './batch-rows.ts';
import { closeSave, openSave, Writer } from './bytes.ts';
import { checkScheduler } from './check-scheduler.ts';
import { writeClock, writeScopeClock } from './clock-rows.ts';
import { type ListedScope, listScopes } from './scope-list.ts';
import { writeTimer } from './timer-rows.ts';
import { ValueWriter } from './value-writer.ts';
import { INLINE_NUMBER, type Name } from './values.ts';

/** Numbers things from 1, in the order in which they are met. */
function rowsOf<Key>(keys: Iterable<Key>): Map<Key, number> {
  return new Map(Array.from(keys, (key, index) => [key, index + 1]));
}

class Saving {
  private readonly registry: Registry;
  private readonly values: ValueWriter;
  /** By the core's id: the target's row, and the value that it is known by. */
  private readonly targets = new Map<number, { row: number; value: number }>();
  /** By generation. */
  private readonly handleRows = new Map<number, number>();
  /** Where a row has the core's id of a scope, until the scopes have rows. */
  private readonly scopeFields: number[] = [];
  private readonly timers = new Writer();

  constructor(private readonly scheduler: Scheduler) {
    this.registry = scheduler._handles.registry;
    this.values = new ValueWriter(scheduler._handles);
  }

  run(nameOf: (value: never) => unknown, kept: unknown): Uint8Array {
    const { scheduler, values, timers } = this;
    const [head, owners, updates] = [new Writer(), new Writer(), new Writer()];
    writeClock(head, scheduler);
    this.writeTimers();
    this.writeUpdates(updates);
    const record = values.addKept(kept);
    const scopeRows = this.writeOwners(owners);
    // Nothing could reach an empty batch after a load, unless a value stands for it.
    const batches = Array.from(scheduler._frames.batches ?? []).filter(
      ({ owner, timeline }) => values.has(owner) || !isBatchEmpty(timeline),
    );
    const handlers = batches.map(({ handler }) => values.add(handler, 'handler'));

    values.name(
      nameOf,
      Array.from(this.targets.values(), ({ value }) => value),
    );
    const batchRows = rowsOf(batches);
    values.write(head, {
      ofHandle: (timer) => this.handleRows.get(timer._id && timer._generation) ?? 0,
      ofScope: (scope) => scopeRows.get(scope._handles.scopeId(scope)) ?? 0,
      ofBatch: (batch) => batchRows.get(batch._deliveries) ?? 0,
    });
    head.word(record);
    head.word(batches.length);
    for (const handler of handlers) head.word(handler);

    const parts = [head, owners, updates, timers];
    const sizes = [
      ...parts.map(({ length }) => length),
      ...batches.map(({ timeline }) => batchBytes(timeline)),
    ];
    const writer = openSave(sizes.reduce((sum, size) => sum + size));
    for (const part of parts) writer.append(part);
    for (const { timeline } of batches) writeBatch(writer, timeline);
    return closeSave(writer);
  }

  /** A target that its object no longer leads to is known by its key, or if that was itself, by nothing. */
  private rowOfTarget(id: number, object: unknown, role: string | undefined): number {
    const known = this.targets.get(id);
    if (known) return known.row;
    const { targets } = this.registry;
    const key = isPlainKey(targets.keys[id]) ? targets.keys[id] : undefined;
    const value = this.values.add(object && targets.find(object) === id ? object : key, role);
    return this.targets.set(id, { row: this.targets.size + 1, value }).size;
  }

  private writeTimers(): void {
    const { timers: writer, values } = this;
    const { timeline, closures } = this.registry;
    const { core, address } = timeline;
    const lists = [0, 1].map((isExact) => timeline.readList(core.listTimers(address, isExact)));
    writer.word(lists[0].length + lists[1].length);
    let row = 0;
    lists.forEach((ids, isExact) => {
      const slots = isExact ? closures.exact : closures.timers;
      ids.forEach((id) => {
        core.describeTimer(address, id, isExact);
        const { description } = timeline;
        const isHandle = description[TIMER_FLAGS] & TIMER_IS_HANDLE;
        const owner = description[TIMER_OWNER];
        const callback = values.add(slots[2 * id], 'callback');
        const second = slots[2 * id + 1];
        const isNumber = typeof second === 'number';
        const value = isNumber
          ? INLINE_NUMBER
          : values.add(second, isHandle ? 'argument' : 'target');
        row++;
        if (isHandle) {
          this.handleRows.set(description[TIMER_GENERATION], row);
          if (owner) this.scopeFields.push(writer.length);
        } else {
          description[TIMER_OWNER] = this.rowOfTarget(owner, second, 'target');
          // Its target says.
          description[TIMER_FLAGS] &= ~TIMER_IS_HELD;
        }
        writeTimer(writer, description, isExact === 1);
        writer.word(callback);
        writer.word(value);
        writer.double(isNumber ? second : 0);
      });
    });
  }

  private writeUpdates(writer: Writer): void {
    const { timeline, closures } = this.registry;
    const ids = timeline.readList(timeline.core.listUpdates(timeline.address));
    writer.word(ids.length);
    ids.forEach((id) => {
      const value = this.values.add(closures.updaters[id], 'target');
      writer.word(this.rowOfTarget(id, closures.updaters[id], 'target'));
      timeline.core.describeTarget(timeline.address, id);
      writer.word(value);
      writer.word(timeline.description[TARGET_IS_UPDATE_PAUSED]);
      writer.double(timeline.description[TARGET_PRIORITY]);
    });
  }

  /** Writes the targets and the scopes, and returns each scope's row by its id. */
  private writeOwners(writer: Writer): Map<number, number> {
    const { timeline } = this.registry;
    const { view } = this.timers;
    const needed = new Set(this.scopeFields.map((at) => view.getUint32(at, true)));
    for (const scope of this.values.scopes) needed.add(scope._handles.scopeId(scope));
    const scopes = this.registry.usedScopes ? listScopes(this.registry, needed, this.targets) : [];
    const rows = rowsOf(scopes.map(({ id }) => id));
    for (const at of this.scopeFields)
      view.setUint32(at, rows.get(view.getUint32(at, true)) ?? 0, true);
    const targetRows = scopes.map((scope) => this.rowOfScopeTarget(scope));

    writer.word(this.targets.size);
    this.targets.forEach(({ value }, id) => {
      timeline.core.describeTarget(timeline.address, id);
      writer.word(value);
      writer.word(timeline.description[TARGET_ARE_TIMERS_PAUSED]);
    });
    writer.word(scopes.length);
    scopes.forEach(({ described }, index) => {
      writer.word(rows.get(described[SCOPE_PARENT]) ?? 0);
      writer.word(targetRows[index]);
      writeScopeClock(writer, described);
    });
    return rows;
  }

  private rowOfScopeTarget({ described, isNeeded, target }: ListedScope): number {
    const id = described[SCOPE_TARGET];
    const isLost = typeof WeakRef !== 'function' && !isPlainKey(this.registry.targets.keys[id]);
    if (id && isLost && !this.targets.has(id)) {
      throw new Error("tickwork: without WeakRef, a scope's target needs a uuid to be saved");
    }
    return id && this.rowOfTarget(id, target, isNeeded ? 'target' : undefined);
  }
}

/**
 * The scheduler's timers, updates, scopes, batches and time, as bytes that any build and any later
 * release can load. `nameOf` names each callback and target, and each argument that is no primitive.
 * `kept` is a record of handles, scopes and batches, which `load` gives back.
 */
export function save(
  scheduler: Scheduler,
  // biome-ignore lint/suspicious/noExplicitAny: only the caller knows what its values are
  nameOf: (value: any) => Name | undefined,
  kept: object = {},
): Uint8Array {
  checkScheduler('save', scheduler);
  checkFunction('nameOf', nameOf);
  return new Saving(scheduler).run(nameOf, kept);
}
