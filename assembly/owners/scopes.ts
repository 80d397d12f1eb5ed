// The tree of scopes. A change to one sets the clocks below it, and files their timers again.

import { earlier } from '../structures/numbers';
import { prepareChange, unfile } from '../timing/exact/agenda';
import { leaveClock, moveListToClock, refileList, unfileList } from '../timing/exact/timers';
import { ensureExactClock, nowOf } from './clock';
import { setRate, setScopeHeld } from './pauses';
import { Scheduler } from './scheduler';
import { nextScope, SCOPE_SIZE, Scope, scopeAfter, scopeAt } from './scope';
import { Target } from './target';
import { coverTargets, noteIfEmptied } from './targets';
import { hasUpdate, isUpdatePaused } from './updates';

/** A product of scales stops here, so that no clock overflows. */
const HIGHEST_RATE: f64 = 1e100;
const FEW_SCOPES: u32 = 16;

export function readingOf(scheduler: Scheduler, id: u32): f64 {
  return id ? scopeAt(scheduler, id).readAt(scheduler.exact.now) : nowOf(scheduler);
}

/** The timers from `schedule` that count on this scope's clock. */
function scheduledOn(scheduler: Scheduler, scope: Scope): u32 {
  return scope.target && scheduler.isExact ? scheduler.target(scope.target).firstTimer : 0;
}

function setClock(scheduler: Scheduler, scope: Scope, rate: f64): void {
  const timing = scheduler.exact;
  const scheduled = scheduledOn(scheduler, scope);
  prepareChange(timing);
  unfileList(timing, scope.firstHandle);
  unfileList(timing, scheduled);
  scope.set(timing.now, scope.readAt(timing.now), rate);
  refileList(timing, scope.firstHandle);
  refileList(timing, scheduled);
}

function updateTarget(scheduler: Scheduler, scope: Scope): void {
  const target = scheduler.target(scope.target);
  setScopeHeld(scheduler, scope.target, target, !scope.rate);
  if (target.isRescaled || scope.treeScale === scheduler.rates.of(scope.target)) return;
  scheduler.rescaled.reserve(1);
  scheduler.rescaled.push(scope.target);
  target.isRescaled = true;
}

/** Has a scope agree with its parent, and returns whether that changed what it passes down. */
function followParent(scheduler: Scheduler, scope: Scope): bool {
  let treeScale = scope.scale;
  let isTreePaused = scope.isPaused;
  let isTargetPaused = scope.target !== 0 && scope.isTargetPaused;
  if (scope.parent) {
    const parent = scopeAt(scheduler, scope.parent);
    treeScale *= parent.treeScale;
    if (parent.isTreePaused) isTreePaused = true;
    if (!scope.target) isTargetPaused = parent.isTargetPaused;
  }
  treeScale = earlier(treeScale, HIGHEST_RATE);
  const isSame =
    treeScale === scope.treeScale &&
    isTreePaused === scope.isTreePaused &&
    isTargetPaused === scope.isTargetPaused;
  scope.treeScale = treeScale;
  scope.isTreePaused = isTreePaused;
  scope.isTargetPaused = isTargetPaused;
  const rate = isTreePaused || isTargetPaused ? 0 : treeScale;
  if (rate !== scope.rate) setClock(scheduler, scope, rate);
  if (scope.target) updateTarget(scheduler, scope);
  return !isSame;
}

/** Follows any change to a scope's own fields. */
export function refresh(scheduler: Scheduler, root: u32): void {
  for (let id = root; id; ) {
    const goesDown = followParent(scheduler, scopeAt(scheduler, id)) || id === root;
    id = goesDown ? nextScope(scheduler, id, root, false) : scopeAfter(scheduler, id, root);
  }
}

/** Comes before each frame. A scale of 0 holds a target, and leaves its rate as it was. */
export function applyRescaled(scheduler: Scheduler): void {
  const rescaled = scheduler.rescaled;
  for (; rescaled.length; rescaled.length--) {
    const id = rescaled.get(rescaled.length - 1);
    const target = scheduler.target(id);
    const rate = target.scope ? scopeAt(scheduler, target.scope).treeScale : 1;
    if (rate && target.isRescaled) setRate(scheduler, id, rate);
    target.isRescaled = false;
  }
}

function link(scheduler: Scheduler, id: u32, scope: Scope, parentId: u32): void {
  scope.parent = parentId;
  scope.chain = scope.key = 0;
  if (!parentId) return;
  const parent = scopeAt(scheduler, parentId);
  scope.chain = parent.firstChild;
  if (scope.chain) scopeAt(scheduler, scope.chain).key = id;
  parent.firstChild = id;
}

function unlink(scheduler: Scheduler, scope: Scope): void {
  if (scope.key) scopeAt(scheduler, scope.key).chain = scope.chain;
  else if (scope.parent) scopeAt(scheduler, scope.parent).firstChild = scope.chain;
  if (scope.chain) scopeAt(scheduler, scope.chain).key = scope.key;
}

