// The core's half of a scheduler. Each group of fields names the files that change it.

import { releaseSharedList } from '../mailbox';
import { allocateZeroed, release } from '../structures/allocator';
import { EntryList } from '../structures/entry-list';
import { HashIndex } from '../structures/hash-index';
import { IdList } from '../structures/id-list';
import { partOf } from '../structures/parts';
import { Pool } from '../structures/pool';
import { Rates } from '../timing/rates';
import { setUpTimeline, Timeline, tearDownTimeline } from '../timing/timeline';
import { Target } from './target';

/** The part of a frame that is in progress. */
export enum Phase {
  Idle,
  Updates,
  /** Under Cocos timing, this comes before the updates. */
  ExactTimers,
  CocosTimers,
}

@unmanaged
export class Scheduler extends Timeline {
  // frame/
  phase: Phase;
  /** The cursor when the calls before it were last settled. */
  settledTo: usize;
  /** The target of the call in progress, once that call is settled. */
  turnTarget: u32;
  /** The timer that is making its last call, in the pool of the phase. */
  endingTimer: u32;

  // clock.ts
  timeScale: f64;
  /** The sum of every `dt`, until exact timing takes the clock over. */
  plainNow: f64;
  /** How far negative `dt`s have put `now` behind the exact clock, which never runs backwards. */
  rewound: f64;

  // targets.ts and pauses.ts
  placedTargets: u32;
  /** Of those with a place, the ones whose timers are to be held. */
  pausedTargets: u32;
  toggledTargets: u32;
  /** Targets that were left with nothing. Each keeps its id until the facade takes it. */
  firstEmptied: u32;
  emptiedCount: u32;

  // scopes.ts
  /** The number of scopes at which the unwanted ones are next collected. */
  collectScopesAt: u32;
  /** How many targets have one. */
  scopedTargets: u32;

  // updates.ts
  updateCount: u32;
  /** The position at which the updates being called end. */
  updatesEnd: u32;
  /** A removal or a move is waiting for the frame's end. */
  hasWaitingUpdate: bool;

  get targets(): Pool {
    return partOf<Pool, Scheduler>(this, TARGETS);
  }
  /** The targets that have a hash. */
  get index(): HashIndex {
    return partOf<HashIndex, Scheduler>(this, INDEX);
  }
  /** The targets that are toggled, as far as it has had room, and some that were. */
  get toggled(): IdList {
    return partOf<IdList, Scheduler>(this, TOGGLED);
  }
  /** Every handle that is toggled, and some that were. */
  get toggledHandles(): IdList {
    return partOf<IdList, Scheduler>(this, TOGGLED_HANDLES);
  }
  get rates(): Rates {
    return partOf<Rates, Scheduler>(this, RATES);
  }
  /** The targets whose rate is to follow their scope's when the next frame begins. */
  get rescaled(): IdList {
    return partOf<IdList, Scheduler>(this, RESCALED);
  }
  get updates(): EntryList {
    return partOf<EntryList, Scheduler>(this, UPDATES);
  }
  get newUpdates(): EntryList {
    return partOf<EntryList, Scheduler>(this, NEW_UPDATES);
  }

  get isInLeg(): bool {
    return this.hasExact && this.exact.isInLeg;
  }

  target(id: u32): Target {
    return this.targets.at<Target>(id);
  }
}

const UPDATES = (offsetof<Scheduler>() + 7) & ~7;
const NEW_UPDATES = UPDATES + offsetof<EntryList>();
const TOGGLED = NEW_UPDATES + offsetof<EntryList>();
const TOGGLED_HANDLES = TOGGLED + offsetof<IdList>();
const RESCALED = TOGGLED_HANDLES + offsetof<IdList>();
const RATES = RESCALED + offsetof<IdList>();
const TARGETS = RATES + offsetof<Rates>();
const INDEX = TARGETS + offsetof<Pool>();
const SIZE = INDEX + offsetof<HashIndex>();

export function createScheduler(isExact: bool, now: f64): Scheduler {
  const scheduler = changetype<Scheduler>(allocateZeroed(SIZE));
  scheduler.timeScale = 1;
  scheduler.plainNow = now;
  setUpTimeline(scheduler, isExact, now, scheduler.rates);
  return scheduler;
}

/** No target may be in use. */
export function freeAllTargets(scheduler: Scheduler): void {
  scheduler.targets.clear();
  scheduler.index.clear();
  scheduler.toggled.clear();
  scheduler.rescaled.clear();
  scheduler.rates.clear();
  scheduler.updates.clear();
  scheduler.newUpdates.clear();
  scheduler.firstEmptied = scheduler.emptiedCount = scheduler.updatesEnd = 0;
}

export function destroyScheduler(scheduler: Scheduler): void {
  freeAllTargets(scheduler);
  scheduler.toggledHandles.clear();
  tearDownTimeline(scheduler);
  releaseSharedList();
  release(changetype<usize>(scheduler));
}
