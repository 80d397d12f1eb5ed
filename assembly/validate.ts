// The invariants of a timeline, checked in the debug build. Only between frames.

import { STANDS } from './agenda';
import { UNHASHED } from './protocol';
import { LANE_BITS, LANES } from './structures/simd';
import { NEVER, wakeAt } from './structures/wake-tree';
import { Phase, Timeline } from './timeline';
import { FROZEN, LATE, LISTED, SHARES_SUM, STARTED, Timer } from './timer';
import * as cocos from './timing/cocos';
import { dueTime } from './timing/due';
import * as exact from './timing/exact';
import { hasUpdate } from './updates';

function validateTree(line: Timeline): void {
  const wakes = line.wakes;
  for (let slot: u32 = 0; slot < wakes.firstLeaf + wakes.capacity; slot++) {
    const above = slot < LANES ? wakes.earliest : wakes.slot((slot >> LANE_BITS) - 1);
    assert(above <= wakes.slot(slot), 'a slot is later than one below it');
    if (slot < wakes.firstLeaf || wakes.slot(slot) === NEVER) continue;
    const id = slot - wakes.firstLeaf;
    assert(id && id <= line.timers.top && line.timer(id).order, 'a free timer has a wake');
  }
}

function validateWake(line: Timeline, id: u32, timer: Timer): void {
  const wake = line.wakes.slot(line.wakes.firstLeaf + id);
  if (timer.has(FROZEN | LISTED)) {
    assert(wake === NEVER, 'a frozen or standing timer has a wake');
    assert(!timer.has(SHARES_SUM), 'a frozen or standing timer gains time from a sum');
  } else if (line.isExact) {
    assert(wake <= exact.wakeOf(line, dueTime(line, timer)), 'a wake is late');
  } else {
    const waits = timer.has(STARTED) && timer.has(SHARES_SUM);
    const remaining = waits ? max(timer.threshold - cocos.elapsedOf(line, timer), 0) : 0;
    assert(wake <= wakeAt(line.clock + remaining), 'a wake is late');
  }
}

function validateTimers(line: Timeline): void {
  let live: u32 = 0;
  let listed: u32 = 0;
  let sharesOfSums: f64 = 0;
  for (let id = line.timers.top; id; id--) {
    const timer = line.timer(id);
    if (!timer.order) continue;
    live++;
    assert(timer.order <= line.lastOrder, 'an order is from the future');
    assert(!timer.has(LATE), 'a latecomer outlived its frame');
    if (timer.has(LISTED)) listed++;
    if (timer.has(SHARES_SUM)) sharesOfSums += 1 / <f64>line.sums.holdersOf(timer.sum);
    if (line.parent) assert(line.index.find(line.timers, timer.key) === id, 'an entity is lost');
    validateWake(line, id, timer);
  }
  assert(live === line.timers.count, 'the timer count is wrong');
  assert(abs(sharesOfSums - <f64>line.sums.count) < 1e-6, 'a sum is miscounted');

  for (let index: u32 = 0; index < line.listed.length; index++) {
    const entry = line.listed.at(index);
    assert(!index || entry.plus(-1).isBefore(entry), 'the agenda is out of order');
    if (!entry.word) continue;
    const timer = line.timer(entry.id);
    assert(entry.word & STANDS && timer.order === entry.tie, 'a stale entry outlived its frame');
    assert(timer.threshold <= line.standingLimit, 'a standing timer is over the limit');
    listed--;
  }
  assert(!listed, 'a listed timer has no entry');
}

function validateTargets(line: Timeline): void {
  let live: u32 = 0;
  let timers: u32 = 0;
  let updates: u32 = 0;
  let toggled: u32 = 0;
  for (let id = line.targets.top; id; id--) {
    const target = line.target(id);
    if (!target.place && !target.update) continue;
    live++;
    assert(!target.place === !target.firstTimer, 'a target has a place or timers, but not both');
    assert(!target.update !== hasUpdate(line, target, -Infinity), 'a removed update lingers');
    if (target.update) updates++;
    if (target.toggled) toggled++;
    if (target.place)
      assert(!target.toggled === (target.paused === target.frozen), 'a pause is lost');
    const found = <i32>target.key === UNHASHED ? id : line.index.find(line.targets, target.key);
    assert(found === id, 'a target is missing from the index');
    for (let previous: u32 = 0, next = target.firstTimer; next; timers++) {
      const timer = line.timer(next);
      assert(timer.target === id && timer.previous === previous, "a target's list is broken");
      assert(timer.has(FROZEN) === target.frozen, 'a timer and its target disagree on pausing');
      assert(line.isExact || timer.place === target.place, 'a timer has the wrong place');
      previous = next;
      next = timer.next;
    }
  }
  assert(live === line.targets.count, 'a target has leaked');
  assert(line.parent || timers === line.timers.count, 'a timer has no target');
  assert(updates === line.updateCount, 'the update count is wrong');
  assert(toggled === line.toggledCount, 'the toggled count is wrong');
}

export function validate(line: Timeline): void {
  if (line.phase !== Phase.Idle) return;
  assert(!line.endingTimer && !line.turnTarget && !line.freshSum, 'a frame was left unfinished');
  validateTree(line);
  validateTimers(line);
  validateTargets(line);
}
