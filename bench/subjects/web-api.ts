import type { Driver, Handle } from '../driver.ts';

interface WebTimers {
  setTimeout(callback: () => void, milliseconds: number): Handle;
  setInterval(callback: () => void, milliseconds: number): Handle;
  clearTimeout(handle: Handle): void;
}

/** One frame, for schedulers that have no other way to say every frame. */
export const FRAME = 1 / 60;

/** Drives anything that has the web's timeouts. `everyFrame` is the interval that means so. */
export function driveWebApi(timers: WebTimers, everyFrame: number): Omit<Driver, 'update'> {
  return {
    every: (callback, target, interval) =>
      timers.setInterval(() => callback.call(target, interval), 1000 * (interval || everyFrame)),
    once: (callback, target, delay) =>
      timers.setTimeout(() => callback.call(target, delay), 1000 * delay),
    cancel: (_callback, _target, handle) => timers.clearTimeout(handle),
    clearTarget(_target, handles) {
      for (const handle of handles) timers.clearTimeout(handle);
    },
  };
}
