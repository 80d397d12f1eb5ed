// Exact timing: each call has a due time, and calls are made in the order of time.
// Only the files of this folder change this state.

import { Mailbox } from '../../mailbox';
import { allocateZeroed, release } from '../../structures/allocator';
import { Entry } from '../../structures/entry';
import { EntryList } from '../../structures/entry-list';
import { IdList } from '../../structures/id-list';
import { LADDER_SIZE, Ladder } from '../../structures/ladder';
import { partOf } from '../../structures/parts';
import { Pool } from '../../structures/pool';
import { TimerPool } from '../timer';
import { ExactTimer, HandleTimer } from './timer';

export enum Stage {
  Closed,
  /** An update has begun, but not its calls. */
  Open,
  Calling,
}

@unmanaged
export class ExactTiming {
  mailbox: Mailbox;
  stage: Stage;
  /** The update that is open is a leg of a run. */
  isInLeg: bool;

  // clock.ts
  now: f64;
  /** The latest update's `dt`, the times between which it runs, and the last due time in it. */
  dt: f64;
  start: f64;
  end: f64;
  deadline: f64;
  /** The sum of every `dt`, and what rounding has taken from it. */
  total: f64;
  totalError: f64;
  /** Counts updates. It is never 0 once there has been one. */
  update: u32;

  // agenda.ts and runs.ts
  /** Entries in the ladder, the heap and `parked` whose timers have left, or somewhat more. */
  staleCount: u32;
  /** So many timers can be added and filed before more room must be reserved. */
  reserved: i32;
  /** A timer due by this time is a latecomer. All that the ladder holds are later. */
  horizon: f64;
  /** The first entry of `listed` whose call has not been settled. */
  upcoming: Entry;
  /** The entries before this one are known to be due by the deadline. */
  dueEnd: Entry;
  /** How many entries the last refill wanted, or 0 if a timer has been filed since. */
  drainSize: u32;

  // parked.ts and runs.ts
  /** `deadline` is short of the update's last instant, and will be `fullDeadline`. */
  isEndHeldBack: bool;
  fullDeadline: f64;

  // timers.ts and settling.ts
  /** The scheduled timer whose call was settled last, or 0 if that was a handle's. */
  calling: u32;
  callingOrder: f64;
  lastOrder: f64;

  // runaways.ts
  /** A wait of no more than this does not move the clock of the update in progress. */
  tooShort: f64;
  chainInstant: f64;
  chainFirstOrder: f64;
  chainAllowed: i32;

  get timers(): TimerPool {
    return partOf<TimerPool, ExactTiming>(this, TIMERS);
  }
  /** Each record starts with a `Clock`, and belongs to whoever made it. */
  get clocks(): Pool {
    return partOf<Pool, ExactTiming>(this, CLOCKS);
  }
  get ladder(): Ladder {
    return partOf<Ladder, ExactTiming>(this, LADDER);
  }
  /** The earliest calls, sorted. */
  get listed(): EntryList {
    return partOf<EntryList, ExactTiming>(this, LISTED);
  }
  /** A heap of the calls that came within the horizon after `listed` was sorted. */
  get latecomers(): EntryList {
    return partOf<EntryList, ExactTiming>(this, LATECOMERS);
  }
  get parked(): IdList {
    return partOf<IdList, ExactTiming>(this, PARKED);
  }

  timer(id: u32): ExactTimer {
    return this.timers.at<HandleTimer>(id);
  }
}

const TIMERS = (offsetof<ExactTiming>() + 7) & ~7;
const CLOCKS = TIMERS + offsetof<TimerPool>();
const LADDER = CLOCKS + offsetof<Pool>();
const LISTED = LADDER + LADDER_SIZE;
const LATECOMERS = LISTED + offsetof<EntryList>();
const PARKED = LATECOMERS + offsetof<EntryList>();
const SIZE = PARKED + offsetof<IdList>();

export function createExactTiming(mailbox: Mailbox, now: f64): ExactTiming {
  const timing = changetype<ExactTiming>(allocateZeroed(SIZE));
  timing.mailbox = mailbox;
  timing.now = timing.start = timing.end = timing.deadline = timing.total = now;
  timing.horizon = -Infinity;
  timing.ladder.earliest = Infinity;
  timing.chainInstant = NaN;
  return timing;
}

/** Drops every timer, and gives their memory back. */
export function clearExactTiming(timing: ExactTiming): void {
  timing.timers.freeAll();
  timing.ladder.clear();
  timing.listed.clear();
  timing.latecomers.clear();
  timing.parked.clear();
  timing.upcoming = timing.dueEnd = timing.listed.first;
  timing.horizon = -Infinity;
  timing.staleCount = timing.calling = timing.reserved = 0;
}

export function destroyExactTiming(timing: ExactTiming): void {
  clearExactTiming(timing);
  timing.clocks.clear();
  release(changetype<usize>(timing));
}
