// Targets: their timers, their place in the order of turns, and their paused flag.

import { IS_JAVASCRIPT } from './build';
import { UNHASHED } from './protocol';
import { keepTouches } from './structures/prefetch';
import { Target } from './target';
import { Timeline } from './timeline';
import { Timer, touchTimer } from './timer';
import { createTimer, destroyTimer, setFrozen, startTimer, stopTimer } from './timers';
import * as cocos from './timing/cocos';

/** After this, one `createTarget` cannot fail. */
export function reserveTarget(line: Timeline): void {
  line.targets.reserve();
  line.index.reserve(line.targets);
}

export function createTarget(line: Timeline, hash: i32): u32 {
  const id = line.targets.add();
  const target = line.target(id);
  target.key = hash;
  target.toggled = target.firstTimer = target.place = target.update = 0;
  if (hash !== UNHASHED) line.index.insert(line.targets, id, hash);
  return id;
}

export function destroyTargetIfUnused(line: Timeline, id: u32, target: Target): void {
  if (target.place || target.update) return;
  if (<i32>target.key !== UNHASHED) line.index.remove(line.targets, id);
  line.targets.remove(id);
  line.mailbox.postEndedTarget(id);
}

/** With `targetId` 0, it makes a target with this hash. */
export function addTimer(
  line: Timeline,
  targetId: u32,
  hash: i32,
  isPaused: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): u32 {
  if (!targetId) reserveTarget(line);
  const id = createTimer(line);
  if (!targetId) targetId = createTarget(line, hash);
  const target = line.target(targetId);
  if (!target.place) {
    target.place = line.lastOrder + 1;
    target.paused = target.frozen = isPaused;
  }
  attachTimer(line, id, targetId, interval, repeat, delay);
  return id;
}

function attachTimer(
  line: Timeline,
  id: u32,
  targetId: u32,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  const target = line.target(targetId);
  const timer = line.timer(id);
  timer.previous = 0;
  timer.next = target.firstTimer;
  if (timer.next) line.timer(timer.next).previous = id;
  target.firstTimer = id;
  startTimer(line, id, targetId, target.place, target.frozen, interval, repeat, delay);
}

function detachTimer(line: Timeline, id: u32, timer: Timer): void {
  if (timer.previous) line.timer(timer.previous).next = timer.next;
  else line.target(timer.target).firstTimer = timer.next;
  if (timer.next) line.timer(timer.next).previous = timer.previous;
  stopTimer(line, id, timer);
}

/** Puts a new timer on the same target in this one's record. */
export function replaceTimer(
  line: Timeline,
  id: u32,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  const timer = line.timer(id);
  detachTimer(line, id, timer);
  attachTimer(line, id, timer.target, interval, repeat, delay);
}

/** Returns true if the target keeps a place with no timer, until the call in progress returns. */
export function removeTimer(line: Timeline, id: u32): bool {
  const timer = line.timer(id);
  const targetId = timer.target;
  detachTimer(line, id, timer);
  destroyTimer(line, id, timer);
  line.mailbox.postEndedTimer(id, targetId);
  const lingers = targetId === line.turnTarget && !line.target(targetId).firstTimer;
  if (lingers) line.mailbox.interrupt();
  else vacateIfEmpty(line, targetId);
  return lingers;
}

export function vacateIfEmpty(line: Timeline, id: u32): void {
  const target = line.target(id);
  if (target.firstTimer) return;
  unmarkToggled(line, target);
  target.place = 0;
  destroyTargetIfUnused(line, id, target);
}

function unmarkToggled(line: Timeline, target: Target): void {
  if (!target.toggled) return;
  const last = line.toggledTargets.get(--line.toggledCount);
  line.toggledTargets.set(target.toggled - 1, last);
  line.target(last).toggled = target.toggled;
  target.toggled = 0;
}

function applyPaused(line: Timeline, target: Target): void {
  unmarkToggled(line, target);
  if (target.frozen === target.paused) return;
  target.frozen = target.paused;
  for (let id = target.firstTimer; id; ) {
    const timer = line.timer(id);
    setFrozen(line, id, timer, target.frozen);
    id = timer.next;
  }
}

/** In Cocos timing the flag matters only when the target's turn comes, so the work waits. */
export function setTimersPaused(line: Timeline, id: u32, target: Target, isPaused: bool): void {
  if (target.paused === isPaused) return;
  const waits =
    !line.isExact && isPaused !== target.frozen && !cocos.isAhead(line, target.place, 0);
  if (waits) {
    line.toggledTargets = line.toggledTargets.withRoomFor(line.toggledCount + 1);
    line.toggledTargets.set(line.toggledCount, id);
    target.toggled = ++line.toggledCount;
  }
  target.paused = isPaused;
  if (!waits) applyPaused(line, target);
}

/** Few enough that they are still in the cache when their turn comes. */
const PREFETCHED_TARGETS: u32 = 64;

function prefetchToggled(line: Timeline): void {
  let touched: u32 = 0;
  for (let index = line.toggledCount - PREFETCHED_TARGETS; index < line.toggledCount; index++) {
    const timer = line.timer(line.target(line.toggledTargets.get(index)).firstTimer);
    touched += touchTimer(timer) + touchTimer(line.timer(timer.next));
  }
  keepTouches(touched);
}

export function applyToggledTargets(line: Timeline): void {
  while (line.toggledCount) {
    if (!IS_JAVASCRIPT && line.toggledCount % PREFETCHED_TARGETS === 0) prefetchToggled(line);
    applyPaused(line, line.target(line.toggledTargets.get(line.toggledCount - 1)));
  }
}
