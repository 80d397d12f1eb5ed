// Per-frame updates, as entries sorted by priority.
//
// An entry's key is its priority, its tie its position, and its value the priority that it will
// have when the frame ends. Its note is its target under the flags below, or 0 once it is dead. Its
// word is its target while it is to be called. New entries wait in a second list, whose positions
// follow on, so that the list being called never moves.

import { ID_MASK } from '../protocol';
import { Entry } from '../structures/entry';
import { EntryList } from '../structures/entry-list';
import { Items } from '../structures/items';
import { sortEntries } from '../structures/sort';
import { Phase, Scheduler } from './scheduler';
import { scopeAt } from './scope';
import { Target } from './target';
import { noteIfEmptied } from './targets';

const PAUSED: u32 = 1 << 24;
/** Removed during this frame. It keeps its place in case it is scheduled again. */
const REMOVED: u32 = 1 << 25;
const SCOPE_HELD: u32 = 1 << 26;
const FEW_DEAD: u32 = 8;

function entryOf(scheduler: Scheduler, target: Target): Entry {
  const position = target.update - 1;
  const listed = scheduler.updates.length;
  return position < listed
    ? scheduler.updates.at(position)
    : scheduler.newUpdates.at(position - listed);
}

function setNote(scheduler: Scheduler, entry: Entry, note: u32): void {
  if (entry.address === scheduler.cursor) scheduler.interrupt();
  entry.note = note;
  entry.word = note > <u32>ID_MASK ? 0 : note;
}

/** Drops the dead entries from `from` on, and tells the targets where the others are. */
function compact(scheduler: Scheduler, list: EntryList, from: u32, firstPosition: u32): void {
  let kept = from;
  for (let index = from; index < list.length; index++) {
    if (!list.at(index).note) continue;
    const entry = list.at(kept++);
    entry.copy(list.at(index));
    entry.tie = <f64>(<i32>(firstPosition + kept - 1));
    scheduler.target(entry.note & ID_MASK).update = firstPosition + kept;
  }
  list.length = kept;
}

function isMostlyDead(scheduler: Scheduler, list: EntryList): bool {
  return list.length > 2 * scheduler.updateCount + FEW_DEAD;
}

/** No update may be being called. */
function mergeNewUpdates(scheduler: Scheduler): void {
  const updates = scheduler.updates;
  const added = scheduler.newUpdates;
  updates.reserve(added.length + 1);
  sortEntries(added.first, added.length);
  let head = updates.length;
  updates.length += added.length;
  while (added.length) {
    const last = added.at(added.length - 1);
    const place = updates.at(head + added.length - 1);
    if (head && last.key < updates.at(head - 1).key) {
      place.copy(updates.at(--head));
    } else {
      place.copy(last);
      added.length--;
    }
  }
  compact(scheduler, updates, isMostlyDead(scheduler, updates) ? 0 : head, 0);
}

function tidyUpdates(scheduler: Scheduler): void {
  if (scheduler.newUpdates.length || isMostlyDead(scheduler, scheduler.updates)) {
    mergeNewUpdates(scheduler);
  }
}

/** After this, one update can be added or moved. */
export function prepareUpdate(scheduler: Scheduler): void {
  const added = scheduler.newUpdates;
  if (scheduler.phase === Phase.Idle && isMostlyDead(scheduler, added)) {
    compact(scheduler, added, 0, scheduler.updates.length);
  }
  added.reserve(1);
}

function appendUpdate(scheduler: Scheduler, note: u32, priority: f64): void {
  const position = scheduler.updates.length + scheduler.newUpdates.length;
  const entry = scheduler.newUpdates.append();
  entry.fill(priority, <f64>(<i32>position), 0, priority);
  setNote(scheduler, entry, note);
  scheduler.target(note & ID_MASK).update = position + 1;
}

/** Carries out a removal or a move, or leaves it for the end of the frame in progress. */
function applyChange(scheduler: Scheduler, entry: Entry): void {
  const note = entry.note;
  if (!(note & REMOVED) && entry.value === entry.key) return;
  if (scheduler.phase !== Phase.Idle) {
    scheduler.hasWaitingUpdate = true;
    return;
  }
  setNote(scheduler, entry, 0);
  if (note & REMOVED) {
    const target = scheduler.target(note & ID_MASK);
    target.update = 0;
    noteIfEmptied(scheduler, note & ID_MASK, target);
  } else {
    appendUpdate(scheduler, note, entry.value);
  }
}

/** The position after the band of negative, zero or positive priorities that this one is in. */
function endOfBand(updates: EntryList, priority: f64): u32 {
  return priority > 0 ? updates.length : updates.search(0, 0, 0, priority < 0 ? 0 : Infinity);
}

function priorityLastCalled(scheduler: Scheduler): f64 {
  return changetype<Entry>(scheduler.cursor).plus(-1).key;
}

