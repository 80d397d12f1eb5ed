// The invariants of exact timing, between updates.

import { dueTime, keyFor } from '../timing/exact/clock';
import { ExactTiming } from '../timing/exact/state';
import { LISTED, QUEUED } from '../timing/exact/timer';
import { ENDING, FREE } from '../timing/timer';

export function validateExact(timing: ExactTiming): void {
  let count: u32 = 0;
  let listed: u32 = 0;
  for (let id = timing.timers.top; id; id--) {
    const timer = timing.timer(id);
    count += u32(timer.state !== FREE);
    listed += u32(timer.state === LISTED);
    assert(timer.state !== ENDING, 'a last call outlived its update');
    if (timer.state !== QUEUED) continue;
    assert(dueTime(timing, timer) >= timing.ladder.earliest, 'a timer is missing from the ladder');
  }
  assert(count === timing.timers.count, 'the timer count is wrong');
  assert(timing.ladder.earliest > timing.horizon, 'the ladder reaches inside the horizon');

  for (let entry = timing.upcoming; entry !== timing.listed.end; entry = entry.plus(1)) {
    const isInOrder = entry === timing.upcoming || !entry.isBefore(entry.plus(-1));
    assert(isInOrder && entry.key <= timing.horizon, 'the agenda is out of order');
    if (!entry.id) continue;
    const timer = timing.timer(entry.id);
    assert(timer.state === LISTED && timer.order === entry.tie, 'an entry has lost its timer');
    assert(entry.key === keyFor(timing, dueTime(timing, timer)), 'an entry has the wrong time');
    listed--;
  }
  assert(!listed, 'a listed timer has no entry');
}
