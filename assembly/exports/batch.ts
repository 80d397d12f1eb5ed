// A batch's entities, and its turn in a frame.

import { beginBatchTurn, endBatchTurn, setBatchPaused } from '../batch';
import { addEntity, removeEntity, timerOfEntity } from '../entities';
import { MAX_TIMERS, TOO_MANY_TIMERS } from '../protocol';
import { Timeline } from '../timeline';
import { FROZEN } from '../timer';
import { retune, setFrozen } from '../timers';
import { makeRoomForOrder, sync } from './sync';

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

export { endBatchTurn as endBatch, removeEntity as unscheduleEntity };
