// What the core cannot hold: each timer's callback and `this`, and each update's object.

import type { Timeline } from './core/timeline.ts';
import type { TimerCallback, Updatable } from './types.ts';

/** A target with more timers than this gets a map, and keeps it until it is down to half. */
const CROWD = 8;

function withdrawn(): void {}

export class Closures {
  /** A timer's callback is at twice its id, and its `this` next to it. */
  readonly slots: unknown[] = [withdrawn, undefined];
  /** By target id. */
  readonly updaters: (Updatable | undefined)[] = [];
  /** The timer last called or added, which is the likeliest to be asked about. It may have ended. */
  recent = 0;
  private crowds: Map<number, Map<unknown, number>> | undefined;

  constructor(private readonly timeline: Timeline) {}

  /** The target's timer with this callback, or 0. */
  find(target: number, callback: unknown): number {
    const crowd = this.crowds?.get(target);
    if (crowd) return crowd.get(callback) ?? 0;
    const { core, handle } = this.timeline;
    let timer = core.firstTimer(handle, target);
    for (let seen = 0; timer && this.callbackOf(timer) !== callback; seen++) {
      if (seen === CROWD) return this.gatherCrowd(target).get(callback) ?? 0;
      timer = core.nextTimer(handle, timer);
    }
    return timer;
  }

  private gatherCrowd(target: number): Map<unknown, number> {
    const { core, handle } = this.timeline;
    const crowd = new Map<unknown, number>();
    for (
      let timer = core.firstTimer(handle, target);
      timer;
      timer = core.nextTimer(handle, timer)
    ) {
      crowd.set(this.callbackOf(timer), timer);
    }
    this.crowds ??= new Map();
    this.crowds.set(target, crowd);
    return crowd;
  }

  callbackOf(timer: number): TimerCallback {
    return this.slots[2 * timer] as TimerCallback;
  }

  thisOf(timer: number): object {
    return this.slots[2 * timer + 1] as object;
  }

  setThis(timer: number, self: object): void {
    this.slots[2 * timer + 1] = self;
  }

  add(timer: number, target: number, callback: TimerCallback, self: object): void {
    this.slots[2 * timer] = callback;
    this.setThis(timer, self);
    this.recent = timer;
    this.crowds?.get(target)?.set(callback, timer);
  }

  remove(timer: number, target: number): void {
    const crowd = this.crowds?.get(target);
    if (crowd) {
      crowd.delete(this.callbackOf(timer));
      if (crowd.size <= CROWD / 2) this.crowds?.delete(target);
      if (!this.crowds?.size) this.crowds = undefined;
    }
    this.slots[2 * timer] = this.slots[2 * timer + 1] = undefined;
  }

  setUpdater(target: number, updater: Updatable | undefined): void {
    // A gap would turn the array into a dictionary.
    while (this.updaters.length < target) this.updaters.push(undefined);
    this.updaters[target] = updater;
  }

  /** Only when no timer is left. */
  shrink(): void {
    this.slots.length = 2;
    this.recent = 0;
  }
}
