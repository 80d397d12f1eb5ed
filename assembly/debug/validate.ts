// The invariants of a scheduler and of a batch, checked in the debug build between frames.

import { Batch } from '../owners/batch';
import { Phase, Scheduler } from '../owners/scheduler';
import { placeOf } from '../owners/targets';
import { hasUpdate } from '../owners/updates';
import { UNHASHED } from '../protocol';
import { Timeline } from '../timing/timeline';
import { FREE, HANDLE, HELD } from '../timing/timer';
import { validateCocos } from './validate-cocos';
import { validateExact } from './validate-exact';

function validateTimings(line: Timeline): void {
  if (!line.isExact) validateCocos(line.cocos);
  if (line.hasExact) validateExact(line.exact);
}

/** Returns how many timers it has. */
function validateTarget(scheduler: Scheduler, id: u32): u32 {
  const target = scheduler.target(id);
  assert(target.hasPlace === (target.firstTimer !== 0), 'a target has a place or timers, not both');
  assert(!target.update !== hasUpdate(scheduler, target, -Infinity), 'a removed update lingers');
  assert(!target.isToggled || !scheduler.isExact, 'a pause is lost');
  const isHashed = <i32>target.key !== UNHASHED;
  const found = isHashed ? scheduler.index.find(scheduler.targets, target.key) : id;
  assert(found === id, 'a target is missing from the index');
  let count: u32 = 0;
  for (let newer: u32 = 0, next = target.firstTimer; next; count++) {
    const timer = scheduler.timer(next);
    assert(timer.owner === id && timer.key === newer, "a target's list is broken");
    assert((timer.state === HELD) === target.isHeld, 'a timer and its target disagree on pausing');
    if (!scheduler.isExact) {
      assert(scheduler.cocos.timer(next).place === placeOf(scheduler, target), 'a place is wrong');
    }
    newer = next;
    next = timer.chain;
  }
  return count;
}

function validateTargets(scheduler: Scheduler): void {
  let kept: u32 = 0;
  let placed: u32 = 0;
  let paused: u32 = 0;
  let toggled: u32 = 0;
  let updates: u32 = 0;
  let timers: u32 = 0;
  for (let id = scheduler.targets.top; id; id--) {
    const target = scheduler.target(id);
    if (!target.isInUse && !target.isEmptied) continue;
    kept++;
    placed += u32(target.hasPlace);
    paused += u32(target.hasPlace && target.wantsHold);
    toggled += u32(target.isToggled);
    updates += u32(target.update !== 0);
    timers += validateTarget(scheduler, id);
  }
  for (let id = scheduler.scheduled.top; id; id--) timers += u32(scheduler.timer(id).has(HANDLE));
  assert(kept === scheduler.targets.count, 'a target has leaked');
  assert(timers >= scheduler.scheduled.liveCount, 'a timer has no target');
  assert(placed === scheduler.placedTargets, 'the count of places is wrong');
  assert(paused === scheduler.pausedTargets, 'the count of pauses is wrong');
  assert(toggled === scheduler.toggledTargets, 'the count of toggles is wrong');
  assert(updates === scheduler.updateCount, 'the count of updates is wrong');
}

export function validateScheduler(scheduler: Scheduler): void {
  if (scheduler.phase !== Phase.Idle) return;
  assert(!scheduler.endingTimer && !scheduler.turnTarget, 'a frame was left unfinished');
  validateTimings(scheduler);
  validateTargets(scheduler);
}

export function validateBatch(batch: Batch): void {
  if (!batch.isExact && batch.cocos.isCalling) return;
  validateTimings(batch);
  for (let id = batch.scheduled.top; id; id--) {
    const timer = batch.timer(id);
    const found = timer.state === FREE ? id : batch.index.find(batch.scheduled, timer.key);
    assert(found === id, 'an entity is lost');
  }
}
