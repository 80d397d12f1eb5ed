// The two ways in which an update of exact timing could go on for ever.

import { MAX_CHAIN } from '../../protocol';
import { later } from '../../structures/numbers';
import { roundingAt } from './clock';
import { rateOf, readingAt } from './clocks';
import { ExactTiming, Stage } from './state';

/** Many timers may each start a short chain at one instant without being a runaway. */
const CHAIN_ALLOWED_PER_TIMER = 8;

/** The clock counts as at least a second, since near 0 it could creep for ever. */
function clockSize(timing: ExactTiming): f64 {
  return later(abs(timing.end), 1);
}

/** Whether a timer with this interval and so many repeats left must end now. */
export function stalls(timing: ExactTiming, clock: u32, interval: f64, repeat: u32): bool {
  let size = clockSize(timing);
  // A scope's own reading may be the coarser of the two.
  if (clock) size = later(size * rateOf(timing, clock), abs(readingAt(timing, clock, timing.now)));
  return size + interval <= size && interval > 0 && repeat > <u32>MAX_CHAIN;
}

/** Counts a call that is about to be planned, and says whether it is one link too many. */
export function overrunsChain(timing: ExactTiming, wait: f64, clock: u32, isNewTimer: bool): bool {
  const tooShort = clock ? tooShortOn(timing, clock) : timing.tooShort;
  return wait <= tooShort ? countLink(timing, isNewTimer) : false;
}

function tooShortOn(timing: ExactTiming, clock: u32): f64 {
  const reading = readingAt(timing, clock, timing.now);
  return later(timing.tooShort * rateOf(timing, clock), roundingAt(reading));
}

export function measureTooShort(timing: ExactTiming): void {
  timing.tooShort = roundingAt(clockSize(timing));
}

export function forgetChains(timing: ExactTiming): void {
  measureTooShort(timing);
  timing.chainInstant = NaN;
}

/** Whether time has moved on since the chain began. If so, a new one begins. */
function beginsChain(timing: ExactTiming, time: f64, timers: u32): bool {
  if (time - timing.chainInstant <= timing.tooShort) return false;
  timing.chainInstant = time;
  timing.chainFirstOrder = timing.lastOrder + 1;
  timing.chainAllowed = MAX_CHAIN + CHAIN_ALLOWED_PER_TIMER * timers;
  return true;
}

/** For a batch, whose handler may keep scheduling what is due: counts one delivery. */
export function overrunsDeliveries(timing: ExactTiming, earliest: f64, calls: u32): bool {
  measureTooShort(timing);
  if (beginsChain(timing, earliest, calls + timing.timers.count)) return false;
  timing.chainAllowed -= calls;
  if (timing.chainAllowed >= 0) return false;
  forgetChains(timing);
  return true;
}

function countLink(timing: ExactTiming, isNewTimer: bool): bool {
  if (timing.stage !== Stage.Calling) return false;
  beginsChain(timing, timing.now, timing.timers.count);
  const isLink = !isNewTimer || timing.callingOrder >= timing.chainFirstOrder;
  return isLink && --timing.chainAllowed < 0;
}
