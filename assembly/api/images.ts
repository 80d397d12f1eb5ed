// What the facade needs to copy a whole timeline, between frames, and to put the copy back.
// A list, an index or the rates has one pointer, which is its first field.

import { sharedList } from '../mailbox';
import { Batch } from '../owners/batch';
import { Scheduler } from '../owners/scheduler';
import { checkStack } from '../stack';
import { allocate, release, roomIn } from '../structures/allocator';
import { ENTRY_SIZE } from '../structures/entry';
import { EntryList } from '../structures/entry-list';
import { IdList } from '../structures/id-list';
import { listInner, listOwners, pointers } from '../structures/pointers';
import { Seats } from '../timing/cocos/seats';
import { CocosTiming } from '../timing/cocos/state';
import { ExactTiming } from '../timing/exact/state';
import { Timeline } from '../timing/timeline';

function listIds(list: IdList): void {
  listOwners(list, 0, 1, list.length * sizeof<u32>());
}

function listEntries(list: EntryList): void {
  listOwners(list, 0, 1, list.length * ENTRY_SIZE);
}

/** Its addresses in the agenda mean nothing between frames, and its rates never move. */
function listCocos(timing: CocosTiming): void {
  listInner(timing, offsetof<CocosTiming>('mailbox'));
  timing.timers.listPointers();
  timing.wakes.listPointers();
  timing.sums.listPointers();
  listOwners(timing.seats, offsetof<Seats>('elapsed'), 9, timing.seats.count * sizeof<f64>());
  listIds(timing.waking);
  // A steady frame calls the last one's list again, and reads one past its end.
  listOwners(timing.dueInLane, 0, 1, (timing.dueInLane.length + 1) * sizeof<u32>());
  listOwners(timing.strays, 0, 1, 0);
  listOwners(timing.merged, 0, 1, 0);
  listEntries(timing.latecomers);
}

function listExact(timing: ExactTiming): void {
  listInner(timing, offsetof<ExactTiming>('mailbox'));
  listInner(timing, offsetof<ExactTiming>('upcoming'));
  listInner(timing, offsetof<ExactTiming>('dueEnd'));
  timing.timers.listPointers();
  timing.clocks.listPointers();
  timing.ladder.listPointers();
  listEntries(timing.listed);
  listEntries(timing.latecomers);
  listIds(timing.parked);
}

function listScheduler(scheduler: Scheduler): void {
  scheduler.targets.listPointers();
  listOwners(scheduler.index);
  listIds(scheduler.toggled);
  listIds(scheduler.toggledHandles);
  listIds(scheduler.rescaled);
  listOwners(scheduler.rates);
  listEntries(scheduler.updates);
  listEntries(scheduler.newUpdates);
}

/** Lists the bytes of the timeline's own block, and then its pointers. Returns the list's length. */
export function listPointers(line: Timeline, isBatch: i32): u32 {
  checkStack();
  pointers.length = 0;
  listOwners(line, offsetof<Timeline>('cocos'), 2);
  listInner(line, offsetof<Timeline>('scheduled'));
  if (!line.isExact) listCocos(line.cocos);
  if (line.hasExact) listExact(line.exact);
  if (isBatch) {
    listOwners(
      line,
      offsetof<Batch>('dueEntities'),
      3,
      changetype<Batch>(line).dueCount * sizeof<f64>(),
    );
    listOwners(changetype<Batch>(line).index);
  } else {
    listScheduler(changetype<Scheduler>(line));
  }
  const length = pointers.length + 1;
  const list = sharedList(length);
  list.set(0, <i32>roomIn(changetype<usize>(line)));
  memory.copy(list.addressOf(1), pointers.items.address, pointers.length << 2);
  pointers.clear();
  return length;
}

export function allocateBlock(bytes: usize): usize {
  return allocate(bytes);
}

export function releaseBlock(block: usize): void {
  release(block);
}
