// Timers that sleep in the wake tree until they may be due.
//
// The shared sums gain `dt` at the end of the frame. Until then each holds the time before this
// frame, which is what a timer keeps if it is paused before its turn.

import { DEBUG, IS_JAVASCRIPT } from '../../build';
import { countExamined } from '../../debug/counters';
import { FOREVER } from '../../protocol';
import { CACHED_RECORDS, keepTouches } from '../../structures/prefetch';
import { NEVER, timeOfWake, wakeAt, wokenId } from '../../structures/wake-tree';
import { DELAYED } from '../timer';
import { joiningLimit, joinLane } from './lane';
import { CocosTiming } from './state';
import { ASLEEP, CocosTimer, NO_SEAT, WAKING } from './timer';

// A wake is never late. Each frame rounds a sum by at most 2^-53 of its size, and every timer is
// examined at least once in 2^26 frames, so a margin of 2^-23 covers a timer's sum (which may
// stray to four times its threshold under a negative time scale) and the clock's.
const FRAMES_BETWEEN_REBASES: u32 = DEBUG ? 1 << 6 : 1 << 26;
const MARGIN: f64 = f32.EPSILON;
/** Wakes have 24 bits of precision, so after this many frames they begin to wake timers early. */
const COARSE_AFTER_FRAMES: f64 = DEBUG ? 8 : 0x80000;
const MOST_LISTED_WAKING: u32 = DEBUG ? 4 : 2048;

function wakeAfter(timing: CocosTiming, threshold: f64, elapsed: f64, rate: f64): i32 {
  const left = threshold * (1 - MARGIN) - elapsed - abs(elapsed) * 2 * MARGIN;
  return wakeAt(timing.clock * (1 - MARGIN) + (rate === 1 ? left : left / rate));
}

function sumWorth(timing: CocosTiming, elapsed: f64, rate: f64): u32 {
  const sums = timing.sums;
  const recent = timing.recentSum;
  const isShared =
    recent !== 0 &&
    sums.holdersOf(recent) > 0 &&
    !sums.isFresh(recent) &&
    sums.valueOf(recent) === elapsed &&
    sums.rateOf(recent) === rate;
  if (isShared) return sums.join(recent);
  timing.recentSum = sums.create(elapsed, rate);
  return timing.recentSum;
}

/**
 * Works out the turn that a timer outside the lane has yet to take in this frame, and returns its
 * next wake. One that is due takes the next seat as a guest, and its wake supposes an ordinary call.
 * A sum and a seat must be reserved.
 */
export function examine(
  timing: CocosTiming,
  id: u32,
  timer: CocosTimer,
  before: f64,
  rate: f64,
): i32 {
  const threshold = timer.threshold;
  const elapsed = before + timing.dt * rate;
  const wasAsleep = timer.state === ASLEEP;
  if (elapsed < threshold) {
    if (!wasAsleep) timer.sum = sumWorth(timing, before, rate);
    timer.state = ASLEEP;
    timing.wastedWakes += u32(wasAsleep);
    return wakeAfter(timing, threshold, elapsed, rate);
  }
  if (wasAsleep) timing.sums.leave(timer.sum);
  else timer.state = ASLEEP;
  timer.sum = timing.sums.joinFresh(timing.dt, rate);
  timer.seat = NO_SEAT;
  if (elapsed >= threshold) {
    const isOrdinary = timer.repeat === <u32>FOREVER && !timer.has(DELAYED);
    if (!isOrdinary) timing.hasFusedGuest = true;
    timer.seat = timing.seats.count++;
    timing.seats.fill(timer.seat, id, before, isOrdinary ? FOREVER : 0, timer.place, timer.order);
  }
  return wakeAfter(timing, threshold, 0, rate);
}

function prefetchWoken(timing: CocosTiming, count: u32): void {
  let touched: u32 = 0;
  while (count) touched += timing.timers.touch(wokenId(--count));
  keepTouches(touched);
}

function wake(timing: CocosTiming, id: u32, laneLimit: f64): i32 {
  const timer = timing.timer(id);
  const isAsleep = timer.state === ASLEEP;
  const before = isAsleep ? timing.sums.valueOf(timer.sum) : timer.elapsed;
  timing.seats.reserve();
  const rate = timing.rateOf(timer);
  if (timer.longestWait <= laneLimit * rate) {
    if (isAsleep) timing.sums.leave(timer.sum);
    joinLane(timing, id, timer, before, rate);
    return NEVER;
  }
  timing.sums.reserve();
  return examine(timing, id, timer, before, rate);
}

function sweep(timing: CocosTiming, limit: i32): void {
  const wakes = timing.wakes;
  const laneLimit = joiningLimit(timing);
  wakes.open(limit);
  for (let count = wakes.take(limit); count; count = wakes.take(limit)) {
    countExamined(count);
    if (!IS_JAVASCRIPT && timing.timers.top > CACHED_RECORDS) prefetchWoken(timing, count);
    for (let index: u32 = 0; index < count; index++) {
      const id = wokenId(index);
      wakes.setTaken(id, wake(timing, id, laneLimit));
    }
  }
  wakes.close();
}

/** Counting from zero again costs one wake for each timer, so it waits until as many were wasted. */
function rebaseIfCoarse(timing: CocosTiming): void {
  if (timing.clock <= timing.dt * COARSE_AFTER_FRAMES) timing.wastedWakes = 0;
  const isCoarse = timing.wastedWakes > timing.timers.top;
  if (++timing.framesSinceRebase < FRAMES_BETWEEN_REBASES && !isCoarse) return;
  timing.wakes.wakeAll();
  timing.wastedWakes = timing.framesSinceRebase = 0;
  timing.clock = 0;
}

function growWakingList(timing: CocosTiming): void {
  const room = min(2 * (timing.wakingRoom + timing.wakingOverflow), MOST_LISTED_WAKING);
  timing.waking.reserve(room - timing.waking.length);
  timing.wakingRoom = room;
  timing.wakingOverflow = 0;
}

function wakeListed(timing: CocosTiming): void {
  const waking = timing.waking;
  const laneLimit = joiningLimit(timing);
  countExamined(waking.length);
  for (let index: u32 = 0; index < waking.length; index++) {
    const id = waking.get(index);
    if (timing.timer(id).state !== WAKING) continue;
    const next = wake(timing, id, laneLimit);
    if (next !== NEVER) timing.wakes.set(id, next);
  }
  waking.length = 0;
}

/** Moves the clock on by this frame, and examines the timers whose wake it has reached. */
export function wakeSleepers(timing: CocosTiming, dt: f64): void {
  if (timing.wakes.earliest !== NEVER) {
    if (timing.wakingOverflow) growWakingList(timing);
    rebaseIfCoarse(timing);
    if (dt > 0) timing.clock += dt;
    const limit = wakeAt(timing.clock);
    if (timing.wakes.earliest <= limit) sweep(timing, limit);
  }
  if (timing.waking.length) wakeListed(timing);
}

/** Calls depend on how frames fall, so the earliest wake is as much as can be said. */
export function timeToNextWake(timing: CocosTiming): f64 {
  if (timing.waking.length) return 0;
  const earliest = timing.wakes.earliest;
  return earliest >= NEVER - 1 ? Infinity : max(timeOfWake(earliest) - timing.clock, 0);
}
