import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { collectGarbage, expectSameLog, frames } from './support/helpers.js';
import { BINARY_TIMES, ROUNDING_TIMES } from './support/scenarios.js';

function recording(timing) {
  const scheduler = new Scheduler({ timing });
  const calls = [];
  const batch = scheduler.createBatch((ids, elapsed) => calls.push([[...ids], [...elapsed]]));
  return { scheduler, batch, calls };
}

/** A batch's methods, on ordinary timers with one target for each id. */
function imitateBatch(scheduler, onCall) {
  function callback(elapsed) {
    onCall(this._id - 1, elapsed);
  }
  const target = (id) => ({ _id: id + 1 });
  return {
    schedule: (id, ...rest) => scheduler.schedule(callback, target(id), ...rest, false),
    unschedule: (id) => scheduler.unschedule(callback, target(id)),
    pause: (id) => scheduler.pauseTarget(target(id)),
    resume: (id) => scheduler.resumeTarget(target(id)),
    getRemaining: (id) => scheduler.getRemaining(callback, target(id)),
  };
}

describe.each([
  ['cocos', ROUNDING_TIMES],
  ['exact', BINARY_TIMES],
])('with %s timing, a batch', (timing, times) => {
  test('makes the calls that ordinary timers would, in their order', () => {
    const of = (values) => fc.constantFrom(...values);
    const step = fc.tuple(
      of([
        'schedule',
        'schedule',
        'schedule',
        'unschedule',
        'pause',
        'resume',
        'getRemaining',
        'update',
        'update',
      ]),
      fc.oneof(fc.nat(12), of([2 ** 32 - 1, 2 ** 31, 1 << 20])),
      of(times.intervals),
      of([Infinity, Infinity, 0, 2]),
      of(times.delays),
      of(times.dts),
    );
    const run = (steps, make) => {
      const log = [];
      const scheduler = new Scheduler({ timing });
      const batch = make(scheduler, (id, elapsed) => log.push(`${id} ${elapsed}`));
      for (const [method, id, interval, repeat, delay, dt] of steps) {
        if (method === 'update') frames(scheduler, 2, dt);
        else if (method === 'schedule') batch.schedule(id, interval, repeat, delay);
        else log.push(`${batch[method](id)} ${scheduler.size}`);
      }
      return log;
    };
    const real = (scheduler, onCall) =>
      scheduler.createBatch((ids, elapsed) => {
        for (const [index, id] of ids.entries()) onCall(id, elapsed[index]);
      });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 120, size: 'max' }), (steps) => {
        expectSameLog(
          withInvariants(() => run(steps, real)),
          run(steps, imitateBatch),
        );
      }),
    );
  });

  test('calls its handler once an update, and only if something is due', () => {
    const { scheduler, batch, calls } = recording(timing);
    batch.scheduleMany(Uint32Array.of(7, 3, 5), Float64Array.of(2, 2, 9));
    scheduler.update(0);
    frames(scheduler, 3);
    expect(calls).toEqual([
      [
        [7, 3],
        [2, 2],
      ],
    ]);
  });

  test('takes many scattered ids, some repeated and some that it has, as it does one at a time', () => {
    const ids = Array.from(
      { length: 3000 },
      (_, index) => Math.imul(index % 2500, 0x9e3779b1) >>> 0,
    );
    const intervals = ids.map((_, index) => 1 + (index % 3));
    const [many, single] = [recording(timing), recording(timing)];
    for (const { batch } of [many, single])
      for (const id of ids.slice(900, 950)) batch.schedule(id, 9);
    many.batch.scheduleMany(ids, intervals);
    for (const [index, id] of ids.entries()) single.batch.schedule(id, intervals[index]);
    for (const { scheduler } of [many, single]) frames(scheduler, 5);
    expect([many.batch.size, many.calls]).toEqual([2500, single.calls]);
  });

  test('lets its handler reschedule, with arrays that outlast any growth', () => {
    const scheduler = new Scheduler({ timing });
    const seen = [];
    const batch = scheduler.createBatch((ids, elapsed) => {
      batch.scheduleMany(
        Uint32Array.from({ length: 100_000 }, (_, index) => 10 + index),
        99,
      );
      batch.schedule(ids[0], 2, 0);
      seen.push([scheduler.now, ...ids, ...elapsed]);
    });
    batch.schedule(1, 1, 0);
    scheduler.update(0);
    frames(scheduler, 5);
    expect(seen).toEqual([
      [1, 1, 1],
      [3, 1, 2],
      [5, 1, 2],
    ]);
  });

  test('keeps its time while it is paused as a whole, or by pauseAllTargets', () => {
    const { scheduler, batch, calls } = recording(timing);
    batch.schedule(1, 3);
    scheduler.update(0);
    scheduler.update(1);
    batch.pause();
    frames(scheduler, 5);
    batch.resume();
    scheduler.update(1);
    const paused = scheduler.pauseAllTargets();
    frames(scheduler, 5);
    expect([batch.isPaused(), batch.isPaused(1), batch.getRemaining(1), calls]).toEqual([
      true,
      false,
      1,
      [],
    ]);
    scheduler.resumeTargets(paused);
    scheduler.update(1);
    expect(calls).toEqual([[[1], [3]]]);
  });

  test('may dispose itself or its scheduler in its handler, and may throw', () => {
    const scheduler = new Scheduler({ timing });
    const last = vi.fn(() => scheduler.dispose());
    const first = scheduler.createBatch(() => {
      first.dispose();
      throw new Error('from the handler');
    });
    for (const batch of [first, scheduler.createBatch(last)]) batch.schedule(0, 1);
    scheduler.update(0);
    expect(() => scheduler.update(1)).toThrow('from the handler');
    expect([last.mock.calls.length, first.size, scheduler.size]).toEqual([1, 0, 0]);
    expect(() => first.schedule(0, 1)).toThrow(/disposed/);
  });

  test('is emptied by unscheduleAll', () => {
    const { scheduler, batch, calls } = recording(timing);
    batch.scheduleMany([1, 2], 1);
    scheduler.unscheduleAll();
    frames(scheduler, 3);
    expect([batch.size, calls]).toEqual([0, []]);
  });
});

