import { describe, expect, inject, test } from 'vitest';
import { Scheduler, useBackend } from '../src/index.ts';
import { startDebugCore } from './support/debug-core.js';
import { collectGarbage, frames, isCollected } from './support/helpers.js';

test('20,000 schedulers run at once, nested in one', () => {
  const parent = new Scheduler();
  let calls = 0;
  for (let count = 0; count < 20_000; count++) {
    const child = new Scheduler();
    child.schedule(() => calls++, {}, 1);
    parent.scheduleUpdate(child, 1);
  }
  frames(parent, 3);
  expect(calls).toBe(40_000);
});

describe.each(['cocos', 'exact'])('with %s timing, nothing is held by', (timing) => {
  test.each([
    ['a timer that ran out', (s, f, t) => s.schedule(f, t, 1, 1)],
    ['a timer that was unscheduled', (s, f, t) => [s.schedule(f, t, 1), s.unschedule(f, t)]],
    [
      'a timer that cleared its own target',
      (s, f, t) => s.schedule(() => f(s.unscheduleAllForTarget(t)), t),
    ],
    [
      'an update that removed itself',
      (s, _, t) => s.scheduleUpdate(Object.assign(t, { update: () => s.unscheduleUpdate(t) })),
    ],
    [
      'a crowd of timers that ran out',
      (s, f, t) => {
        for (let count = 0; count < 30; count++) s.schedule(() => f(), t, count % 3, 0);
      },
    ],
  ])('%s', async (_, use) => {
    const scheduler = new Scheduler({ timing });
    scheduler.schedule(() => {}, {}, 100);
    const collected = await isCollected(() => {
      const held = [() => {}, {}];
      use(scheduler, ...held);
      frames(scheduler, 4);
      return held;
    });
    expect([collected, scheduler.size]).toEqual([true, 1]);
  });
});

describe.runIf(inject('build') === 'debug')('linear memory', () => {
  const startCounting = () => {
    const instance = startDebugCore();
    useBackend(instance);
    return instance.exports;
  };
  const fill = (scheduler) => {
    for (let id = 0; id < 3000; id++)
      scheduler.schedule(() => scheduler.size, { _id: id + 1 }, id % 4);
    scheduler.scheduleUpdate({ update() {} });
    scheduler.createBatch(() => scheduler.size).scheduleMany([1, 2, 3], 1);
    frames(scheduler, 4);
    return scheduler;
  };

  test('is given back by dispose', () => {
    const { bytesInUse } = startCounting();
    const scheduler = fill(new Scheduler());
    expect(bytesInUse()).toBeGreaterThan(3000 * 48);
    scheduler.dispose();
    expect(bytesInUse()).toBe(0);
  });

  test('is given back by a dropped scheduler whose callbacks refer to it', async () => {
    const { bytesInUse } = startCounting();
    for (const timing of ['cocos', 'exact']) fill(new Scheduler({ timing }));
    await collectGarbage();
    expect(bytesInUse()).toBe(0);
  });

  test('is reused, so that making and disposing does not grow it', () => {
    const { memory } = startCounting();
    const sizes = Array.from({ length: 30 }, () => {
      fill(new Scheduler()).dispose();
      return memory.buffer.byteLength;
    });
    expect(sizes.at(-1)).toBe(sizes[2]);
  });
});
