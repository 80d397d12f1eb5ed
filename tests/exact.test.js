import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { expectSameLog, FOREVER, frames } from './support/helpers.js';
import { PINNED_HASH, pinnedRun } from './support/pinned-run.js';
import { play, scenarios } from './support/scenarios.js';

const exact = (options) => new Scheduler({ timing: 'exact', ...options });
const YEAR = 365 * 86400;

test('a 0.1 s timer at 60 fps makes 600 calls in a minute, at whole multiples', () => {
  const scheduler = exact();
  const calls = [];
  scheduler.schedule((passed) => calls.push([scheduler.now, passed]), {}, 0.1);
  frames(scheduler, 3600, 1 / 60);
  expect(calls).toEqual(Array.from({ length: 600 }, (_, index) => [(index + 1) * 0.1, 0.1]));
});

test('calls come in time order, ties in the order of scheduling, with those added on the way', () => {
  const scheduler = exact();
  const calls = [];
  const named = (name) => (passed) => calls.push(`${name} at ${scheduler.now} after ${passed}`);
  const [early, late] = [{}, {}];
  scheduler.schedule(() => scheduler.schedule(named('added'), early, 0, 0, 0.5), early, 0, 0, 1);
  scheduler.schedule(named('late'), late, 1, 1, 2);
  scheduler.schedule(named('early'), early, 2);
  scheduler.update(4);
  expect(calls).toEqual([
    'added at 1.5 after 0.5',
    'late at 2 after 2',
    'early at 2 after 2',
    'late at 3 after 1',
    'early at 4 after 2',
  ]);
});

test('a call within a nanosecond after the end belongs to the update, and time never steps back', () => {
  const scheduler = exact();
  const [near, far] = [vi.fn(), vi.fn()];
  scheduler.schedule(near, {}, 1 + 0.9e-9);
  scheduler.schedule(far, {}, 1 + 1.1e-9);
  scheduler.update(1);
  scheduler.update(0);
  expect([near.mock.calls.length, far.mock.calls.length, scheduler.now]).toEqual([
    1,
    0,
    1 + 0.9e-9,
  ]);
});

test('updates, and repeating timers with no interval, run once an update', () => {
  const scheduler = exact();
  const [update, each] = [vi.fn(), vi.fn()];
  scheduler.scheduleUpdate({ update });
  scheduler.schedule(each, {});
  for (const dt of [0.1, 3600, 0, 0.7]) scheduler.update(dt);
  expect(update.mock.calls.flat()).toEqual([0.1, 3600, 0, 0.7]);
  expect(each.mock.calls.flat()).toEqual([0.1, 3600, 0, 0.7]);
});

test.each([
  [-1, 1],
  [0, 5e-324],
  [0, 1],
  [1.7e12, 0.5],
])('from %d, an update of %d orders a timer with no interval among its ties', (startTime, dt) => {
  const scheduler = exact({ startTime });
  const log = [];
  scheduler.at(startTime + dt, () => log.push('before'));
  scheduler.schedule(() => log.push('each'), {}, 0);
  scheduler.at(startTime + dt, () => log.push('after'));
  scheduler.at(startTime + dt, () => log.push('urgent'), undefined, -1);
  scheduler.update(dt);
  expect(log).toEqual(['urgent', 'before', 'each', 'after']);
});

test('a pause keeps the time remaining', () => {
  const scheduler = exact();
  const [times, target] = [[], {}];
  scheduler.schedule(() => times.push(scheduler.now), target, 10);
  scheduler.update(4);
  scheduler.pauseTarget(target);
  scheduler.update(100);
  expect(scheduler.nextDueIn()).toBe(Infinity);
  scheduler.resumeTarget(target);
  scheduler.update(20);
  expect(times).toEqual([110, 120]);
});

test('a new interval counts from the last call, even after one that was already over', () => {
  const scheduler = exact();
  const [callback, target] = [() => {}, {}];
  scheduler.schedule(callback, target, 10);
  scheduler.update(5);
  for (const interval of [1, 10]) scheduler.schedule(callback, target, interval);
  expect(scheduler.nextDueIn()).toBe(5);
});

test('time cannot run backwards', () => {
  expect(() => exact().update(-1)).toThrow(/dt.*backwards/);
  expect(() => exact().setTimeScale(-1)).toThrow(/timeScale.*backwards/);
});

test('a server that sleeps for nextDueIn wakes once for each of ten events in a year', () => {
  const scheduler = exact();
  const callback = vi.fn();
  scheduler.setTimeScale(3);
  scheduler.schedule(callback, {}, YEAR / 10 + 0.1, 9);
  let wakes = 0;
  for (; scheduler.size && wakes < 100; wakes++) scheduler.update(scheduler.nextDueIn());
  expect([callback.mock.calls.length, wakes]).toEqual([10, 10]);
});