test('with exact timing, an id appears once for each time that it came due', () => {
  const { scheduler, batch, calls } = recording('exact');
  batch.scheduleMany([1, 2], [2, 3]);
  expect(scheduler.nextDueIn()).toBe(2);
  scheduler.update(6);
  expect(calls).toEqual([
    [
      [1, 2, 1, 1, 2],
      [2, 3, 2, 2, 3],
    ],
  ]);
});

test("with exact timing, a call in an update's last instant is delivered in it, whatever else is filed", () => {
  const last = 1 + 1e-9;
  const due = last + 2 * Number.EPSILON;
  for (let others = 0; others < 200; others += 13) {
    const scheduler = new Scheduler({ timing: 'exact' });
    const times = [];
    const batch = scheduler.createBatch((ids, _, at) =>
      times.push(...at.filter((_, index) => ids[index] === 0)),
    );
    scheduler.at(last, () => {});
    batch.scheduleAt(0, due);
    for (let id = 1; id <= others; id++) batch.scheduleAt(id, (3 * id) / others);
    scheduler.update(1);
    expect(times).toEqual([due]);
  }
});

test("with exact timing, a change made by a timer takes effect at that timer's time", () => {
  const { scheduler, batch, calls } = recording('exact');
  batch.schedule(1, 1);
  scheduler.schedule(() => [batch.unschedule(1), batch.schedule(2, 3)], {}, 2.5, 0);
  scheduler.update(6);
  expect(calls).toEqual([
    [
      [1, 1, 2],
      [1, 1, 3],
    ],
  ]);
});

test('with exact timing, an interval too small to move the clock is a runaway', () => {
  const { scheduler, batch } = recording('exact');
  batch.schedule(1, 1e-300);
  expect(() => scheduler.update(1)).toThrow(/interval is too small/);
  expect(batch.size).toBe(0);
});

test('with exact timing, an update spent paused brings no call, even if the batch is read', () => {
  const { scheduler, batch, calls } = recording('exact');
  batch.schedule(7, 0);
  batch.pause();
  scheduler.update(1);
  batch.resume();
  expect(batch.size).toBe(1);
  scheduler.update(2);
  expect(calls).toEqual([[[7], [2]]]);
});

test('with exact timing, a batch that a timer has paused runs again once it is resumed', () => {
  const { scheduler, batch, calls } = recording('exact');
  batch.schedule(1, 0);
  scheduler.after(1, () => batch.pause());
  scheduler.update(60);
  batch.resume();
  frames(scheduler, 2);
  expect(calls).toEqual([
    [[1], [2]],
    [[1], [1]],
  ]);
});

test('a batch still reads its time when its scheduler has been dropped', async () => {
  const batch = new Scheduler({ timing: 'exact', startTime: 5 }).createBatch(() => {});
  await collectGarbage();
  new Scheduler({ timing: 'exact', startTime: 100 }).update(1);
  batch.scheduleAt(1, 7);
  expect(batch.getRemaining(1)).toBe(2);
});