export function addUpdate(scheduler: Scheduler, id: u32, priority: f64, isPaused: bool): void {
  const target = scheduler.target(id);
  const isScopeHeld = target.scope !== 0 && !scopeAt(scheduler, target.scope).rate;
  const note = id | (isPaused ? PAUSED : 0) | (isScopeHeld ? SCOPE_HELD : 0);
  priority = max(min(priority, f64.MAX_VALUE), -f64.MAX_VALUE);
  if (!hasUpdate(scheduler, target, -Infinity)) scheduler.updateCount++;
  if (target.update) {
    const entry = entryOf(scheduler, target);
    setNote(scheduler, entry, note);
    entry.value = priority;
    applyChange(scheduler, entry);
    return;
  }
  appendUpdate(scheduler, note, priority);
  if (scheduler.phase === Phase.Updates) {
    // It runs in this frame if its band has not begun, so the lists are merged after this band.
    scheduler.updatesEnd = endOfBand(scheduler.updates, priorityLastCalled(scheduler));
    scheduler.interrupt();
  }
}

export function hasUpdate(scheduler: Scheduler, target: Target, minPriority: f64): bool {
  if (!target.update) return false;
  const entry = entryOf(scheduler, target);
  return !(entry.note & REMOVED) && entry.key >= min(minPriority, f64.MAX_VALUE);
}

/** No frame may be in progress. Returns how many it has listed. */
export function listUpdaters(scheduler: Scheduler, list: Items<i32>): u32 {
  tidyUpdates(scheduler);
  let count: u32 = 0;
  for (let position: u32 = 0; position < scheduler.updates.length; position++) {
    const note = scheduler.updates.at(position).note;
    if (note) list.set(count++, note & ID_MASK);
  }
  return count;
}

// The target of each of the next five must have an update.

export function priorityOf(scheduler: Scheduler, target: Target): f64 {
  return entryOf(scheduler, target).value;
}

export function removeUpdate(scheduler: Scheduler, target: Target): void {
  const entry = entryOf(scheduler, target);
  setNote(scheduler, entry, entry.note | REMOVED);
  scheduler.updateCount--;
  applyChange(scheduler, entry);
}

export function isUpdatePaused(scheduler: Scheduler, target: Target): bool {
  return (entryOf(scheduler, target).note & PAUSED) !== 0;
}

export function setUpdatePaused(scheduler: Scheduler, target: Target, isPaused: bool): void {
  const entry = entryOf(scheduler, target);
  setNote(scheduler, entry, isPaused ? entry.note | PAUSED : entry.note & ~PAUSED);
}

export function setUpdateScopeHeld(scheduler: Scheduler, target: Target, isHeld: bool): void {
  const entry = entryOf(scheduler, target);
  setNote(scheduler, entry, isHeld ? entry.note | SCOPE_HELD : entry.note & ~SCOPE_HELD);
}

/** No frame may be in progress. */
export function hasRunningUpdate(scheduler: Scheduler): bool {
  if (!scheduler.updateCount) return false;
  tidyUpdates(scheduler);
  for (let position = scheduler.updates.length; position--; ) {
    if (scheduler.updates.at(position).word) return true;
  }
  return false;
}

function postUpdatesFrom(scheduler: Scheduler, position: u32): bool {
  const updates = scheduler.updates;
  const rates = scheduler.rates;
  scheduler.updateRates = rates.scaledCount ? <u32>rates.items.address >> 3 : 0;
  // The facade reads one entry ahead.
  updates.end.word = 0;
  scheduler.postRun(updates.at(position).address, updates.at(scheduler.updatesEnd).address);
  return position < scheduler.updatesEnd;
}

/** There must be one. */
export function postFirstUpdates(scheduler: Scheduler): void {
  tidyUpdates(scheduler);
  scheduler.updatesEnd = scheduler.updates.length;
  postUpdatesFrom(scheduler, 0);
}

/** Returns false if no update is left to call. */
export function postLaterUpdates(scheduler: Scheduler): bool {
  const updates = scheduler.updates;
  const position = updates.indexOf(changetype<Entry>(scheduler.cursor));
  if (position < scheduler.updatesEnd) return postUpdatesFrom(scheduler, position);
  if (!scheduler.newUpdates.length) return false;
  const priority = priorityLastCalled(scheduler);
  mergeNewUpdates(scheduler);
  scheduler.updatesEnd = updates.length;
  return postUpdatesFrom(scheduler, endOfBand(updates, priority));
}

/** Applies the changes that waited for the end of the frame, in their old order. */
export function applyWaitingUpdates(scheduler: Scheduler): void {
  tidyUpdates(scheduler);
  for (let position: u32 = 0; position < scheduler.updates.length; position++) {
    const entry = scheduler.updates.at(position);
    if (!entry.note) continue;
    scheduler.newUpdates.reserve(1);
    applyChange(scheduler, entry);
  }
  scheduler.hasWaitingUpdate = false;
}
