// What the facade calls. Numbers arrive checked, flags are 0 or 1, and id 0 means none.

import { SETTLED } from './agenda';
import { beginBatchTurn, endBatchTurn, followParent, setBatchPaused } from './batch';
import { catchUp } from './calls';
import { addEntity, removeEntity, timerOfEntity } from './entities';
import { timeToNextCall } from './next-due';
import {
  DESCRIBED_DELAY,
  DESCRIBED_ELAPSED,
  DESCRIBED_INTERVAL,
  DESCRIBED_REPEAT,
  FOREVER,
  MAX_TIMERS,
  TOO_MANY_TIMERS,
} from './protocol';
import { areOrdersRunningOut, renumber } from './renumber';
import { Items } from './structures/items';
import {
  addTimer,
  createTarget,
  removeTimer,
  replaceTimer,
  reserveTarget,
  setTimersPaused,
} from './targets';
import { createTimeline, Phase, Timeline } from './timeline';
import { DELAYED, FROZEN } from './timer';
import { elapsedOf, refusal, remainingOf, retune, setElapsed, setFrozen } from './timers';
import { addUpdate, hasUpdate, isUpdatePaused, removeUpdate, setUpdatePaused } from './updates';

export { beginFrame, nextStep } from './frame';
export { destroyTimeline as destroy } from './timeline';

/** Brings a timeline up to date before it is read or changed. */
function sync(line: Timeline): void {
  const parent = line.parent;
  if (parent) {
    catchUp(parent);
    followParent(line);
  } else {
    catchUp(line);
  }
}

/** For programs that schedule without ever running a frame. */
function makeRoomForOrder(line: Timeline): void {
  if (line.phase === Phase.Idle && areOrdersRunningOut(line)) renumber(line);
}

export function sourceHash(): i32 {
  return SOURCE_HASH;
}

export function hasSimd(): i32 {
  return i32(ASC_FEATURE_SIMD);
}

/** `parent` is 0 for a scheduler. */
export function create(isExact: i32, parent: Timeline | null): Timeline {
  return createTimeline(<bool>isExact, parent);
}

/** The word address of the mailbox. */
export function mailbox(line: Timeline): u32 {
  return <u32>changetype<usize>(line.mailbox) >> 2;
}

export function now(line: Timeline): f64 {
  sync(line);
  return line.now;
}

export function size(line: Timeline): u32 {
  sync(line);
  return line.timers.count + line.updateCount;
}

export function nextDueIn(line: Timeline): f64 {
  sync(line);
  return timeToNextCall(line);
}

/** The first target with this hash, or the next one after `after`. */
export function findTarget(line: Timeline, hash: i32, after: u32): u32 {
  return line.index.find(line.targets, hash, after);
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

export function remaining(line: Timeline, timer: u32): f64 {
  sync(line);
  return remainingOf(line, timer);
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

export function setProgress(line: Timeline, id: u32, elapsed: f64): void {
  catchUp(line);
  setElapsed(line, id, line.timer(id), elapsed);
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

/** An entity's timer, for the functions that take one. */
export function findEntity(line: Timeline, entity: u32): u32 {
  sync(line);
  return timerOfEntity(line, entity);
}

/** Returns 0, or a negative refusal. */
export function scheduleEntity(
  line: Timeline,
  entity: u32,
  interval: f64,
  repeat: i32,
  delay: f64,
): i32 {
  const id = findEntity(line, entity);
  makeRoomForOrder(line);
  if (id) retune(line, id, line.timer(id), interval);
  else if (line.timers.count < <u32>MAX_TIMERS) addEntity(line, entity, interval, repeat, delay);
  else return TOO_MANY_TIMERS;
  return 0;
}

export function unscheduleEntity(line: Timeline, timer: u32): void {
  removeEntity(line, timer);
}

export function unscheduleEntities(line: Timeline): void {
  sync(line);
  for (let id = line.timers.top; id; id--) {
    if (line.timer(id).order) removeEntity(line, id);
  }
}

/** With `timer` 0, the whole batch. */
export function setEntityPaused(line: Timeline, timer: u32, paused: i32): void {
  sync(line);
  if (!timer) setBatchPaused(line, <bool>paused);
  else if (isEntityPaused(line, timer) !== paused)
    setFrozen(line, timer, line.timer(timer), <bool>paused);
}

/** With `timer` 0, the whole batch. */
export function isEntityPaused(line: Timeline, timer: u32): i32 {
  return i32(timer ? line.timer(timer).has(FROZEN) : line.isPaused);
}

/** Returns the number of calls in the two arrays, which the facade must copy at once. */
export function beginBatch(line: Timeline): u32 {
  beginBatchTurn(line);
  const count = line.dueCount;
  line.dueCount = 0;
  return count;
}

export function dueEntities(line: Timeline): usize {
  return line.dueEntities.address;
}

export function dueElapsed(line: Timeline): usize {
  return line.dueElapsed.address;
}

export { endBatchTurn as endBatch };
