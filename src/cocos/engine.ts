// The little that `install` needs of an engine.

import type { TimerCallback } from '../types.ts';

/** The engine's own scheduler, before it forwards. */
export interface EngineScheduler {
  schedule(callback: TimerCallback, target: object, ...rest: unknown[]): void;
  scheduleUpdate(target: object, priority: number, paused: boolean): void;
  unscheduleAll(): void;
  unscheduleAllWithMinPriority(minPriority: number): void;
  pauseTarget(target: object): void;
  setTimeScale(timeScale: number): void;
  getTimeScale(): number;
  update(dt: number): void;
}

/** The global `cc`, or Creator 3.x's `cc` module. */
export interface Engine {
  director?: { getScheduler(): object | null | undefined } | null;
  Scheduler?: new () => object;
  Node?: unknown;
  Component?: unknown;
}

/** An engine object whose fields are reached by names that were learned at run time. */
export type Fields = Record<string, unknown>;

/** A target that every engine takes, for trying things on a scratch scheduler. */
export function probeTarget(update: () => void): object {
  return { uuid: 'probe', _id: 'probe', __instanceId: 'probe', update };
}

/** Not enumerable, so that an engine neither copies it nor takes it for a field of the class. */
export function define(object: object, name: PropertyKey, value: unknown): void {
  Object.defineProperty(object, name, { value, configurable: true, writable: true });
}
