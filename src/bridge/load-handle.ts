import {
  AFTER,
  TIMER_FLAGS,
  TIMER_GENERATION,
  TIMER_INTERVAL,
  TIMER_IS_PAUSED,
} from '../../assembly/protocol.ts';
import { tooManyTimers } from '../errors.ts';
import type { Timeline } from './timeline.ts';

/** Makes a handle from its description, last among ties, and returns its id. */
export function loadHandle(timeline: Timeline, scope: number, described: Float64Array): number {
  const { core, address } = timeline;
  const generation = described[TIMER_GENERATION];
  const id = core.addHandle(address, scope, AFTER, Infinity, described[TIMER_INTERVAL], generation);
  if (id < 0) throw tooManyTimers();
  timeline.description.set(described);
  core.loadTimer(address, id, 1);
  // It may have been described before it had followed its flags.
  core.setHandlePaused(address, id, generation, described[TIMER_FLAGS] & TIMER_IS_PAUSED);
  return id;
}
