// Exact timing takes an update in windows of time. Each sweeps enough timers to make sorting
// them cheap, yet few enough that they seldom come due again inside it and need the heap.

import { timeOfWake, wakeAt } from '../structures/wake-tree';
import { Timeline } from '../timeline';
import { wakeOf } from './exact';
import { areWakesTooCoarse, rebaseWakes } from './rebase';

const FEWEST_WANTED: u32 = 16;
const MOST_WANTED: u32 = 4096;
const TIMERS_PER_WANTED: u32 = 8;
const NARROWEST_SHARE_OF_DT: f64 = 1e-9;
/** A heap this small is as quick as a new window. */
const SMALL_HEAP: u32 = 16;

/** Sets `line.window`, or returns false when the update has nothing left. */
export function chooseWindow(line: Timeline): bool {
  if (line.window === wakeOf(line, line.deadline)) return false;
  if (areWakesTooCoarse(line, line.now - line.epoch, min(line.dt, line.windowWidth))) {
    rebaseWakes(line);
    line.epoch = line.now;
  }
  const last = wakeOf(line, line.deadline);
  if (line.wakes.earliest > last) return false;
  line.windowWidth = max(line.windowWidth, line.dt * NARROWEST_SHARE_OF_DT);
  const window = wakeAt(timeOfWake(line.wakes.earliest) + line.windowWidth);
  line.window = window < min(last, wakeOf(line, line.end)) ? window : last;
  return true;
}

/** Learns from the number of calls that the sweep found. */
export function adaptWidth(line: Timeline): void {
  const found = line.listed.length;
  const wanted = min(max(line.timers.count / TIMERS_PER_WANTED, FEWEST_WANTED), MOST_WANTED);
  if (found > wanted * 2) narrowWindows(line);
  else if (found < wanted / 2 && line.windowWidth <= line.dt) line.windowWidth *= found > 1 ? 2 : 8;
  line.latecomersAllowed = found;
}

export function narrowWindows(line: Timeline): void {
  line.windowWidth = min(line.windowWidth, line.dt) / 2;
}

export function isWindowTooWide(line: Timeline): bool {
  return line.latecomersAllowed < 0 && line.latecomers.length > SMALL_HEAP;
}
