// What the core cannot hold: the JavaScript half of each timer and update, by its id.

import { ID_MASK, IS_HANDLE, LIST } from '../../assembly/protocol.ts';
import { ArrayCopy } from '../lookup/array-copy.ts';
import type { Updatable } from '../types.ts';
import { dropTasks, runTask, type Task } from './task.ts';
import type { Timeline } from './timeline.ts';

/** A target with more timers than this gets a map, and keeps it until it is down to half. */
const CROWD = 8;

/** The callback of id 0, so that a loop need not check for a call that was withdrawn. */
function withdrawn(): void {}

export class Closures {
  /** A scheduled timer's callback is at twice its id, and its `this` next to it. */
  readonly timers: unknown[] = [withdrawn, undefined];
  /** The same for the timers that keep exact time. A handle has its argument for a `this`. */
  readonly exact: unknown[];
  /** By target id. */
  readonly updaters: (Updatable | undefined)[] = [undefined];
  /** By target id: its timers, by callback. */
  crowds: Map<number, Map<unknown, number>> | undefined = undefined;

  /** Whether some task may want to hear that it is dropped. */
  hasDroppable = false;
  /** Whether some handle may be a wait's or a process's. */
  mayHaveWaits = false;

  constructor(private readonly timeline: Timeline) {
    this.exact = timeline.isExact ? this.timers : [withdrawn, undefined];
  }

  /** The target's timer with this callback, or 0. */
  find(target: number, callback: unknown): number {
    const { timers } = this;
    const { core, address } = this.timeline;
    if (this.crowds?.has(target)) {
      this.forgetEnded();
      const crowd = this.crowds?.get(target);
      if (crowd) return crowd.get(callback) ?? 0;
    }
    let timer = core.firstTimer(address, target);
    for (let seen = 0; timer !== 0 && timers[2 * timer] !== callback; seen++) {
      if (seen === CROWD) return this.gatherCrowd(target).get(callback) ?? 0;
      timer = core.nextTimer(address, timer);
    }
    return timer;
  }

  /** Newest first. */
  timersOf(target: number): number[] {
    const { core, address } = this.timeline;
    const ids: number[] = [];
    for (let id = core.firstTimer(address, target); id; id = core.nextTimer(address, id)) {
      ids.push(id);
    }
    return ids;
  }

  private gatherCrowd(target: number): Map<unknown, number> {
    const crowd = new Map<unknown, number>();
    for (const timer of this.timersOf(target)) crowd.set(this.timers[2 * timer], timer);
    this.crowds ??= new Map();
    this.crowds.set(target, crowd);
    return crowd;
  }

  /** It comes before the timer's slots are emptied. */
  leaveCrowd(timer: number, target: number): void {
    const crowd = this.crowds?.get(target);
    const callback = this.timers[2 * timer];
    if (crowd?.get(callback) !== timer) return;
    crowd.delete(callback);
    if (crowd.size <= CROWD / 2) this.dropCrowd(target);
  }

  dropCrowd(target: number): void {
    this.crowds?.delete(target);
    if (!this.crowds?.size) this.crowds = undefined;
  }

  /** Lets go of the timers that the core has ended. */
  forgetEnded(): void {
    const { timeline } = this;
    const count = timeline.core.takeEndedTimers(timeline.address);
    if (count === 0) return;
    const words = timeline.instance.words();
    let tasks: Task[] | undefined;
    for (let at = words[LIST], end = at + 2 * count; at < end; at += 2) {
      const word = words[at];
      const id = word & ID_MASK;
      const slots = word & IS_HANDLE ? this.exact : this.timers;
      if (this.crowds && word === id) this.leaveCrowd(id, words[at + 1]);
      if (slots[2 * id] === runTask) {
        tasks ??= [];
        tasks.push(slots[2 * id + 1] as Task);
      }
      slots[2 * id] = slots[2 * id + 1] = undefined;
    }
    if (tasks) dropTasks(tasks);
  }

  snapshot(earlier: ArrayCopy[] | undefined): ArrayCopy[] {
    return this.arrays.map((array, index) => new ArrayCopy(array, earlier?.[index]));
  }

  restore(copies: ArrayCopy[]): void {
    this.arrays.forEach((array, index) => {
      copies[index].restore(array);
    });
    this.crowds = undefined;
  }

  private get arrays(): unknown[][] {
    const { timers, exact, updaters } = this;
    return exact === timers ? [timers, updaters] : [timers, updaters, exact];
  }

  /** Returns the tasks that may want to hear of it, in the order in which they began to wait. */
  forgetAllTimers(): Task[] {
    const { exact } = this;
    const tasks = this.hasDroppable
      ? exact.filter((task, at) => at & 1 && exact[at - 1] === runTask && (task as Task).drop)
      : [];
    this.timers.length = exact.length = 2;
    this.crowds = undefined;
    this.hasDroppable = false;
    return (tasks as Required<Task>[]).sort((a, b) => a.generation - b.generation);
  }
}
