// How long a timeline can be left alone.

import { NEVER, timeOfWake, wokenId } from './structures/wake-tree';
import { Phase, Timeline } from './timeline';
import { remainingOf } from './timers';
import { wakeOf } from './timing/exact';
import { hasRunningUpdate } from './updates';

/** The least time remaining among the timers whose wake is at most `limit`. */
function soonestUpTo(line: Timeline, limit: i32): f64 {
  const wakes = line.wakes;
  let soonest = Infinity;
  wakes.open(limit);
  for (let count = wakes.take(limit); count; count = wakes.take(limit)) {
    while (count) {
      soonest = min(soonest, remainingOf(line, wokenId(--count)));
    }
  }
  wakes.close();
  return soonest;
}

function soonestInTree(line: Timeline): f64 {
  // Wakes may be early, so widen the search until it covers the best answer so far.
  for (let limit = line.wakes.earliest; limit !== NEVER; ) {
    const soonest = soonestUpTo(line, limit);
    if (soonest === 0) return 0;
    let wider = line.wakes.earliest;
    if (wider <= limit) {
      wider = wakeOf(line, line.now + soonest);
      if (wider <= limit) return soonest;
    }
    limit = wider;
  }
  return Infinity;
}

export function timeToNextCall(line: Timeline): f64 {
  if (line.dueCount || line.phase !== Phase.Idle) return 0;
  if (line.isPaused) return Infinity;
  if (line.toggledCount || line.listed.length || hasRunningUpdate(line)) return 0;
  if (line.isExact) return soonestInTree(line);
  // Calls depend on how frames fall, so the earliest wake is as much as can be said.
  const earliest = line.wakes.earliest;
  return earliest >= NEVER - 1 || !line.timers.count
    ? Infinity
    : max(timeOfWake(earliest) - line.clock, 0);
}
