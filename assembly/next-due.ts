// How long a timeline can be left alone.

import { hasLatecomer } from './agenda';
import { NEVER, wokenId } from './structures/wake-tree';
import { Phase, Timeline } from './timeline';
import { STARTED } from './timer';
import { remainingOf } from './timers';
import * as cocos from './timing/cocos';
import * as exact from './timing/exact';
import { hasRunningUpdate } from './updates';

/** The least time remaining among the timers whose wake is at most `limit`. */
function soonestUpTo(line: Timeline, limit: i32): f64 {
  const wakes = line.wakes;
  let soonest = Infinity;
  wakes.open(limit);
  for (let count = wakes.take(limit); count; count = wakes.take(limit)) {
    while (count) {
      const id = wokenId(--count);
      const needsStart = !line.isExact && !line.timer(id).has(STARTED);
      soonest = min(soonest, needsStart ? 0 : remainingOf(line, id));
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
      wider = line.isExact
        ? exact.wakeOf(line, line.now + soonest)
        : cocos.wakeAfter(line, soonest, 0);
      if (wider <= limit) return soonest;
    }
    limit = wider;
  }
  return Infinity;
}

function soonestOnAgenda(line: Timeline): f64 {
  const isCalling = line.phase === Phase.Calling;
  const end = line.listed.at(line.listed.length);
  let entry = isCalling ? line.upcoming : line.listed.first;
  while (entry !== end && !entry.word) entry = entry.plus(1);
  const soonest = entry === end ? Infinity : remainingOf(line, entry.id);
  return hasLatecomer(line) ? min(soonest, remainingOf(line, line.latecomers.first.id)) : soonest;
}

export function timeToNextCall(line: Timeline): f64 {
  if (line.dueCount) return 0;
  if (line.isPaused) return Infinity;
  // Cocos timing knows no more than a bound while a frame or a pause is still to be applied.
  const isUnsettled = line.toggledCount || (!line.isExact && line.phase !== Phase.Idle);
  if (isUnsettled || hasRunningUpdate(line)) return 0;
  return min(soonestOnAgenda(line), soonestInTree(line));
}
