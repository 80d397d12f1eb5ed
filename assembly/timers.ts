// The life of one timer, whoever owns it and whichever timing it follows.

import { SETTLED, STANDS, withdraw } from './agenda';
import { ENDLESS_CHAIN, FOREVER, MAX_TIMERS, TOO_MANY_TIMERS } from './protocol';
import { Entry } from './structures/entry';
import { AT_ONCE, NEVER } from './structures/wake-tree';
import { Timeline } from './timeline';
import { DELAYED, FROZEN, LATE, LISTED, REPEATS, STARTED, Timer } from './timer';
import * as cocos from './timing/cocos';
import * as exact from './timing/exact';

/** 0 if one more such timer may be scheduled, else the reason why not. */
export function refusal(line: Timeline, isNew: bool, interval: f64, delay: f64): i32 {
  if (isNew && line.timers.count >= <u32>MAX_TIMERS) return TOO_MANY_TIMERS;
  return line.isExact && exact.overrunsChain(line, delay > 0 ? delay : interval, true)
    ? ENDLESS_CHAIN
    : 0;
}

/** Traps before it changes anything if memory has run out. */
export function createTimer(line: Timeline): u32 {
  line.timers.reserve();
  line.wakes.reserve(line.timers.count + 1);
  return line.timers.add();
}

/** Gives a running timer that is not on the agenda its wake, or its call if that is due. */
export function arm(line: Timeline, id: u32, timer: Timer): void {
  if (timer.has(FROZEN) || id === line.endingTimer) return;
  let wake = AT_ONCE;
  if (line.isExact) wake = exact.examine(line, id, timer);
  else if (cocos.isAhead(line, timer.place, timer.order)) wake = cocos.examine(line, id, timer);
  line.wakes.set(id, wake);
}

function normalInterval(line: Timeline, interval: f64): f64 {
  return line.isExact && interval <= 0 ? 0 : interval;
}

/** `place` is the target's. It is at most the order that this timer is about to get. */
export function startTimer(
  line: Timeline,
  id: u32,
  target: u32,
  place: u32,
  isFrozen: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  const timer = line.timer(id);
  timer.target = target;
  timer.flags = (repeat ? REPEATS : 0) | (delay > 0 ? DELAYED : 0) | (isFrozen ? FROZEN : 0);
  timer.order = ++line.lastOrder;
  timer.place = place;
  timer.repeat = repeat;
  timer.elapsed = 0;
  timer.interval = normalInterval(line, interval);
  timer.threshold = delay > 0 ? delay : timer.interval;
  if (line.isExact) exact.countFrom(line, timer, exact.clockOf(line, timer));
  arm(line, id, timer);
}

/** Takes back whatever this frame has planned for the timer, so that it can be changed. */
function recall(line: Timeline, timer: Timer): void {
  cocos.undoEarlyReset(line, timer);
  withdraw(line, timer);
}

/** Takes the timer out of the agenda, the tree and its sum. */
export function stopTimer(line: Timeline, id: u32, timer: Timer): void {
  recall(line, timer);
  cocos.hold(line, timer, 0);
  line.wakes.setLeaf(id, NEVER);
  if (id === line.endingTimer) line.endingTimer = 0;
}

/** It must be stopped. */
export function destroyTimer(line: Timeline, id: u32, timer: Timer): void {
  timer.order = 0;
  line.timers.remove(id);
}

export function retune(line: Timeline, id: u32, timer: Timer, interval: f64): void {
  interval = normalInterval(line, interval);
  if (interval === timer.interval) return;
  recall(line, timer);
  timer.interval = interval;
  if (!timer.has(DELAYED)) {
    const startOfWait = line.isExact ? exact.startOfWait(timer) : 0;
    timer.threshold = interval;
    if (line.isExact) exact.countFrom(line, timer, startOfWait);
  }
  arm(line, id, timer);
}

export function setFrozen(line: Timeline, id: u32, timer: Timer, isFrozen: bool): void {
  recall(line, timer);
  if (line.isExact) timer.origin += isFrozen ? -line.now : line.now;
  else if (isFrozen) cocos.hold(line, timer, cocos.elapsedOf(line, timer));
  timer.flags ^= FROZEN;
  line.wakes.setLeaf(id, NEVER);
  arm(line, id, timer);
}

/** Returns 0, or a refusal. */
export function setElapsed(line: Timeline, id: u32, timer: Timer, elapsed: f64): i32 {
  if (line.isExact && exact.overrunsChain(line, timer.threshold - elapsed, false))
    return ENDLESS_CHAIN;
  recall(line, timer);
  timer.flags |= STARTED;
  if (line.isExact) exact.countFrom(line, timer, exact.clockOf(line, timer) - elapsed);
  else cocos.hold(line, timer, elapsed);
  arm(line, id, timer);
  return 0;
}

/** `NaN` until the timer has started. */
export function elapsedOf(line: Timeline, id: u32, timer: Timer): f64 {
  if (line.isExact) return exact.clockOf(line, timer) - exact.startOfWait(timer);
  const wasUndone = cocos.undoEarlyReset(line, timer);
  const elapsed = timer.has(STARTED) ? cocos.elapsedOf(line, timer) : NaN;
  if (wasUndone) arm(line, id, timer);
  return elapsed;
}

/** The time until the next call. A last call in progress has none left. */
export function remainingOf(line: Timeline, id: u32): f64 {
  if (id === line.endingTimer) return 0;
  const timer = line.timer(id);
  if (line.isExact) return max(exact.remainingOf(line, timer), 0);
  const elapsed = elapsedOf(line, id, timer);
  return max(timer.threshold - (Number.isNaN(elapsed) ? 0 : elapsed), 0);
}

/** Records that an entry's call has been made, or at least begun. */
export function settleCall(line: Timeline, entry: Entry): void {
  if (!entry.word || entry.word & SETTLED) return;
  const id = entry.id;
  const timer = line.timer(id);
  const stalls = line.isExact && exact.stalls(line, timer);
  if (line.isExact) line.now = entry.key;
  if (!timer.repeat || stalls) {
    if (stalls) line.mailbox.postStalled();
    entry.word &= ~STANDS;
    timer.flags &= ~(LISTED | LATE);
    line.endingTimer = id;
    return;
  }
  if (timer.repeat !== <u32>FOREVER) timer.repeat--;
  if (line.isExact) {
    timer.flags &= ~(LISTED | LATE);
    exact.settle(line, timer);
    arm(line, id, timer);
  } else {
    cocos.settle(line, entry, timer);
  }
}