describe('due times', () => {
  function timed(handle, options = { timing: 'exact' }) {
    const scheduler = new Scheduler(options);
    const log = [];
    const batch = scheduler.createBatch((ids, _, times) => {
      log.push([...ids].map((id, index) => `${id}@${times[index]}`).join());
      for (const [index, id] of ids.entries()) handle?.(id, times[index], batch);
    });
    return { scheduler, batch, log };
  }

  test("are on the scheduler's clock, also after a pause and from a start time", () => {
    const { scheduler, batch, log } = timed(undefined, { timing: 'exact', startTime: -10 });
    batch.schedule(1, 2);
    batch.pause();
    scheduler.update(3);
    batch.scheduleAt(2, -4);
    batch.resume();
    scheduler.update(5);
    expect(log).toEqual(['1@-5,2@-4,1@-3']);
  });

  test('with Cocos timing are the end of the frame, and scheduleAt is a delay', () => {
    const { scheduler, batch, log } = timed(undefined, {});
    batch.scheduleAt(1, 2.5);
    scheduler.update(0);
    frames(scheduler, 5);
    expect([log, batch.size]).toEqual([['1@3'], 0]);
  });

  test.each([1 / 8, 1, 20])('let a chain keep exact time in updates of %d', (dt) => {
    const { scheduler, batch, log } = timed((id, time) => batch.scheduleAt(id, time + 0.75 * id));
    batch.scheduleAt(1, 0.5);
    batch.scheduleAt(2, 0.25);
    frames(scheduler, 20 / dt, dt);
    const timesOf = (id) => log.flatMap((line) => line.split(',')).filter((call) => call[0] === id);
    expect(timesOf('1')).toEqual(Array.from({ length: 27 }, (_, n) => `1@${0.5 + 0.75 * n}`));
    expect(timesOf('2')).toEqual(Array.from({ length: 14 }, (_, n) => `2@${0.25 + 1.5 * n}`));
  });

  test('that a handler gives are delivered in time order, unless it takes them back', () => {
    const { scheduler, batch, log } = timed((id) => {
      if (id !== 0) return;
      for (let other = 1; other <= 40; other++) batch.scheduleAt(other, 50 - (other >> 1));
      for (let other = 6; other <= 40; other++) batch.unschedule(other);
    });
    batch.scheduleAt(0, 1);
    scheduler.update(49);
    expect([log, batch.getRemaining(1)]).toEqual([['0@1', '4@48,5@48,2@49,3@49'], 1]);
  });

  test('reach an earlier batch within the update', () => {
    const { scheduler, batch, log } = timed();
    scheduler.createBatch((_, __, [time]) => batch.scheduleAt(9, time + 1)).scheduleAt(0, 1);
    scheduler.update(5);
    expect(log).toEqual(['9@2']);
  });

  test('replace a timer, and leave a paused id paused', () => {
    const { scheduler, batch, log } = timed();
    batch.scheduleMany([1, 2], 1);
    batch.pause(2);
    for (const id of [1, 2]) batch.scheduleAt(id, 2.5);
    scheduler.update(4);
    batch.resume(2);
    scheduler.update(4);
    expect([log, batch.size]).toEqual([['1@2.5', '2@6.5'], 0]);
  });

  test('from before the update, or before now outside a handler, are refused', () => {
    const { scheduler, batch } = timed(() => batch.scheduleAt(1, 0.5));
    scheduler.update(1);
    expect(() => batch.scheduleAt(1, 0.5)).toThrow(/time must be now \(1\) or later, got 0.5/);
    expect(() => batch.scheduleAt(1, NaN)).toThrow(/time.*NaN/);
    batch.scheduleAt(1, 1.5);
    expect(() => scheduler.update(1)).toThrow(/time must be/);
    expect(batch.size).toBe(0);
  });

  test.each(['update', 'run'])('that never move on are a runaway in %s', (method) => {
    const { scheduler, batch, log } = timed((id, time) => batch.scheduleAt(id, time));
    for (let id = 0; id < 500; id++) batch.scheduleAt(id, 1);
    log.push = () => {};
    expect(() => scheduler[method](2)).toThrow(/runaway/);
    expect(batch.size).toBe(0);
  });

  test.each([-5, 0])('may be the start of a run that begins at %d', (startTime) => {
    const { scheduler, batch, log } = timed(undefined, { timing: 'exact', startTime });
    batch.scheduleAt(1, startTime);
    scheduler.run();
    expect(log).toEqual([`1@${startTime}`]);
  });

  test('are kept by a run, which delivers each instant in turn with the timers', () => {
    const { scheduler, batch, log } = timed((id, time) => {
      if (id === 1) scheduler.after(0.5, () => log.push(`timer ${scheduler.now - time}`));
    });
    batch.scheduleAt(1, 1);
    batch.scheduleAt(3, 9);
    scheduler.after(2, () => batch.scheduleAt(2, 3));
    scheduler.after(4, () => log.push('late'));
    scheduler.run();
    expect([log, scheduler.now]).toEqual([['1@1', 'timer 0.5', '2@3', 'late', '3@9'], 9]);
  });
});

test.each([
  [(batch) => batch.scheduleMany([1, 2, -3], 1), /ids\[2\].*-3/],
  [(batch) => batch.scheduleMany([1, 2.5], [1, 1]), /ids\[1\].*2\.5/],
  [(batch) => batch.scheduleMany([1, 2], [1, NaN]), /intervals\[1\].*NaN/],
  [(batch) => batch.scheduleMany([1, 2], [1, 'x']), /intervals\[1\].*"x"/],
  [(batch) => batch.scheduleMany([1, 2], [1]), /intervals\.length/],
  [(batch) => batch.scheduleMany([1], 1, -1), /repeat/],
  [(batch) => batch.scheduleMany(5, 1), /ids must be an array/],
  [(batch) => batch.schedule(2 ** 32, 1), /id.*4294967296/],
  [(batch) => batch.pause(undefined), /id.*undefined/],
])('bad input changes nothing and is named: %s', (act, message) => {
  const { batch } = recording('cocos');
  expect(() => act(batch)).toThrow(message);
  expect([batch.size, batch.isPaused()]).toEqual([0, false]);
});
