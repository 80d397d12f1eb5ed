// The loop that someone who writes a simulation would put around a bare heap.

import FlatQueue from 'flatqueue';
import type { Adapter, Callback, Target } from '../driver.ts';

export default (() => {
  const queue = new FlatQueue<number>();
  const callbacks: Callback[] = [];
  const targets: Target[] = [];
  /** Negative for a one-shot, and 0 for an event. */
  const intervals: number[] = [];
  const freeIds: number[] = [];
  const everyFrame: [Callback, Target][] = [];
  /** A model with one kind of event puts its own ids in the heap. */
  let handleEvent: ((id: number) => void) | undefined;
  let now = 0;

  const add = (callback: Callback, target: Target, wait: number, sign: number): void => {
    const id = freeIds.pop() ?? callbacks.length;
    callbacks[id] = callback;
    targets[id] = target;
    intervals[id] = sign * wait;
    queue.push(id, now + wait);
  };
  return {
    rules: 'exact',
    every: (callback, target, interval) =>
      interval ? add(callback, target, interval, 1) : everyFrame.push([callback, target]),
    once: (callback, target, delay) => add(callback, target, delay, -1),
    after: (delay, event, target) => add(event as never, target, delay, 0),
    events(handle) {
      handleEvent = handle;
      return (delay, id) => queue.push(id, now + delay);
    },
    now: () => now,
    nextDueIn: () => (queue.peekValue() as number) - now,
    update(dt) {
      const end = now + dt;
      while (queue.length && (queue.peekValue() as number) <= end) {
        now = queue.peekValue() as number;
        const id = queue.pop() as number;
        if (handleEvent) {
          handleEvent(id);
          continue;
        }
        const interval = intervals[id];
        if (interval > 0) queue.push(id, now + interval);
        else freeIds.push(id);
        if (interval === 0) (callbacks[id] as unknown as (target: Target) => void)(targets[id]);
        else callbacks[id].call(targets[id], Math.abs(interval));
      }
      now = end;
      for (const [callback, target] of everyFrame) callback.call(target, dt);
    },
  };
}) satisfies Adapter;