test('events a microsecond apart keep their order after a billion seconds', () => {
  const scheduler = exact();
  const order = [];
  const ranks = Array.from({ length: 5000 }, (_, index) => (index * 1237) % 5000);
  for (const rank of ranks)
    scheduler.schedule(() => order.push(rank), {}, 0.01, 2, 1e9 + rank * 1e-6);
  scheduler.update(2e9);
  expect(order).toEqual([0, 1, 2].flatMap(() => [...ranks.keys()]));
});

describe('on a coarse clock', () => {
  test('an instant that begins in an update is made whole in it', () => {
    const reachOf = (time) => time + time * 3.5 * Number.EPSILON;
    for (let count = 60; count < 100; count += 4) {
      const scheduler = exact({ startTime: 1.7e12 });
      let first;
      for (let index = 0; index < count; index++) {
        scheduler.every(0.0015 + ((index * 37) % count) ** 2 / 2e5, () => {
          first ??= scheduler.now;
        });
      }
      for (let frame = 0; frame < 8; frame++) {
        const before = scheduler.now;
        first = undefined;
        scheduler.update(1 / 64);
        expect(first).toBeGreaterThan(reachOf(before));
      }
    }
  });

  test('a late timer that comes again in the same instant keeps its place among ties', () => {
    const scheduler = exact({ startTime: 1e13 });
    const log = [];
    for (const name of 'AB') {
      const [callback, target] = [() => log.push(name), {}];
      scheduler.schedule(callback, target, 1 / 60);
      scheduler.setElapsed(callback, target, 13 / 512);
    }
    scheduler.update(0);
    expect(log.join('')).toBe('AABB');
  });
});

describe('the run does not depend on how time is sliced', () => {
  test('for any program', () => {
    const times = {
      dts: [3, 7.3],
      intervals: [0.1, 1 / 3, 0.25, 0.7, 2],
      delays: [0, 0, 0.05, 0.3],
      scales: [1],
    };
    const methods = {
      schedule: 6,
      unschedule: 1,
      unscheduleAllForTarget: 1,
      pauseTarget: 1,
      resumeTarget: 3,
      query: 1,
    };
    // Steps between frames would start from a `now` that the slices' own rounding has moved.
    const inOneGo = scenarios({ times, methods, targets: 40, timers: 80, frames: 1 });
    fc.assert(
      fc.property(inOneGo, fc.constantFrom(2, 7, 60, 437), (scenario, slices) => {
        const sliceFrame = (dt) => new Array(slices).fill(dt / slices);
        expectSameLog(play(scenario, [exact()], { sliceFrame }), play(scenario, [exact()]));
      }),
    );
  });

  test.each([1, 216_000])('and one seeded hour in %i updates has the pinned hash', (slices) => {
    expect(pinnedRun(Scheduler, slices)).toBe(PINNED_HASH);
  });
});

describe('a runaway gets a RangeError, and the scheduler stays usable', () => {
  const survives = (start, message) => {
    const scheduler = exact();
    const bystander = vi.fn();
    scheduler.schedule(bystander, {}, 1);
    start(scheduler);
    expect(() => scheduler.update(5)).toThrow(
      expect.objectContaining({ name: 'RangeError', message }),
    );
    scheduler.update(5);
    expect([bystander.mock.calls.length, scheduler.size, scheduler.now]).toEqual([10, 1, 10]);
  };
  const chain = (links, delay) => (scheduler) => {
    const link = () => {
      for (let count = 0; count < links; count++)
        scheduler.schedule(link, { _id: ++ids }, 0, 0, delay);
    };
    let ids = 0;
    scheduler.schedule(link, {}, 2, 0);
  };

  test('for a chain of zero-delay timers', () =>
    survives(chain(1, 0), expect.stringMatching(/zero-delay/)));
  test('for a chain that branches', () =>
    survives(chain(3, 0), expect.stringMatching(/zero-delay/)));
  test('for delays too small to move the clock', () =>
    survives(chain(1, 1e-30), expect.stringMatching(/zero-delay/)));
  test('for an interval too small to move the clock', () => {
    survives(
      (scheduler) => scheduler.schedule(() => {}, {}, 1e-300, FOREVER),
      expect.stringMatching(/interval is too small/),
    );
  });

  test('for a tiny interval at time 0', () => {
    const scheduler = exact();
    scheduler.schedule(() => {}, {}, 1e-20);
    expect(() => scheduler.update(0)).toThrow(/interval is too small/);
  });

  test('for a timer that keeps making itself due', () => {
    const scheduler = exact();
    const callback = () => scheduler.setElapsed(callback, scheduler, 1);
    scheduler.schedule(callback, scheduler, 1);
    expect(() => scheduler.update(1)).toThrow(/zero-delay/);
  });

  test('but a chain of just under a million is not one', () => {
    const scheduler = exact();
    let links = 0;
    const link = () => ++links < 999_999 && scheduler.schedule(link, scheduler, 0, 0);
    scheduler.schedule(link, scheduler, 1, 0);
    scheduler.update(1);
    expect(links).toBe(999_999);
  });
});
