// Per-frame updates, as entries sorted by priority.
//
// An entry's key is its priority, its tie its position, its word its target and its value the
// priority that it will have when the frame ends. New entries wait in a second list, whose
// positions follow on, so that the list being called never moves.

import { ID_MASK } from './protocol';
import { Entry } from './structures/entry';
import { Target } from './target';
import { destroyTargetIfUnused } from './targets';
import { Phase, Timeline } from './timeline';

/** The facade calls the entries whose word is positive. */
const PAUSED: i32 = 1 << 31;
/** Removed during this frame. It keeps its place in case it is scheduled again. */
const REMOVED: i32 = 1 << 24;
/** Sorting needs a finite range. */
const MAX_PRIORITY: f64 = f64.MAX_VALUE / 2;

/** Whatever it is wanted for, the facade may have read it ahead and must look again. */
function entryOf(line: Timeline, target: Target): Entry {
  if (line.phase < Phase.Sweeping) line.mailbox.interrupt();
  const position = target.update - 1;
  const listed = line.updates.length;
  return position < listed ? line.updates.at(position) : line.newUpdates.at(position - listed);
}

function isMostlyDead(line: Timeline): bool {
  return line.updates.length + line.newUpdates.length > 2 * line.updateCount + 8;
}

function mergeNewUpdates(line: Timeline): void {
  const updates = line.updates;
  const added = line.newUpdates;
  const compacts = isMostlyDead(line);
  if (!added.length && !compacts) return;
  for (let index: u32 = 0; index < added.length; index++) updates.append().copy(added.at(index));
  added.length = 0;
  let position = updates.sort();
  if (compacts) {
    updates.keep(ID_MASK);
    position = 0;
  }
  for (; position < updates.length; position++) {
    const entry = updates.at(position);
    entry.tie = position;
    if (entry.word) line.target(entry.id).update = position + 1;
  }
}

function appendUpdate(line: Timeline, word: i32, priority: f64): void {
  const position = line.updates.length + line.newUpdates.length;
  line.newUpdates.append().fill(priority, position, word, priority);
  line.target(word & ID_MASK).update = position + 1;
}

/** Carries out a removal or a move, or leaves it for the end of the frame in progress. */
function applyChange(line: Timeline, entry: Entry): void {
  const word = entry.word;
  if (!(word & REMOVED) && entry.value === entry.key) return;
  if (line.phase !== Phase.Idle && line.phase !== Phase.Closing) {
    line.firstWaitingUpdate = 0;
    return;
  }
  entry.word = 0;
  if (word & REMOVED) {
    const target = line.target(word & ID_MASK);
    target.update = 0;
    destroyTargetIfUnused(line, word & ID_MASK, target);
  } else {
    appendUpdate(line, word, entry.value);
  }
}

export function addUpdate(line: Timeline, id: u32, priority: f64, isPaused: bool): void {
  const target = line.target(id);
  const word = isPaused ? id | PAUSED : id;
  priority = max(min(priority, MAX_PRIORITY), -MAX_PRIORITY);
  if (!hasUpdate(line, target, -Infinity)) line.updateCount++;
  if (target.update) {
    const entry = entryOf(line, target);
    entry.word = word;
    entry.value = priority;
    applyChange(line, entry);
  } else {
    appendUpdate(line, word, priority);
  }
  if (line.phase === Phase.Idle && isMostlyDead(line)) mergeNewUpdates(line);
}

export function hasUpdate(line: Timeline, target: Target, minPriority: f64): bool {
  if (!target.update) return false;
  const entry = entryOf(line, target);
  return !(entry.word & REMOVED) && entry.key >= min(minPriority, MAX_PRIORITY);
}

// The target of each function below must have an update.

export function removeUpdate(line: Timeline, target: Target): void {
  const entry = entryOf(line, target);
  entry.word |= REMOVED | PAUSED;
  line.updateCount--;
  applyChange(line, entry);
}

export function isUpdatePaused(line: Timeline, target: Target): bool {
  return entryOf(line, target).word < 0;
}

export function setUpdatePaused(line: Timeline, target: Target, isPaused: bool): void {
  const entry = entryOf(line, target);
  entry.word = isPaused ? entry.id | PAUSED : entry.id;
}

/** No frame may be in progress. */
export function hasRunningUpdate(line: Timeline): bool {
  mergeNewUpdates(line);
  for (let position = line.updates.length; position--; ) {
    if (line.updates.at(position).word > 0) return true;
  }
  return false;
}

/** Moves on to the next band that has any updates, and posts it in the mailbox. */
export function postNextBand(line: Timeline): bool {
  const updates = line.updates;
  mergeNewUpdates(line);
  const zero = updates.search(0, 0);
  const positive = updates.search(0, u32.MAX_VALUE);
  while (line.phase < Phase.PositiveUpdates) {
    const band = ++line.phase;
    const first: u32 =
      band === Phase.NegativeUpdates ? 0 : band === Phase.ZeroUpdates ? zero : positive;
    const end =
      band === Phase.NegativeUpdates
        ? zero
        : band === Phase.ZeroUpdates
          ? positive
          : updates.length;
    if (first < end) {
      line.mailbox.postRun(updates.at(first), updates.at(end));
      return true;
    }
  }
  return false;
}

/** Applies the changes that waited, in order. Returns true after each removal, to be called again. */
export function applyWaitingUpdates(line: Timeline): bool {
  if (!line.firstWaitingUpdate) mergeNewUpdates(line);
  while (line.firstWaitingUpdate < line.updates.length) {
    const entry = line.updates.at(line.firstWaitingUpdate++);
    const word = entry.word;
    if (word) applyChange(line, entry);
    if (word & REMOVED) return true;
  }
  line.firstWaitingUpdate = u32.MAX_VALUE;
  return false;
}
