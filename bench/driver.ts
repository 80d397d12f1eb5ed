// What the benchmark asks of a scheduler. An adapter file's default export is an `Adapter`.

import type { Process, Routine } from 'tickwork';

/** Callbacks write to these fields, and the checksum reads them. */
export interface Target {
  uuid: string;
  __instanceId: number | string;
  calls: number;
  total: number;
  flips: number;
  update(dt: number): void;
}

export type Callback = (this: Target, dt: number) => void;

/** Whatever `every` or `once` returned. */
// biome-ignore lint/suspicious/noExplicitAny: each adapter has its own kind
export type Handle = any;

/** Times are in seconds. A workload is skipped for a driver that lacks a method which it needs. */
export interface Driver {
  /** Whose calls it must match: tickwork's in Cocos timing (the default), in exact, or nobody's. */
  rules?: 'cocos' | 'exact' | 'own';
  update(dt: number): void;
  /** An interval of 0 means every frame. */
  every?(callback: Callback, target: Target, interval: number): Handle;
  once?(callback: Callback, target: Target, delay: number): Handle;
  /** Cocos's whole form: `repeat + 1` calls, the first after `delay` if there is one. */
  schedule?(
    callback: Callback,
    target: Target,
    interval: number,
    repeat: number,
    delay: number,
  ): void;
  /** A simulation's event: calls `event(target)` once. Without it, `once` is used. */
  after?(delay: number, event: (target: Target) => void, target: Target): void;
  /** A model with one kind of event. Returns what has `handle(id)` called once, after a delay. */
  events?(handle: (id: number) => void): (delay: number, id: number) => void;
  /** In an event, its due time. */
  now?(): number;
  /** Starts a process. A model that has a form as processes takes that where there is this. */
  spawn?(generator: Routine): Process;
  cancel?(callback: Callback, target: Target, handle: Handle): void;
  /** Changes a timer's interval. */
  retune?(callback: Callback, target: Target, interval: number, handle: Handle): void;
  isScheduled?(callback: Callback, target: Target, handle: Handle): boolean;
  getRemaining?(callback: Callback, target: Target, handle: Handle): unknown;
  /** `handles` are those of all the target's timers. */
  pause?(target: Target, handles: Handle[]): void;
  resume?(target: Target, handles: Handle[]): void;
  isPaused?(target: Target): boolean;
  clearTarget?(target: Target, handles: Handle[]): void;
  clearAll?(): void;
  setTimeScale?(scale: number): void;
  /** Returns the function that resumes them. */
  pauseAll?(): () => void;
  scheduleUpdate?(target: Target, priority: number): void;
  unscheduleUpdate?(target: Target): void;
  /** A scheduler that this one drives. */
  nest?(): Driver;
  nextDueIn?(): number;
  wait?(seconds: number): Promise<unknown>;
  /** Timers for the integers from 0, with nothing else kept for each. */
  everyId?(intervals: Float64Array): void;
  /** Cancels the timer of one of those integers, and schedules another. */
  replaceId?(id: number, interval: number): void;
  observe?(target: Target, callback: Callback, name: string): void;
  post?(name: string, data: number): void;
  /** Takes a snapshot, and returns what restores it. */
  snapshot?(): () => void;
  /** Saves everything, and returns what loads that into a new scheduler. */
  save?(): () => void;
  /** Drops the scene and all that its nodes have scheduled. */
  tearDown?(): void;
  /** Called when a workload has finished with this driver. */
  dispose?(): void;
  /** The object to use as a target, if a plain one will not do. Its fields are added after. */
  createTarget?(): object;
  /** Called before the targets' fields are read, for a driver that keeps them elsewhere. */
  beforeReading?(): void;
  /** Called once the workload is warm. `step` runs one more round of it. */
  beforeTiming?(step: () => void): void;
}

export interface Variant {
  timing: 'cocos' | 'exact';
}

export type Adapter = (variant: Variant) => Driver | Promise<Driver>;
