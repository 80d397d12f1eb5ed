// All the state of one scheduler or batch, in one block. Zeroed parts are empty ones.

import { MAILBOX_SIZE, Mailbox } from './mailbox';
import { ENTRY_SIZE, Entry } from './structures/entry';
import { EntryList } from './structures/entry-list';
import { HashIndex } from './structures/hash-index';
import { allocate, release } from './structures/heap';
import { Items } from './structures/items';
import { Pool } from './structures/pool';
import { Sums } from './structures/sums';
import { NEVER, WakeTree } from './structures/wake-tree';
import { Target } from './target';
import { Timer } from './timer';

/** Where a frame has got to, in order. */
export enum Phase {
  Idle,
  Opening,
  NegativeUpdates,
  ZeroUpdates,
  PositiveUpdates,
  /** The due timers are being found. None has been called. */
  Sweeping,
  Calling,
  Closing,
}

/** No wake is this early, so under it no timer is due. */
export const NO_WINDOW: i32 = -1;
export const NONE_STANDING: f64 = -Infinity;

@unmanaged
export class Timeline {
  now: f64;
  dt: f64;
  phase: Phase;
  frame: u32;
  lastOrder: u32;
  /** Timers woken for nothing since the wakes were last counted from zero. */
  wastedWakes: u32;
  isExact: bool;

  // The agenda.
  /** No listed entry needs settling or is withdrawn. */
  isSteady: bool;
  /** The next listed entry to call, and the first one called but not settled. */
  upcoming: Entry;
  unsettled: Entry;
  /** The target of the call in progress, once that call is settled. */
  turnTarget: u32;
  /** The timer that is making its last call. */
  endingTimer: u32;

  // Cocos timing.
  /** What wakes are measured against. It never runs backwards, even when time does. */
  clock: f64;
  /** The sum of the timers that were reset in this frame, or 0. */
  freshSum: u32;
  /** The last sum made for a timer that joined late, or 0. */
  recentSum: u32;
  /** No standing timer has a longer interval. */
  standingLimit: f64;
  /** The entries that the last frame left on the list. */
  standingCount: u32;
  toggledTargets: Items<u32>;
  toggledCount: u32;

  // Per-frame updates.
  updateCount: u32;
  /** A removal or a move is waiting for the frame's end, at this position or after. */
  firstWaitingUpdate: u32;

  // Exact timing.
  /** Timers with a wake up to this one are on the agenda, not in the tree. */
  window: i32;
  windowWidth: f64;
  latecomersAllowed: i32;
  /** What wakes are measured from. */
  epoch: f64;
  /** The sum of every `dt`, and what rounding has taken from it. */
  total: f64;
  totalError: f64;
  start: f64;
  end: f64;
  deadline: f64;
  chainInstant: f64;
  chainFirstOrder: u32;
  chainAllowed: i32;

  // Batches.
  /** The scheduler that a batch belongs to, or null. */
  parent: Timeline | null;
  isPaused: bool;
  /** How far the batch is behind its scheduler, for having been paused. */
  lag: f64;
  dueEntities: Items<u32>;
  dueElapsed: Items<f64>;
  dueCount: u32;
  dueCapacity: u32;
  /** Exact timing: it must look for calls even if no time has passed. */
  isOwedTurn: bool;

  /** The parts follow the fields. */
  @inline private part<T>(offset: usize): T {
    return changetype<T>(changetype<usize>(this) + offset);
  }
  @inline get mailbox(): Mailbox {
    return this.part<Mailbox>(MAILBOX);
  }
  /** Where a latecomer's entry is while it is being called. */
  @inline get lateCall(): Entry {
    return this.part<Entry>(LATE_CALL);
  }
  @inline get timers(): Pool {
    return this.part<Pool>(TIMERS);
  }
  @inline get targets(): Pool {
    return this.part<Pool>(TARGETS);
  }
  /** Targets by hash. In a batch, timers by entity. */
  @inline get index(): HashIndex {
    return this.part<HashIndex>(INDEX);
  }
  @inline get wakes(): WakeTree {
    return this.part<WakeTree>(WAKES);
  }
  @inline get sums(): Sums {
    return this.part<Sums>(SUMS);
  }
  @inline get listed(): EntryList {
    return this.part<EntryList>(LISTED);
  }
  @inline get latecomers(): EntryList {
    return this.part<EntryList>(LATECOMERS);
  }
  @inline get updates(): EntryList {
    return this.part<EntryList>(UPDATES);
  }
  @inline get newUpdates(): EntryList {
    return this.part<EntryList>(NEW_UPDATES);
  }

  timer(id: u32): Timer {
    return this.timers.at<Timer>(id);
  }
  target(id: u32): Target {
    return this.targets.at<Target>(id);
  }
}

const MAILBOX = (offsetof<Timeline>() + 7) & ~7;
const LATE_CALL = MAILBOX + MAILBOX_SIZE;
const TIMERS = LATE_CALL + ENTRY_SIZE;
const TARGETS = TIMERS + offsetof<Pool>();
const INDEX = TARGETS + offsetof<Pool>();
const WAKES = INDEX + offsetof<HashIndex>();
const SUMS = WAKES + offsetof<WakeTree>();
const LISTED = SUMS + offsetof<Sums>();
const LATECOMERS = LISTED + offsetof<EntryList>();
const UPDATES = LATECOMERS + offsetof<EntryList>();
const NEW_UPDATES = UPDATES + offsetof<EntryList>();
const SIZE = NEW_UPDATES + offsetof<EntryList>();

export function createTimeline(isExact: bool, parent: Timeline | null): Timeline {
  const address = allocate(SIZE);
  memory.fill(address, 0, SIZE);
  const line = changetype<Timeline>(address);
  line.isExact = isExact;
  line.parent = parent;
  line.window = NO_WINDOW;
  line.standingLimit = NONE_STANDING;
  line.firstWaitingUpdate = u32.MAX_VALUE;
  line.wakes.earliest = NEVER;
  line.timers.recordSize = <u32>offsetof<Timer>();
  line.targets.recordSize = <u32>offsetof<Target>();
  return line;
}

export function destroyTimeline(line: Timeline): void {
  line.timers.destroy();
  line.targets.destroy();
  line.index.destroy();
  line.wakes.destroy();
  line.sums.destroy();
  line.listed.destroy();
  line.latecomers.destroy();
  line.updates.destroy();
  line.newUpdates.destroy();
  line.toggledTargets.destroy();
  line.dueEntities.destroy();
  line.dueElapsed.destroy();
  release(changetype<usize>(line));
}
