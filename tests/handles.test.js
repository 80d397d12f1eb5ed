import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { expectSameLog, frames, isCollected } from './support/helpers.js';

const nothing = () => {};

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  const create = (options) => new Scheduler({ timing, ...options });

  test('every(1) makes 600 calls in ten minutes, each at its due time', () => {
    const scheduler = create();
    const times = [];
    scheduler.every(1, () => times.push(scheduler.now));
    frames(scheduler, 36_000, 1 / 60);
    expect(times).toEqual(Array.from({ length: 600 }, (_, index) => index + 1));
    expect(scheduler.now).toBe(600);
  });

  test('each call makes a new timer, which is given its argument and no `this`', () => {
    const scheduler = create();
    const callback = vi.fn();
    scheduler.after(1, callback, 'a');
    scheduler.after(1, callback, 'a');
    scheduler.at(0.5, callback, 7);
    scheduler.update(1);
    expect(callback.mock.calls).toEqual([[7], ['a'], ['a']]);
    expect(callback.mock.contexts).toEqual([undefined, undefined, undefined]);
  });

  test('`at` is called at its time to the last bit', () => {
    const scheduler = create();
    const seen = [];
    scheduler.update(0.1);
    for (const time of [0.3, 1e-3 + 0.7, 12345.6789])
      scheduler.at(time, () => seen.push(scheduler.now));
    scheduler.update(1e5);
    expect(seen).toEqual([0.3, 1e-3 + 0.7, 12345.6789]);
  });

  test('ties go by priority, then by order, which a pause keeps and a restart does not', () => {
    const scheduler = create();
    const order = [];
    const add = (name, priority) => scheduler.after(1, () => order.push(name), undefined, priority);
    const [restarted, paused] = [add('restarted'), add('paused')];
    add('plain');
    add('last', Infinity);
    add('first', -0.5);
    paused.pause();
    scheduler.update(0);
    paused.resume();
    restarted.restart();
    scheduler.update(1);
    expect(order).toEqual(['first', 'paused', 'plain', 'restarted', 'last']);
  });

  test('times that are equal on paper are one instant, with one `now`', () => {
    const scheduler = create();
    const calls = [];
    scheduler.every(0.1, () => calls.push(['every', scheduler.now]));
    scheduler.after(0.3, () => calls.push(['after', scheduler.now]));
    scheduler.update(0.3);
    expect(calls.slice(2)).toEqual([
      ['every', 0.3],
      ['after', 0.3],
    ]);
  });

  test('on a clock of billions, a timer is called in the update that reaches it', () => {
    const scheduler = create();
    const callback = vi.fn();
    scheduler.update(1.7e9);
    for (let count = 1; count <= 1000; count++) {
      scheduler.after(0.1, callback);
      scheduler.update(0.1);
      expect(callback).toHaveBeenCalledTimes(count);
    }
  });

  test('a handle tells its progress, and keeps it through a pause', () => {
    const scheduler = create();
    const timer = scheduler.after(4, nothing);
    const state = () => [timer.isActive, timer.isPaused, timer.remaining, timer.progress];
    scheduler.update(1);
    timer.pause();
    scheduler.update(10);
    expect([...state(), scheduler.nextDueIn()]).toEqual([true, true, 3, 0.25, Infinity]);
    timer.restart(8);
    expect(state()).toEqual([true, true, 8, 0]);
    timer.resume();
    expect(scheduler.nextDueIn()).toBe(8);
    scheduler.update(8);
    expect(state()).toEqual([false, false, 0, 1]);
  });

  test.each([
    ['ran', (scheduler) => scheduler.update(1)],
    ['was cancelled', (_, timer) => timer.cancel()],
    ['was cleared', (scheduler) => scheduler.unscheduleAll()],
  ])('the handle of a timer that %s never reaches another', (_, end) => {
    const scheduler = create();
    const callback = vi.fn();
    const old = scheduler.after(1, nothing);
    end(scheduler, old);
    scheduler.schedule(nothing, {}, 9);
    for (let count = 0; count < 3; count++) scheduler.after(2, callback);
    old.restart(5);
    old.pause();
    old.cancel();
    scheduler.update(2);
    expect([old.isActive, old.remaining, callback.mock.calls.length]).toEqual([false, 0, 3]);
  });

  test('a handle does nothing once its scheduler is disposed', () => {
    const scheduler = create();
    const timer = scheduler.every(1, nothing);
    scheduler.dispose();
    for (const method of ['pause', 'resume', 'restart', 'cancel']) timer[method]();
    expect([timer.isActive, timer.remaining, timer.progress]).toEqual([false, 0, 1]);
    expect(() => scheduler.after(1, nothing)).toThrow(/disposed/);
  });

  test.each([
    ['ran', (scheduler) => scheduler.update(1)],
    ['was cancelled', (_, timer) => timer.cancel()],
    ['was cleared', (scheduler) => scheduler.unscheduleAll()],
  ])('a timer that %s holds nothing, though its handle is kept', async (_, end) => {
    const scheduler = create();
    let timer;
    const collected = await isCollected(() => {
      const held = [() => {}, {}];
      timer = scheduler.after(1, ...held);
      end(scheduler, timer);
      return held;
    });
    expect([collected, timer.isActive]).toEqual([true, false]);
  });

  test('pauseAllTargets holds the handles that exist, by a flag apart from their own', () => {
    const scheduler = create();
    const calls = [];
    const add = (name) => scheduler.every(1, () => calls.push(name));
    const own = add('own');
    add('held');
    const paused = scheduler.pauseAllTargets();
    own.pause();
    add('later');
    scheduler.update(1);
    scheduler.resumeTargets(paused);
    scheduler.update(1);
    expect([paused.length, calls]).toEqual([1, ['later', 'held', 'later']]);
  });

  test('a delay of Infinity is never due', () => {
    const scheduler = create();
    const timers = [scheduler.after(Infinity, nothing), scheduler.at(Infinity, nothing)];
    scheduler.update(1e300);
    expect(timers.map(({ remaining, progress }) => [remaining, progress])).toEqual([
      [Infinity, 0],
      [Infinity, 0],
    ]);
    expect([scheduler.size, scheduler.nextDueIn()]).toEqual([2, Infinity]);
  });

  test.each([
    [(s) => s.after(-1, nothing), RangeError, /delay.*-1/],
    [(s) => s.after(NaN, nothing), TypeError, /delay.*NaN/],
    [(s) => s.after(undefined, nothing), TypeError, /delay.*undefined/],
    [(s) => s.after(1, 'tick'), TypeError, /callback.*"tick"/],
    [(s) => s.after(1, nothing, 0, 'high'), TypeError, /priority.*"high"/],
    [(s) => s.at(0.5, nothing), RangeError, /time.*now \(1\).*0.5/],
    [(s) => s.every(0, nothing), RangeError, /interval.*above 0/],
    [(_, timer) => timer.restart(0), RangeError, /interval.*above 0/],
    [(_, timer) => timer.restart(-1), RangeError, /seconds.*-1/],
  ])('bad input names its cause and changes nothing: %s', (act, kind, message) => {
    const scheduler = create();
    const timer = scheduler.every(3, nothing);
    scheduler.update(1);
    expect(() => act(scheduler, timer)).toThrow(kind);
    expect(() => act(scheduler, timer)).toThrow(message);
    expect([scheduler.size, timer.remaining]).toEqual([1, 2]);
  });

  test('`at` accepts a nanosecond of the past', () => {
    const scheduler = create();
    const callback = vi.fn();
    scheduler.update(1);
    scheduler.at(1 - 0.9e-9, callback);
    scheduler.update(0);
    expect([callback.mock.calls.length, scheduler.now]).toEqual([1, 1]);
  });

  test.each([
    [
      'a chain of zero delays',
      (s) =>
        s.after(1, function link() {
          s.after(0, link);
        }),
      /zero-delay/,
    ],
    [
      'a chain of `at(now)`',
      (s) =>
        s.after(1, function link() {
          s.at(s.now, link);
        }),
      /zero-delay/,
    ],
    ['an interval that cannot move the clock', (s) => s.every(1e-300, nothing), /too small/],
  ])('%s is cut, and the frame finishes', (_, start, message) => {
    const scheduler = create();
    const bystander = vi.fn();
    scheduler.every(1, bystander);
    start(scheduler);
    expect(() => scheduler.update(3)).toThrow(message);
    expect([bystander.mock.calls.length, scheduler.size]).toEqual([3, 1]);
  });
});

