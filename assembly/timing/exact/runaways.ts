// The two ways in which an update of exact timing could go on for ever.

import { MAX_CHAIN } from '../../protocol';
import { later } from '../../structures/numbers';
import { roundingAt } from './clock';
import { ExactTiming, Stage } from './state';

/** Many timers may each start a short chain at one instant without being a runaway. */
const CHAIN_ALLOWED_PER_TIMER = 8;

/** The clock counts as at least a second, since near 0 it could creep for ever. */
function clockSize(timing: ExactTiming): f64 {
  return later(abs(timing.end), 1);
}

/** Whether a timer with this interval and so many repeats left must end now. */
export function stalls(timing: ExactTiming, interval: f64, repeat: u32): bool {
  const clock = clockSize(timing);
  return clock + interval <= clock && interval > 0 && repeat > <u32>MAX_CHAIN;
}

/** Counts a call that is about to be planned, and says whether it is one link too many. */
export function overrunsChain(timing: ExactTiming, wait: f64, rate: f64, isNewTimer: bool): bool {
  return wait <= timing.tooShort * rate ? countLink(timing, isNewTimer) : false;
}

export function forgetChains(timing: ExactTiming): void {
  timing.tooShort = roundingAt(clockSize(timing));
  timing.chainInstant = NaN;
}

function countLink(timing: ExactTiming, isNewTimer: bool): bool {
  if (timing.stage !== Stage.Calling) return false;
  if (!(timing.now - timing.chainInstant <= timing.tooShort)) {
    timing.chainInstant = timing.now;
    timing.chainFirstOrder = timing.lastOrder + 1;
    timing.chainAllowed = MAX_CHAIN + CHAIN_ALLOWED_PER_TIMER * timing.timers.count;
  }
  const isLink = !isNewTimer || timing.callingOrder >= timing.chainFirstOrder;
  return isLink && --timing.chainAllowed < 0;
}