/** Returns false, and changes nothing, if the new parent is at or below the scope. */
export function moveScope(scheduler: Scheduler, id: u32, parent: u32): bool {
  const scope = scopeAt(scheduler, id);
  if (scope.parent === parent) return true;
  for (let above = parent; above; above = scopeAt(scheduler, above).parent) {
    if (above === id) return false;
    if (!scope.firstChild) break;
  }
  unlink(scheduler, scope);
  link(scheduler, id, scope, parent);
  refresh(scheduler, id);
  return true;
}

/** The target must have no timers or update. */
export function leaveTarget(scheduler: Scheduler, scope: Scope): void {
  const id = scope.target;
  const target = scheduler.target(id);
  setScopeHeld(scheduler, id, target, false);
  scheduler.rates.set(id, 1);
  scheduler.scopedTargets--;
  scope.target = 0;
  target.scope = 0;
  target.isRescaled = false;
  noteIfEmptied(scheduler, id, target);
}

function freeScope(scheduler: Scheduler, id: u32, scope: Scope): void {
  if (scope.target) leaveTarget(scheduler, scope);
  unlink(scheduler, scope);
  scope.generation = 0;
  scheduler.exact.clocks.remove(id, scope);
}

function isWanted(scheduler: Scheduler, scope: Scope): bool {
  if (u32(scope.hasHolder) | scope.firstHandle | scope.firstChild) return true;
  if (!scope.target) return false;
  const target = scheduler.target(scope.target);
  return target.hasPlace || target.update !== 0;
}

/** Frees a scope that nothing needs, and then any above it that only it was keeping. */
export function freeIfUnwanted(scheduler: Scheduler, id: u32): void {
  while (id) {
    const scope = scopeAt(scheduler, id);
    if (!scope.generation || isWanted(scheduler, scope)) return;
    const parent = scope.parent;
    freeScope(scheduler, id, scope);
    id = parent;
  }
}

/** Its clock starts at its parent's. The target, if there is one, must have no scope. */
export function createScope(
  scheduler: Scheduler,
  parent: u32,
  targetId: u32,
  generation: f64,
): u32 {
  const reading = readingOf(scheduler, parent);
  ensureExactClock(scheduler);
  const timing = scheduler.exact;
  const clocks = timing.clocks;
  clocks.reserve(1, SCOPE_SIZE);
  if (targetId) coverTargets(scheduler);
  prepareChange(timing);
  const id = clocks.add();
  const scope = scopeAt(scheduler, id);
  memory.fill(changetype<usize>(scope), 0, SCOPE_SIZE);
  scope.hasHolder = true;
  scope.generation = generation;
  scope.scale = scope.treeScale = 1;
  scope.set(timing.now, reading, 1);
  link(scheduler, id, scope, parent);
  if (targetId) {
    scope.target = targetId;
    scope.isTargetPaused = isTargetPaused(scheduler, scheduler.target(targetId));
    scheduler.target(targetId).scope = id;
    scheduler.scopedTargets++;
    const scheduled = scheduledOn(scheduler, scope);
    unfileList(timing, scheduled);
    moveListToClock(timing, scheduled, id);
    refileList(timing, scheduled);
  }
  refresh(scheduler, id);
  collectScopes(scheduler);
  return id;
}

/** Scopes that were dropped while they had timers are found by a pass that growth pays for. */
function collectScopes(scheduler: Scheduler): void {
  const clocks = scheduler.exact.clocks;
  if (clocks.count < scheduler.collectScopesAt) return;
  for (let id = clocks.top; id; id--) freeIfUnwanted(scheduler, id);
  scheduler.collectScopesAt = max(2 * clocks.count, clocks.top) + FEW_SCOPES;
}

/** Ends the handles of a scope and of those below it. */
export function clearScope(scheduler: Scheduler, root: u32, plainOnly: bool): void {
  const timing = scheduler.exact;
  for (let id = root; id; id = nextScope(scheduler, id, root, plainOnly)) {
    const scope = scopeAt(scheduler, id);
    scope.clears++;
    for (let first = scope.firstHandle; first; first = scope.firstHandle) {
      const timer = timing.timer(first);
      unfile(timing, first, timer);
      leaveClock(timing, timer);
      timing.timers.end(first, timer, scheduler);
    }
  }
}

/** Follows the freeing of every timer. */
export function emptyAllScopes(scheduler: Scheduler): void {
  for (let id = scheduler.hasExact ? scheduler.exact.clocks.top : 0; id; id--) {
    scopeAt(scheduler, id).firstHandle = 0;
    scopeAt(scheduler, id).clears++;
  }
}

/** The flag of a target's scope holds all that it has. Otherwise it is its timers', else its update's. */
export function isTargetPaused(scheduler: Scheduler, target: Target): bool {
  if (target.scope) if (scopeAt(scheduler, target.scope).isTargetPaused) return true;
  if (target.hasPlace) return target.isPaused;
  return hasUpdate(scheduler, target, -Infinity) && isUpdatePaused(scheduler, target);
}
