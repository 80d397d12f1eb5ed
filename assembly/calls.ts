// The timers' part of a frame: sweep, hand out runs of calls, and settle them.

import { hasLatecomer, postNextRun } from './agenda';
import { IS_JAVASCRIPT } from './build';
import { countExamined } from './debug/counters';
import { removeEntity } from './entities';
import { areOrdersRunningOut, renumber } from './renumber';
import { Entry } from './structures/entry';
import { keepTouches, touch } from './structures/prefetch';
import { wokenId } from './structures/wake-tree';
import { Target } from './target';
import { applyToggledTargets, removeTimer, vacateIfEmpty } from './targets';
import { NO_WINDOW, Phase, Timeline } from './timeline';
import { LATE, LISTED, touchTimer } from './timer';
import { arm, settleCall } from './timers';
import * as cocos from './timing/cocos';
import * as exact from './timing/exact';
import { adaptWidth, chooseWindow, isWindowTooWide, narrowWindows } from './timing/windows';

/** Timers in a pool this small stay in the cache. */
const CACHED_TIMERS: u32 = 4096;

function prefetchWoken(line: Timeline, count: u32): void {
  let touched: u32 = 0;
  for (let index = count; index; ) touched += touchTimer(line.timer(wokenId(--index)));
  // A timer that ends will need its target.
  for (let index = count; index && !line.parent; ) {
    const timer = line.timer(wokenId(--index));
    if (!timer.repeat)
      touched += touch(
        changetype<usize>(line.target(timer.target)) + offsetof<Target>('firstTimer'),
      );
  }
  keepTouches(touched);
}

function sweep(line: Timeline, limit: i32): void {
  const wakes = line.wakes;
  if (wakes.earliest <= limit) {
    wakes.open(limit);
    for (let count = wakes.take(limit); count; count = wakes.take(limit)) {
      countExamined(count);
      if (!IS_JAVASCRIPT && line.timers.top > CACHED_TIMERS) prefetchWoken(line, count);
      for (let index: u32 = 0; index < count; index++) {
        const id = wokenId(index);
        const timer = line.timer(id);
        wakes.setLeaf(
          id,
          line.isExact ? exact.examine(line, id, timer) : cocos.examine(line, id, timer),
        );
      }
    }
    wakes.close();
  }
  if (line.listed.length > line.listed.sortedLength) line.listed.sort();
  line.upcoming = line.listed.first;
  line.phase = Phase.Calling;
}

/** Makes the state agree with the calls made so far. Whatever a callback asks for starts here. */
export function catchUp(line: Timeline): void {
  if (line.phase !== Phase.Calling) return;
  const cursor = line.mailbox.cursor;
  let entry = line.unsettled;
  if (entry.address > cursor.address) return;
  const end = cursor.plus(1);
  line.unsettled = end;
  if (cursor !== line.lateCall) line.upcoming = end;
  if (cursor.word) line.turnTarget = line.timer(cursor.id).target;
  if (!line.isSteady) for (; entry !== end; entry = entry.plus(1)) settleCall(line, entry);
}

/** Ends the timer that made its last call, and the target that it leaves with nothing. */
export function finishRun(line: Timeline): void {
  catchUp(line);
  const target = line.turnTarget;
  line.turnTarget = 0;
  if (line.endingTimer) {
    if (line.parent) removeEntity(line, line.endingTimer);
    else removeTimer(line, line.endingTimer);
  } else if (target && line.mailbox.isInterrupted) {
    vacateIfEmpty(line, target);
  }
}

function returnToTree(line: Timeline, entry: Entry): void {
  if (!entry.word) return;
  const timer = line.timer(entry.id);
  timer.flags &= ~(LISTED | LATE);
  arm(line, entry.id, timer);
}

/** Exact timing: gives up on the open window. */
export function abandonWindow(line: Timeline): void {
  line.window = NO_WINDOW;
  const end = line.listed.at(line.listed.length);
  for (; line.upcoming !== end; line.upcoming = line.upcoming.plus(1)) {
    returnToTree(line, line.upcoming);
  }
  while (hasLatecomer(line)) returnToTree(line, line.latecomers.first);
}

function postRunOfNextWindow(line: Timeline): bool {
  do {
    line.listed.truncate(0);
    if (areOrdersRunningOut(line)) renumber(line);
    if (!chooseWindow(line)) return false;
    line.phase = Phase.Sweeping;
    sweep(line, line.window);
    adaptWidth(line);
  } while (!postNextRun(line));
  return true;
}

// Each of the next two returns false when no call is left. `endTimers` must follow.

export function postFirstRun(line: Timeline): bool {
  if (line.isExact) return postRunOfNextWindow(line);
  if (areOrdersRunningOut(line)) renumber(line);
  line.phase = Phase.Sweeping;
  const limit = cocos.beginTimers(line);
  applyToggledTargets(line);
  sweep(line, limit);
  return postNextRun(line);
}

export function postLaterRun(line: Timeline): bool {
  if (!line.isExact) return postNextRun(line);
  if (isWindowTooWide(line) || areOrdersRunningOut(line)) {
    line.wastedWakes += line.latecomers.length;
    abandonWindow(line);
    narrowWindows(line);
  }
  return postNextRun(line) || postRunOfNextWindow(line);
}

export function endTimers(line: Timeline): void {
  if (line.isExact) {
    line.window = NO_WINDOW;
    line.now = max(line.now, line.end);
  } else {
    cocos.endTimers(line);
  }
}
