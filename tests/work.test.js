// Bounds on the work that the core does, counted by the debug build.

import { describe, expect, inject, test } from 'vitest';
import { createTimeouts, Scheduler, useBackend } from '../src/index.ts';
import { startDebugCore } from './support/debug-core.js';
import { frames } from './support/helpers.js';

function counted(timing) {
  const core = startDebugCore();
  useBackend(core);
  return { scheduler: new Scheduler({ timing }), work: core.work };
}

describe.runIf(inject('build') === 'debug').each(['cocos', 'exact'])('with %s timing', (timing) => {
  test('a frame examines the timers that are due, and few others', () => {
    const { scheduler, work } = counted(timing);
    let calls = 0;
    for (let id = 1; id <= 10_000; id++)
      scheduler.schedule(() => calls++, { _id: id }, 5 + id / 100);
    frames(scheduler, 2, 1 / 60);
    // The debug build counts its wakes afresh every 64 frames.
    const { examined } = work(() => frames(scheduler, 50, 1 / 8));
    expect(calls).toBeGreaterThan(100);
    expect(examined).toBeLessThan(2 * calls + 600);
  });

  test.each([
    ['a frame of one-shots', (scheduler) => scheduler.update(9)],
    ['unscheduleAll', (scheduler) => scheduler.unscheduleAll()],
    [
      'a pause of all and its undoing',
      (scheduler) => scheduler.resumeTargets(scheduler.pauseAllTargets().slice(0, -1)),
    ],
    ['clearing one target', (scheduler) => scheduler.unscheduleAllForTarget({ _id: 1 })],
  ])('the calls into the core for %s do not grow with the timers', (_, act) => {
    const { scheduler, work } = counted(timing);
    for (let id = 2; id < 10_000; id++) {
      scheduler.schedule(() => {}, { _id: id }, 1 + id / 4096, 0);
      scheduler.schedule(() => {}, { _id: 1 }, 1, 0);
      scheduler.after(id / 4096, () => {});
    }
    scheduler.update(0);
    expect(work(() => act(scheduler)).calls).toBeLessThan(20);
  });

  test('timers that run once an update never pass through the queue', () => {
    const { scheduler, work } = counted(timing);
    const { setInterval } = createTimeouts(scheduler);
    let calls = 0;
    for (let count = 0; count < 1000; count++) setInterval(() => calls++, 0);
    expect([work(() => frames(scheduler, 10)).examined, calls]).toEqual([0, 10_000]);
  });

  test('scopes with nothing due cost a frame nothing, and rescaling one examines no other', () => {
    const { scheduler, work } = counted(timing);
    const scopes = Array.from({ length: 1000 }, () => scheduler.scope());
    for (const scope of scopes) for (const delay of [50, 60]) scope.after(delay, () => {});
    const { calls, examined } = work(() => {
      scopes[7].setTimeScale(2);
      frames(scheduler, 10);
    });
    expect([calls, examined]).toEqual([11, 0]);
  });

  test('nextDueIn examines few timers on a large clock, though the earliest keep being cancelled', () => {
    const { scheduler, work } = counted(timing);
    scheduler.update(1.7e9);
    const timers = Array.from({ length: 20_000 }, (_, index) =>
      scheduler.after(300 + index / 1000, () => {}),
    );
    const { examined } = work(() => {
      for (const timer of timers.slice(0, 1000)) {
        timer.restart(400);
        scheduler.update(0.001);
        expect(scheduler.nextDueIn()).toBeCloseTo(300, 2);
      }
    });
    expect(examined).toBeLessThan(3000);
  });

  test('a frame with nothing due is one call into the core', () => {
    const { scheduler, work } = counted(timing);
    for (let id = 1; id <= 1000; id++) scheduler.schedule(() => {}, { _id: id }, 100);
    frames(scheduler, 2, 1 / 60);
    expect(work(() => scheduler.update(1 / 60))).toEqual({ calls: 1, examined: 0 });
  });
});

test.runIf(inject('build') === 'debug')('timers leave the lane when frames grow short', () => {
  const { scheduler, work } = counted('cocos');
  for (let id = 1; id <= 1000; id++) scheduler.schedule(() => {}, { _id: id }, 3);
  frames(scheduler, 100);
  frames(scheduler, 100, 0.001);
  // The debug build examines each timer once in 64 frames, to count its wakes afresh.
  expect(work(() => frames(scheduler, 50, 0.001)).examined).toBeLessThanOrEqual(1000);
});
