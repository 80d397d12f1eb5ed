// A timer as the plain numbers of the protocol, which say nothing of where it is filed.

import { description, sharedList } from '../mailbox';
import {
  FOREVER,
  TIMER_ELAPSED,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_INTERVAL,
  TIMER_IS_ENDING,
  TIMER_IS_HELD,
  TIMER_ORDER,
  TIMER_ORIGIN,
  TIMER_OWNER,
  TIMER_REPEAT,
  TIMER_STEPS,
  TIMER_WAIT,
} from '../protocol';
import { allocateZeroed, release } from '../structures/allocator';
import { EntryList } from '../structures/entry-list';
import { Items } from '../structures/items';
import { LADDER_SIZE, Ladder } from '../structures/ladder';
import { keepTouches } from '../structures/prefetch';
import { sortEntries } from '../structures/sort';
import * as cocos from './cocos/timers';
import { file, reserveFiling } from './exact/agenda';
import { HandleTimer, ScheduledTimer } from './exact/timer';
import * as exact from './exact/timers';
import { Timeline } from './timeline';
import { ENDED, ENDING, FREE, HANDLE, HELD, Timer, TimerPool } from './timer';

const SORTED_AT_A_TIME: u32 = 4096;

function describeCommon(timer: Timer, repeat: u32, wait: f64, interval: f64, elapsed: f64): void {
  const state = timer.state === HELD ? TIMER_IS_HELD : timer.state === ENDING ? TIMER_IS_ENDING : 0;
  description.set(TIMER_OWNER, <f64>(timer.owner || timer.has(HANDLE) ? timer.owner : timer.key));
  description.set(TIMER_FLAGS, <f64>(<i32>(timer.flags | state)));
  description.set(TIMER_REPEAT, repeat === <u32>FOREVER ? FOREVER : <f64>repeat);
  description.set(TIMER_WAIT, wait);
  description.set(TIMER_INTERVAL, interval);
  description.set(TIMER_ELAPSED, elapsed);
}

/** It changes nothing. `isExact` says which timing has the timer. */
export function describe(line: Timeline, id: u32, isExact: bool): void {
  if (!isExact) {
    const timer = line.cocos.timer(id);
    const elapsed = cocos.elapsedOf(line.cocos, timer);
    describeCommon(
      timer,
      cocos.repeatOf(line.cocos, timer),
      timer.threshold,
      timer.interval,
      elapsed,
    );
    return;
  }
  const timer = changetype<ScheduledTimer>(line.exact.timer(id));
  const handle = changetype<HandleTimer>(timer);
  const isHandle = timer.has(HANDLE);
  const interval = isHandle ? handle.priority : timer.interval;
  const elapsed = exact.elapsedOf(line.exact, timer);
  describeCommon(timer, isHandle ? 0 : timer.repeat, timer.wait, interval, elapsed);
  description.set(TIMER_STEPS, timer.runsEachUpdate ? 0 : <f64>(<i32>timer.steps));
  description.set(TIMER_ORIGIN, timer.origin);
  description.set(TIMER_ORDER, timer.order);
  description.set(TIMER_GENERATION, handle.generation);
}

/**
 * Gives the description to a new timer that is never due, and has the right owner and priority.
 * A Cocos timer must be held already if it is to be.
 */
export function load(line: Timeline, id: u32, isExact: bool): void {
  const flags = <i32>description.get(TIMER_FLAGS);
  const calls = description.get(TIMER_REPEAT);
  const repeat = calls < 0 ? <u32>FOREVER : <u32>calls;
  if (!isExact) {
    const timer = line.cocos.timer(id);
    timer.flags = flags;
    timer.repeat = repeat;
    timer.threshold = description.get(TIMER_WAIT);
    timer.interval = description.get(TIMER_INTERVAL);
    timer.elapsed = description.get(TIMER_ELAPSED);
    return;
  }
  reserveFiling(line.exact);
  const timer = changetype<ScheduledTimer>(line.exact.timer(id));
  timer.flags = flags;
  timer.wait = description.get(TIMER_WAIT);
  timer.steps = <i32>description.get(TIMER_STEPS);
  timer.origin = description.get(TIMER_ORIGIN);
  if (!timer.has(HANDLE)) {
    timer.interval = description.get(TIMER_INTERVAL);
    timer.repeat = repeat;
  }
  if (flags & TIMER_IS_HELD) timer.state = HELD;
  else file(line.exact, id, timer);
}

function rankOf(line: Timeline, id: u32, isExact: bool): f64 {
  return isExact ? line.exact.timer(id).order : <f64>line.cocos.timer(id).place;
}

function poolOf(line: Timeline, isExact: bool): TimerPool {
  return isExact ? line.exact.timers : line.cocos.timers;
}

/** A ladder sorts millions in a fraction of the room that entries for them all would take. */
function sortTimers(line: Timeline, ids: Items<i32>, count: u32, isExact: bool): void {
  const entries = changetype<EntryList>(allocateZeroed(16 + LADDER_SIZE));
  const ladder = changetype<Ladder>(changetype<usize>(entries) + 16);
  let sharesPlaces = false;
  ladder.clear();
  for (let index: u32 = 0; index < count; index++) {
    const id = ids.get(index);
    ladder.reserve(1);
    ladder.push(rankOf(line, id, isExact), id);
    if (!isExact && line.cocos.timer(id).place !== line.cocos.timer(id).order) sharesPlaces = true;
  }
  for (let sorted: u32 = 0; sorted < count; entries.length = 0) {
    entries.reserve(ladder.narrow(SORTED_AT_A_TIME));
    ladder.takeInto(entries);
    // The records are now out of order in memory, so each that is read is a cache miss.
    for (let entry = entries.first; sharesPlaces && entry !== entries.end; entry = entry.plus(1)) {
      entry.tie = <f64>line.cocos.timer(entry.word).order;
    }
    sortEntries(entries.first, entries.length);
    for (let index: u32 = 0; index < entries.length; index++)
      ids.set(sorted++, entries.at(index).word);
  }
  ladder.clear();
  entries.clear();
  release(changetype<usize>(entries));
}

/** Lists one timing's timers in the order that decides their ties, and counts them. */
export function listInOrder(line: Timeline, isExact: bool): u32 {
  if (isExact ? !line.hasExact : line.isExact) return 0;
  const pool = poolOf(line, isExact);
  const ids = sharedList(pool.count);
  let count: u32 = 0;
  let lastRank: f64 = 0;
  for (let id: u32 = 1; id <= pool.top; id++) {
    const state = pool.timer(id).state;
    if (state === FREE || state === ENDED) continue;
    const rank = rankOf(line, id, isExact);
    lastRank = rank > lastRank ? rank : Infinity;
    ids.set(count++, id);
  }
  if (lastRank === Infinity) sortTimers(line, ids, count, isExact);
  return count;
}

export function prefetchListed(line: Timeline, from: u32, to: u32, isExact: bool): void {
  const pool = poolOf(line, isExact);
  const ids = sharedList(to);
  let touched: u32 = 0;
  while (from < to) touched += pool.touch(ids.get(from++));
  keepTouches(touched);
}