describe('with Cocos timing', () => {
  test('handles come first in a frame, and `now` does not step back', () => {
    const scheduler = new Scheduler();
    const calls = [];
    const note = (name) => () => calls.push(`${name} ${scheduler.now}`);
    scheduler.schedule(note('timer'), {});
    scheduler.update(0);
    scheduler.scheduleUpdate({ update: note('update') }, Scheduler.PRIORITY_SYSTEM);
    scheduler.after(0.25, note('handle'));
    scheduler.update(1);
    expect(calls).toEqual(['handle 0.25', 'update 1', 'timer 1']);
  });

  test('a negative dt gives them no time, and still moves `now`', () => {
    const scheduler = new Scheduler();
    const seen = [];
    const timer = scheduler.after(2, () => seen.push(scheduler.now));
    scheduler.update(1);
    scheduler.update(-5);
    expect([timer.remaining, scheduler.now]).toEqual([1, -4]);
    scheduler.at(-3.5, () => seen.push(scheduler.now));
    scheduler.update(2);
    expect(seen).toEqual([-3.5, -3]);
  });
});

// The rule for instants, on times that do round: the earliest, with all that are within rounding.
test('thousands of handles with near and wild times are called as a plain sort would have them', () => {
  const run = (seed, makeDelay, add, advance) => {
    let state = seed;
    const random = () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return state / 2 ** 32;
    };
    const log = [];
    const cancels = [];
    const spawn = () => {
      const name = cancels.length;
      if (name > 3000) return;
      const priority = random() < 0.2 ? Math.floor(random() * 3) - 1 : 0;
      cancels.push(
        add(makeDelay(random), priority, (now) => {
          log.push(`${name} ${now}`);
          for (let count = random() * 2.4; count > 0.5; count--) spawn();
          if (random() < 0.3) cancels.at(-1 - Math.floor(random() * 200))?.();
        }),
      );
    };
    while (cancels.length < 600) spawn();
    advance();
    return log;
  };
  const plainly = (seed, makeDelay) => {
    const pending = new Set();
    let now = 0;
    const add = (delay, priority, call) => {
      const timer = { due: now + delay, priority, call };
      pending.add(timer);
      return () => pending.delete(timer);
    };
    const reach = (time) => time + time * 3.5 * Number.EPSILON;
    return run(seed, makeDelay, add, () => {
      while (pending.size) {
        let earliest = Infinity;
        for (const { due } of pending) earliest = Math.min(earliest, due);
        if (earliest > reach(now)) now = earliest;
        let next;
        for (const timer of pending) {
          if (timer.due <= reach(now) && !(next?.priority <= timer.priority)) next = timer;
        }
        pending.delete(next);
        next.call(now);
      }
    });
  };
  const delays = fc.constantFrom(
    (random) => Math.floor(random() * 12) * 0.1,
    (random) => Math.floor(random() * 400) / 60,
    (random) => -Math.log(1 - random()),
    (random) => 2 ** (random() * 30 - 25),
    (random) => (random() < 0.5 ? 0 : 1 + Math.floor(random() * 40) * Number.EPSILON),
  );
  const property = fc.property(
    fc.nat(),
    delays,
    fc.constantFrom(0.01, 0.37, 100),
    (seed, makeDelay, dt) => {
      const scheduler = new Scheduler({ timing: 'exact' });
      const add = (delay, priority, call) => {
        const timer = scheduler.after(delay, () => call(scheduler.now), undefined, priority);
        return () => timer.cancel();
      };
      const advance = () => {
        while (scheduler.size)
          scheduler.update(Math.max(dt, scheduler.nextDueIn() / 2) * Math.SQRT2);
      };
      expectSameLog(
        withInvariants(() => run(seed, makeDelay, add, advance)),
        plainly(seed, makeDelay),
      );
    },
  );
  fc.assert(property, {
    numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 4),
    endOnFailure: true,
  });
});
