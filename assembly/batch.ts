// A batch is a timeline of its own that follows its scheduler's. Its calls go into two arrays.

import { abandonWindow, endTimers, finishRun, postFirstRun, postLaterRun } from './calls';
import { countFrame } from './frame';
import { MAX_TIMERS } from './protocol';
import { NO_WINDOW, Phase, Timeline } from './timeline';

/** Does for the posted run what the facade does for a scheduler's. */
function recordRun(line: Timeline): void {
  const dt = line.isExact ? 0 : line.dt;
  const stop = line.mailbox.stop;
  for (let entry = line.mailbox.cursor; entry.address < stop; entry = entry.plus(1)) {
    line.mailbox.cursor = entry;
    if (!entry.word) continue;
    const index = line.dueCount;
    if (index === line.dueCapacity) {
      line.dueEntities = line.dueEntities.withRoomFor(2 * index + 1);
      line.dueElapsed = line.dueElapsed.withRoomFor(2 * index + 1);
      line.dueCapacity = 2 * index + 1;
    }
    line.dueEntities.set(index, line.timer(entry.id).key);
    line.dueElapsed.set(index, entry.value + dt);
    line.dueCount = index + 1;
    if (entry.word < 0) break;
  }
  finishRun(line);
}

/** Returns false if it stopped because the arrays are full. */
function recordCalls(line: Timeline): bool {
  for (let posted = postFirstRun(line); posted; posted = postLaterRun(line)) {
    recordRun(line);
    if (line.isExact && line.dueCount >= <u32>MAX_TIMERS) return false;
  }
  return true;
}

function deadlineOf(line: Timeline, parent: Timeline): f64 {
  return max((parent.phase === Phase.Idle ? parent.deadline : parent.now) - line.lag, line.now);
}

/**
 * Exact timing: records the calls that are due by the scheduler's present. Every change starts
 * with this, so that the calls before it are made however time was sliced.
 */
export function followParent(line: Timeline): void {
  const parent = line.parent as Timeline;
  if (!line.isExact || line.isPaused || line.dueCount >= <u32>MAX_TIMERS) return;
  const now = parent.now - line.lag;
  const deadline = deadlineOf(line, parent);
  line.frame = parent.frame;
  line.dt = parent.dt;
  line.start = parent.start - line.lag;
  line.end = parent.end - line.lag;
  if (deadline === line.deadline && !line.isOwedTurn) return;
  line.deadline = deadline;
  line.isOwedTurn = false;
  if (recordCalls(line)) {
    line.now = max(line.now, now);
  } else {
    abandonWindow(line);
    line.listed.truncate(0);
    line.isOwedTurn = true;
  }
  line.window = NO_WINDOW;
  line.phase = Phase.Idle;
}

/** Takes the batch's turn in its scheduler's frame. `endBatchTurn` follows the handler. */
export function beginBatchTurn(line: Timeline): void {
  if (line.isExact) {
    line.isOwedTurn = !line.isPaused;
    followParent(line);
  } else if (!line.isPaused) {
    countFrame(line, (line.parent as Timeline).dt);
    recordCalls(line);
    // The handler runs past every entity's turn, but ahead of those that it adds.
    const reached = line.lateCall;
    reached.fill(<f64>line.lastOrder, u32.MAX_VALUE, 0, 0);
    line.mailbox.cursor = reached;
  }
}

export function endBatchTurn(line: Timeline): void {
  if (line.phase === Phase.Idle) return;
  endTimers(line);
  line.phase = Phase.Idle;
}

export function setBatchPaused(line: Timeline, isPaused: bool): void {
  if (line.isPaused && !isPaused) {
    const parent = line.parent as Timeline;
    line.lag = parent.now - line.now;
    line.deadline = deadlineOf(line, parent);
  }
  line.isPaused = isPaused;
}
