// Cocos timing: `elapsed += dt` on each turn, and a call when it reaches the threshold.
// Only the files of this folder change this state.
//
// A timer that is often due sits in the lane, where one pass takes every turn. The others sleep in
// the wake tree, and share their sums. Either way a frame works out all its turns before it makes
// a call, and keeps what came before them for a timer that is changed ahead of its turn.

import { Mailbox } from '../../mailbox';
import { allocateZeroed, release } from '../../structures/allocator';
import { EntryList } from '../../structures/entry-list';
import { IdList } from '../../structures/id-list';
import { partOf } from '../../structures/parts';
import { Sums } from '../../structures/sums';
import { AT_ONCE, NEVER, WakeTree } from '../../structures/wake-tree';
import { Rates } from '../rates';
import { TimerPool } from '../timer';
import { Seats } from './seats';
import { CocosTimer, WAKING } from './timer';

@unmanaged
export class CocosTiming {
  mailbox: Mailbox;
  /** Changed only for a target whose timers are held or gone, and scaled only between frames. */
  rates: Rates;
  /** The turns of a frame have been worked out, and it has not ended. */
  isCalling: bool;
  /** Some guest's call must be settled. */
  hasFusedGuest: bool;
  /** Some seat of the lane has not started. */
  hasStarter: bool;
  /** Some target had a rate other than 1 when this frame began. */
  isScaled: bool;
  /** Every call of this frame is given `dt` itself. */
  isSteady: bool;
  /** The call in progress is a latecomer's. */
  isLateCall: bool;
  dt: f64;

  // sleep.ts
  /** What wakes are measured against. It never runs backwards, even when time does. */
  clock: f64;
  framesSinceRebase: u32;
  /** The room in `waking`, and how many timers it has had no room for since the last frame. */
  wakingRoom: u32;
  wakingOverflow: u32;
  /** Timers woken for nothing since the wakes were last counted from zero. */
  wastedWakes: u32;
  /** The last sum made for a timer that had time already, or 0. */
  recentSum: u32;

  // lane.ts
  /** A running mean of `dt`. */
  usualDt: f64;
  /** How many frames a timer may wait between calls, and still be worth a seat. */
  turnsPerSeat: f64;
  /** No timer in the lane has a longer interval or delay, over its rate. */
  longestInLane: f64;
  /** No timer in the lane is due sooner than this after the last frame, or `NaN` if unknown. */
  laneDueIn: f64;
  holes: u32;
  /** Seats in the lane whose fuse is not `FOREVER`. */
  fusedSeats: u32;
  /** The work that holes and unsorted seats have cost since the lane was tidied. */
  waste: u32;
  /** How many passes in a row have found the whole lane due. */
  fullPasses: u32;

  // agenda.ts
  /** The addresses of the first seat number whose call has not been settled, and of their end. */
  upcoming: usize;
  agendaEnd: usize;
  /** The place and order of the last call that was settled. */
  reachedPlace: u32;
  reachedOrder: u32;
  /** The timer that made it, or 0 if that was withdrawn. */
  calling: u32;
  /** How many latecomers this frame's latecomers have brought on. */
  chainLength: u32;

  // orders.ts
  lastOrder: u32;

  get timers(): TimerPool {
    return partOf<TimerPool, CocosTiming>(this, TIMERS);
  }
  get seats(): Seats {
    return partOf<Seats, CocosTiming>(this, SEATS);
  }
  get wakes(): WakeTree {
    return partOf<WakeTree, CocosTiming>(this, WAKES);
  }
  get sums(): Sums {
    return partOf<Sums, CocosTiming>(this, SUMS);
  }
  /** Timers that are `WAKING`, and some that were. When it is full, the tree takes the rest. */
  get waking(): IdList {
    return partOf<IdList, CocosTiming>(this, WAKING_LIST);
  }
  /** The lane's seats that the last pass found due, in ascending order. */
  get dueInLane(): IdList {
    return partOf<IdList, CocosTiming>(this, DUE_IN_LANE);
  }
  /** Due seats whose number does not give their order. */
  get strays(): IdList {
    return partOf<IdList, CocosTiming>(this, STRAYS);
  }
  get merged(): IdList {
    return partOf<IdList, CocosTiming>(this, MERGED);
  }
  /** A heap of the guests that came due during the calls. Before them, room for sorting. */
  get latecomers(): EntryList {
    return partOf<EntryList, CocosTiming>(this, LATECOMERS);
  }

  timer(id: u32): CocosTimer {
    return this.timers.at<CocosTimer>(id);
  }

  rateOf(timer: CocosTimer): f64 {
    return this.rates.of(timer.owner);
  }

  /** Has the next frame examine a timer whose elapsed time is in its record. It cannot fail. */
  wakeNextFrame(id: u32, timer: CocosTimer): void {
    timer.state = WAKING;
    if (this.waking.length < this.wakingRoom) {
      this.waking.push(id);
    } else {
      this.wakingOverflow++;
      this.wakes.set(id, AT_ONCE);
    }
  }

  /** Whether a frame is making its calls, and has not reached this place and order. */
  isAhead(place: u32, order: u32): bool {
    if (!this.isCalling) return false;
    return place === this.reachedPlace ? order > this.reachedOrder : place > this.reachedPlace;
  }
}

const TIMERS = (offsetof<CocosTiming>() + 7) & ~7;
const SEATS = TIMERS + offsetof<TimerPool>();
const WAKES = SEATS + offsetof<Seats>();
const SUMS = WAKES + offsetof<WakeTree>();
const WAKING_LIST = SUMS + offsetof<Sums>();
const DUE_IN_LANE = WAKING_LIST + offsetof<IdList>();
const STRAYS = DUE_IN_LANE + offsetof<IdList>();
const MERGED = STRAYS + offsetof<IdList>();
const LATECOMERS = MERGED + offsetof<IdList>();
const SIZE = LATECOMERS + offsetof<EntryList>();

export function createCocosTiming(mailbox: Mailbox, rates: Rates): CocosTiming {
  const timing = changetype<CocosTiming>(allocateZeroed(SIZE));
  timing.mailbox = mailbox;
  timing.rates = rates;
  timing.usualDt = 1.0 / 60;
  timing.longestInLane = -Infinity;
  timing.laneDueIn = Infinity;
  timing.wakes.earliest = NEVER;
  return timing;
}

/** Drops every timer, and gives their memory back. A frame in progress goes on from where it is. */
export function clearCocosTiming(timing: CocosTiming): void {
  timing.timers.freeAll();
  timing.seats.clear();
  timing.wakes.clear();
  timing.sums.clear();
  timing.latecomers.clear();
  timing.recentSum = timing.calling = 0;
  timing.holes = timing.fusedSeats = timing.waste = timing.fullPasses = 0;
  timing.dueInLane.length = timing.waking.length = 0;
  timing.longestInLane = -Infinity;
  timing.laneDueIn = Infinity;
  timing.agendaEnd = timing.upcoming;
}

export function destroyCocosTiming(timing: CocosTiming): void {
  clearCocosTiming(timing);
  timing.dueInLane.clear();
  timing.waking.clear();
  timing.strays.clear();
  timing.merged.clear();
  release(changetype<usize>(timing));
}
