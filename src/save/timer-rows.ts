// One timer's row in a save, to and from the core's description of it.

import {
  FOREVER,
  TIMER_ELAPSED,
  TIMER_FLAGS,
  TIMER_INTERVAL,
  TIMER_IS_DELAYED,
  TIMER_IS_HANDLE,
  TIMER_IS_HELD,
  TIMER_IS_PAUSED,
  TIMER_IS_PAUSED_IN_BULK,
  TIMER_ORIGIN,
  TIMER_OWNER,
  TIMER_REPEAT,
  TIMER_REPEATS,
  TIMER_STEPS,
  TIMER_WAIT,
} from '../../assembly/protocol.ts';
import { damaged, type Reader, type Writer } from './bytes.ts';

export const TIMER_ROW_BYTES = 40;

const SCHEDULED_FLAGS = TIMER_IS_HELD | TIMER_IS_DELAYED | TIMER_REPEATS;
const HANDLE_FLAGS =
  TIMER_IS_HELD | TIMER_REPEATS | TIMER_IS_HANDLE | TIMER_IS_PAUSED | TIMER_IS_PAUSED_IN_BULK;
const MOST_STEPS = 2 ** 30;

/** `isExact` says which timing has the timer. A handle's is always exact. */
export function writeTimer(writer: Writer, described: Float64Array, isExact: boolean): void {
  writer.word(described[TIMER_OWNER]);
  writer.word(described[TIMER_FLAGS]);
  writer.word(described[TIMER_REPEAT]);
  writer.word(isExact ? described[TIMER_STEPS] : 0);
  writer.double(described[TIMER_WAIT]);
  writer.double(described[TIMER_INTERVAL]);
  writer.double(described[isExact ? TIMER_ORIGIN : TIMER_ELAPSED]);
}

function isPossible(described: Float64Array, isExact: boolean): boolean {
  const flags = described[TIMER_FLAGS];
  const wait = described[TIMER_WAIT];
  const interval = described[TIMER_INTERVAL];
  const progress = described[TIMER_ORIGIN];
  const steps = described[TIMER_STEPS];
  if (isExact || flags & TIMER_IS_HANDLE) {
    if (!(wait >= 0 && Number.isFinite(progress) && steps <= MOST_STEPS)) return false;
    if (steps === 0 && wait === Infinity) return false;
  } else if (Math.abs(progress) === Infinity) {
    return false;
  }
  if (flags & TIMER_IS_HANDLE) return !(flags & ~HANDLE_FLAGS) && Number.isFinite(interval);
  if (flags & ~SCHEDULED_FLAGS || !(interval >= (isExact ? 0 : -Infinity))) return false;
  if (described[TIMER_REPEAT] !== 0 && !(flags & TIMER_REPEATS)) return false;
  return flags & TIMER_IS_DELAYED ? wait > 0 : wait === interval;
}

/** `isExact` is the scheduler's timing. It throws for a timer that no scheduler could have. */
export function readTimer(reader: Reader, described: Float64Array, isExact: boolean): void {
  described[TIMER_OWNER] = reader.word();
  described[TIMER_FLAGS] = reader.word();
  const repeat = reader.word();
  described[TIMER_REPEAT] = repeat === FOREVER >>> 0 ? FOREVER : repeat;
  described[TIMER_STEPS] = reader.word();
  described[TIMER_WAIT] = reader.double();
  described[TIMER_INTERVAL] = reader.double();
  described[TIMER_ORIGIN] = described[TIMER_ELAPSED] = reader.double();
  if (!isPossible(described, isExact)) throw damaged('a timer has impossible numbers');
}
