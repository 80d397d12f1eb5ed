// A scheduler's targets, timers and updates.

import { SETTLED } from '../agenda';
import { catchUp } from '../calls';
import {
  DESCRIBED_DELAY,
  DESCRIBED_ELAPSED,
  DESCRIBED_INTERVAL,
  DESCRIBED_REPEAT,
  FOREVER,
  MAX_TIMERS,
  TOO_MANY_TIMERS,
} from '../protocol';
import { Items } from '../structures/items';
import {
  addTimer,
  createTarget,
  removeTimer,
  replaceTimer,
  reserveTarget,
  setTimersPaused,
} from '../targets';
import { Timeline } from '../timeline';
import { DELAYED } from '../timer';
import { elapsedOf, refusal, retune, setElapsed } from '../timers';
import { addUpdate, hasUpdate, isUpdatePaused, removeUpdate, setUpdatePaused } from '../updates';
import { makeRoomForOrder } from './sync';

export function findTarget(line: Timeline, hash: i32): u32 {
  return line.index.find(line.targets, hash);
}

/** Whether it has timers, or has had them during the turn that it is taking. */
export function hasPlace(line: Timeline, target: u32): i32 {
  return i32(line.target(target).place !== 0);
}

export function firstTimer(line: Timeline, target: u32): u32 {
  return line.target(target).firstTimer;
}

export function nextTimer(line: Timeline, timer: u32): u32 {
  return line.timer(timer).next;
}

export function targetOf(line: Timeline, timer: u32): u32 {
  return line.timer(timer).target;
}

/** Returns the new timer, or a negative refusal. With `target` 0 it makes one with this hash. */
export function schedule(
  line: Timeline,
  target: u32,
  hash: i32,
  isPaused: i32,
  interval: f64,
  repeat: i32,
  delay: f64,
): i32 {
  catchUp(line);
  makeRoomForOrder(line);
  const refused = refusal(line, true, interval, delay);
  return refused ? refused : addTimer(line, target, hash, <bool>isPaused, interval, repeat, delay);
}

/**
 * Changes a timer's interval and returns 0. If the timer is making its last call, a new one
 * takes its id, which is returned, unless that is refused.
 */
export function reschedule(line: Timeline, id: u32, interval: f64, repeat: i32, delay: f64): i32 {
  catchUp(line);
  const timer = line.timer(id);
  if (id !== line.endingTimer) {
    retune(line, id, timer, interval);
    return 0;
  }
  const refused = refusal(line, false, interval, delay);
  if (refused) return refused;
  replaceTimer(line, id, interval, repeat, delay);
  // Nothing is left to end, so the run can go on.
  line.mailbox.cursor.word = id | SETTLED;
  return id;
}

/** Returns whether that left the target whose turn it is with a place and no timer. */
export function unschedule(line: Timeline, timer: u32): i32 {
  catchUp(line);
  return i32(removeTimer(line, timer));
}

/** Leaves the timer's state where the protocol says. */
export function describe(line: Timeline, id: u32): void {
  catchUp(line);
  const timer = line.timer(id);
  const described = changetype<Items<f64>>(0);
  described.set(DESCRIBED_INTERVAL, timer.interval);
  described.set(DESCRIBED_REPEAT, timer.repeat === <u32>FOREVER ? Infinity : <f64>timer.repeat);
  described.set(DESCRIBED_DELAY, timer.has(DELAYED) ? timer.threshold : 0);
  described.set(DESCRIBED_ELAPSED, elapsedOf(line, id, timer));
  if (id === line.endingTimer) described.set(DESCRIBED_REPEAT, -1);
}

/** Returns 0, or a negative refusal. */
export function setProgress(line: Timeline, id: u32, elapsed: f64): i32 {
  catchUp(line);
  return setElapsed(line, id, line.timer(id), elapsed);
}

/** Returns the target, or a negative refusal. With `target` 0 it makes one with this hash. */
export function scheduleUpdate(
  line: Timeline,
  target: u32,
  hash: i32,
  isPaused: i32,
  priority: f64,
): i32 {
  line.newUpdates.reserve();
  if (!target) {
    if (line.targets.count >= <u32>MAX_TIMERS) return TOO_MANY_TIMERS;
    reserveTarget(line);
    target = createTarget(line, hash);
  }
  addUpdate(line, target, priority, <bool>isPaused);
  return target;
}

/** Returns whether it removed one. */
export function unscheduleUpdate(line: Timeline, id: u32, minPriority: f64): i32 {
  const target = line.target(id);
  if (!hasUpdate(line, target, minPriority)) return 0;
  removeUpdate(line, target);
  return 1;
}

/** Returns whether it reached the target's update. */
export function setPaused(line: Timeline, id: u32, isPaused: i32, minPriority: f64): i32 {
  catchUp(line);
  const target = line.target(id);
  if (target.place) setTimersPaused(line, id, target, <bool>isPaused);
  if (!hasUpdate(line, target, minPriority)) return 0;
  setUpdatePaused(line, target, <bool>isPaused);
  return 1;
}

export function isPaused(line: Timeline, id: u32): i32 {
  const target = line.target(id);
  if (target.place) return i32(target.paused);
  return i32(hasUpdate(line, target, -Infinity) && isUpdatePaused(line, target));
}
