// Wakes have 24 bits of precision, so they get coarse as their clock grows, and timers wake for
// nothing. Counting from zero again costs one wake for each timer, so it waits until as many
// have been wasted.

import { DEBUG } from '../build';
import { Timeline } from '../timeline';

const COARSE_AFTER_STEPS: f64 = DEBUG ? 8 : 0x80000;

/** `age` is the reading of the wakes' clock, and `step` the time that it must tell apart. */
export function areWakesTooCoarse(line: Timeline, age: f64, step: f64): bool {
  if (age <= step * COARSE_AFTER_STEPS) line.wastedWakes = 0;
  return line.wastedWakes > line.timers.top;
}

/** The caller resets the wakes' clock. */
export function rebaseWakes(line: Timeline): void {
  line.wastedWakes = 0;
  line.wakes.wakeAll();
}
