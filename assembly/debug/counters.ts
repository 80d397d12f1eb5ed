// Work that tests put bounds on. Release builds count nothing.

import { DEBUG } from '../build';

let examined: u32 = 0;

/** For each look at a timer that no call of it, or request for it, has paid for in advance. */
export function countExamined(timers: u32): void {
  if (DEBUG) examined += timers;
}

export function timersExamined(): u32 {
  return examined;
}
