import { describe, expect, inject, test, vi } from 'vitest';
import { Scheduler, useBackend } from '../src/index.ts';
import { expectSameLog, FOREVER, frames } from './support/helpers.js';
import { CocosModel } from './support/model.js';

const thrower = (error) => () => {
  throw error;
};

describe('a target', () => {
  const callback = () => {};
  const isSame = (one, other) => {
    const scheduler = new Scheduler();
    scheduler.schedule(callback, one);
    return scheduler.isScheduled(callback, other);
  };

  test('is known by its uuid, else its _id, else as itself', () => {
    const long = '0b9c1f6e-5a4d-4c1b-9f3e-7d2a8c6b5e41';
    expect(isSame({ uuid: 'a', _id: 1 }, { uuid: 'a', _id: 2 })).toBe(true);
    expect(isSame({ uuid: long }, { uuid: long })).toBe(true);
    expect(isSame({ _id: 3 }, { _id: 3 })).toBe(true);
    expect(isSame({ _id: '' }, { _id: '' })).toBe(false);
    expect(isSame({ id: 3 }, { id: 3 })).toBe(false);
  });

  test('is told from another whose key has the same hash', () => {
    const scheduler = new Scheduler();
    const targets = ['a1.hp', 'a2.hp', 'a3.hp', 'a4.hp'].map((uuid) => ({ uuid }));
    for (const [index, target] of targets.entries())
      scheduler.schedule(callback, target, index + 1);
    scheduler.unschedule(callback, targets[0]);
    expect(targets.map((target) => scheduler.getRemaining(callback, target))).toEqual([
      undefined,
      2,
      3,
      4,
    ]);
  });

  test('may be frozen, and each timer keeps its own `this`', () => {
    const scheduler = new Scheduler();
    const targets = [Object.freeze({ uuid: 'a' }), Object.freeze({ uuid: 'a' })];
    const callbacks = [vi.fn(), vi.fn()];
    for (const index of [0, 1]) scheduler.schedule(callbacks[index], targets[index]);
    frames(scheduler, 2);
    for (const index of [0, 1]) expect(callbacks[index].mock.contexts[0]).toBe(targets[index]);
  });

  test('that changes its id still runs and still ends', () => {
    const scheduler = new Scheduler();
    const [counted, target] = [vi.fn(), { uuid: 'old' }];
    scheduler.schedule(counted, target, 1, 1);
    target.uuid = 'new';
    frames(scheduler, 5);
    expect([counted.mock.calls.length, scheduler.size]).toEqual([2, 0]);
  });

  test('gets an id from enableForTarget only if it has none, and keeps its timers', () => {
    const scheduler = new Scheduler();
    const [plain, named, frozen] = [{}, { _id: 'x' }, Object.freeze({})];
    scheduler.schedule(callback, plain);
    for (const target of [plain, named, frozen]) scheduler.enableForTarget(target);
    expect([typeof plain.uuid, named]).toEqual(['string', { _id: 'x' }]);
    scheduler.unschedule(callback, plain);
    expect(scheduler.size).toBe(0);
  });
});

describe('errors in callbacks', () => {
  test('one is thrown as it is, after the frame', () => {
    const scheduler = new Scheduler();
    const [error, later] = [new Error('first'), vi.fn()];
    scheduler.scheduleUpdate({ update: thrower(error) });
    scheduler.scheduleUpdate({ update: later });
    expect(() => scheduler.update(1)).toThrow(error);
    expect(later).toHaveBeenCalledOnce();
  });

  test('several are thrown as one that holds them all', () => {
    const scheduler = new Scheduler();
    scheduler.schedule(thrower('a'), {});
    scheduler.schedule(thrower(undefined), {});
    scheduler.update(1);
    for (let frame = 0; frame < 3; frame++) {
      expect(() => scheduler.update(1)).toThrow(
        expect.objectContaining({ errors: ['a', undefined] }),
      );
    }
  });

  test('onError takes them instead, and what it throws comes out of update', () => {
    const onError = vi.fn().mockImplementationOnce(thrower(new Error('from onError')));
    const scheduler = new Scheduler({ onError });
    scheduler.scheduleUpdate({ update: thrower('a') });
    expect(() => scheduler.update(1)).toThrow('from onError');
    scheduler.update(1);
    expect(onError.mock.calls.map(([error]) => error)).toEqual(['a', 'a']);
  });

  test.each(['cocos', 'exact'])('with %s timing, onError is told what threw', (timing) => {
    const sources = [];
    const scheduler = new Scheduler({ timing, onError: (_, source) => sources.push(source) });
    const [update, timer, handle, handler] = [0, 1, 2, 3].map(thrower);
    const target = { update };
    const batch = scheduler.createBatch(handler);
    batch.schedule(1, 1);
    scheduler.schedule(timer, target, 1);
    scheduler.update(0);
    scheduler.scheduleUpdate(target);
    scheduler.after(1, handle, target);
    scheduler.update(1);
    expect(new Set(sources)).toEqual(
      new Set([
        { callback: update, target },
        { callback: timer, target },
        { callback: handle, target: undefined },
        { callback: handler, target: batch },
      ]),
    );
  });

  test('of very many, the first hundred are kept, and all are counted', () => {
    const scheduler = new Scheduler();
    for (let count = 0; count < 5000; count++) scheduler.after(1, thrower(count));
    expect(() => scheduler.update(1)).toThrow(
      expect.objectContaining({
        message: expect.stringMatching(/5000 callbacks/),
        errors: [...new Array(100).keys()],
      }),
    );
  });

  test('update inside its own frame is one', () => {
    const scheduler = new Scheduler();
    scheduler.scheduleUpdate({ update: () => scheduler.update(1) });
    expect(() => scheduler.update(1)).toThrow(/inside its own frame/);
    expect(scheduler.now).toBe(1);
  });
});

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  test('getTimers and setElapsed carry timers to another scheduler', () => {
    const [from, to] = [new Scheduler({ timing }), new Scheduler({ timing })];
    const [target, first, second] = [{}, vi.fn(), vi.fn()];
    from.schedule(first, target, 2, 3);
    from.schedule(second, target, 1, FOREVER, 10);
    from.update(0);
    frames(from, 3);
    expect(from.getTimers(target)).toEqual([
      { callback: first, interval: 2, repeat: 2, delay: 0, elapsed: 1 },
      { callback: second, interval: 1, repeat: FOREVER, delay: 10, elapsed: 3 },
    ]);
    for (const { callback, interval, repeat, delay, elapsed } of from.getTimers(target)) {
      to.schedule(callback, target, interval, repeat, delay);
      to.setElapsed(callback, target, elapsed);
    }
    frames(to, 7);
    expect([first.mock.calls.length, second.mock.calls]).toEqual([4, [[10]]]);
  });

  test('getTimers lists every timer, in numbers that JSON keeps', () => {
    const scheduler = new Scheduler({ timing });
    const [callback, target, most] = [() => {}, {}, Number.MAX_VALUE];
    scheduler.every(4, callback);
    scheduler.schedule(callback, target, Infinity);
    scheduler.after(2, callback);
    scheduler.update(0);
    scheduler.update(1);
    expect(scheduler.getTimers()).toEqual([
      { callback, target, interval: most, repeat: most, delay: 0, elapsed: 1 },
      { callback, target: undefined, interval: 4, repeat: most, delay: 0, elapsed: 1 },
      { callback, target: undefined, interval: 0, repeat: 0, delay: 2, elapsed: 1 },
    ]);
    expect(() => scheduler.getTimers(undefined)).toThrow(/target.*undefined/);
  });

  test.each([
    ['as it is', (paused) => paused],
    ['reordered', (paused) => [...paused].reverse()],
  ])("pauseAllTargets's list, %s, resumes targets whose id has changed", (_, change) => {
    const scheduler = new Scheduler({ timing });
    const callback = vi.fn();
    const targets = ['a', 'b', 'c', 'd'].map((uuid) => ({ uuid, update: callback }));
    for (const target of targets.slice(1)) scheduler.schedule(callback, target, 1);
    scheduler.scheduleUpdate(targets[0]);
    scheduler.update(0);
    targets[0].uuid = 'x';
    const paused = scheduler.pauseAllTargets();
    [targets[1].uuid, targets[2].uuid] = ['c', 'y'];
    scheduler.resumeTargets(change(paused));
    callback.mockClear();
    scheduler.update(1);
    expect(callback).toHaveBeenCalledTimes(4);
  });

  test('a large scheduler still finds every kind of key, as targets come and go', () => {
    const scheduler = new Scheduler({ timing });
    const callback = () => {};
    const keys = [(n) => `Node.${n}`, (n) => n, (n) => `${n}.same`, (n) => n + 0.5, (n) => `${n}`];
    const target = (n) => ({ uuid: keys[n % keys.length](n) });
    for (let n = 1; n <= 200_000; n++) {
      scheduler.schedule(callback, target(n), n);
      if (n % 3 === 0) scheduler.unschedule(callback, target(n / 3));
    }
    let wrong = 0;
    for (let n = 1; n <= 200_000; n++) {
      wrong += scheduler.getRemaining(callback, target(n)) !== (n > 66_666 ? n : undefined);
    }
    expect([wrong, scheduler.size]).toEqual([0, 133_334]);
  });

  test('dispose inside a callback ends the frame quietly', () => {
    const scheduler = new Scheduler({ timing });
    const later = vi.fn();
    scheduler.schedule(() => scheduler.dispose(), {}, 1);
    scheduler.schedule(later, {}, 1);
    frames(scheduler, 4);
    scheduler.dispose();
    expect([later.mock.calls, scheduler.size, scheduler.isScheduled(later, {})]).toEqual([
      [],
      0,
      false,
    ]);
    expect(() => scheduler.schedule(later, {})).toThrow(/disposed/);
  });

  test('sleeping for nextDueIn never misses a call', () => {
    const scheduler = new Scheduler({ timing });
    expect(scheduler.nextDueIn()).toBe(Infinity);
    scheduler.schedule(() => {}, {}, 10);
    frames(scheduler, 2, 0);
    expect(scheduler.nextDueIn()).toBeLessThanOrEqual(10);
    expect(scheduler.nextDueIn()).toBeGreaterThan(9.99);
  });
});

test('the last setElapsed in a frame is the one that a due timer is given', () => {
  const scheduler = new Scheduler();
  const [a, b] = [vi.fn(), vi.fn()];
  const set = (callback, elapsed) => scheduler.setElapsed(callback, callback, elapsed);
  scheduler.schedule(() => [set(b, 10), set(a, 20), set(b, 30)], {}, 0, 0);
  for (const callback of [a, b]) scheduler.schedule(callback, callback, 2);
  frames(scheduler, 2);
  expect([a.mock.calls, b.mock.calls]).toEqual([[[21]], [[31]]]);
});

test('a timer that keeps making a new one due in the same frame is cut, and is not lost', () => {
  const scheduler = new Scheduler();
  const shoot = (elapsed) => {
    scheduler.schedule(shoot, scheduler, 0.1, 0);
    scheduler.setElapsed(shoot, scheduler, elapsed - 0.1);
  };
  shoot(0.1);
  expect(() => scheduler.update(0.2)).toThrow(/runaway/);
  expect(scheduler.size).toBe(1);
});

test('a frame of no time under a negative scale gives a timer 0, not -0', () => {
  const scheduler = new Scheduler();
  const callback = vi.fn();
  scheduler.schedule(callback, {});
  scheduler.setTimeScale(-1);
  frames(scheduler, 4, 0);
  expect(callback.mock.calls).toEqual([[0], [0], [0]]);
});

test('a 0.1 s timer at 60 fps makes 514 calls in a minute, as in Cocos', () => {
  const scheduler = new Scheduler();
  const callback = vi.fn();
  scheduler.schedule(callback, {}, 0.1);
  frames(scheduler, 3600, 1 / 60);
  expect(callback).toHaveBeenCalledTimes(514);
});

test('a very long run stays equal to the model', () => {
  const logs = [new Scheduler(), new CocosModel()].map((scheduler) => {
    const log = [];
    for (const interval of [0.5, 7, 100, 1234.5, 4000]) {
      scheduler.schedule(
        (dt) => log.push(`${scheduler.now} ${dt}`),
        {},
        interval,
        FOREVER,
        0,
        false,
      );
    }
    // Long enough for the wakes to grow coarse and be counted from zero again.
    for (let frame = 0; frame < 700_000; frame++) scheduler.update(frame === 1000 ? 1e9 : 1 / 60);
    return log;
  });
  expectSameLog(...logs);
});

test('a scheduler says which build it runs on, and a bad choice changes nothing', () => {
  expect(() => useBackend('fast')).toThrow(/backend.*"fast"/);
  expect(() => useBackend({ exports: {} })).toThrow(/this release/);
  expect(new Scheduler().backend).toBe(inject('build').replace('debug', 'simd'));
});

test('a long run of last calls stays right when callbacks cancel, throw and grow the memory', () => {
  const errors = [];
  const scheduler = new Scheduler({ onError: (error) => errors.push(error) });
  const targets = Array.from({ length: 20_000 }, (_, index) => ({ uuid: `t${index}`, index }));
  const isCancelled = (index) => index % 64 === 0 && index > 10_000;
  const called = [];
  let event;
  function call() {
    called.push(this.index);
    if (isCancelled(this.index + 1)) scheduler.unscheduleAllForTarget(targets[this.index + 1]);
    if (this.index === event.at) event.happen();
  }
  const grow = () =>
    new Scheduler()
      .createBatch(() => {})
      .scheduleMany(
        new Uint32Array(1e6).map((_, id) => id),
        1,
      );
  for (event of [
    { at: -1 },
    { at: 127, happen: grow },
    { at: 100, happen: () => JSON.parse('') },
  ]) {
    called.length = 0;
    for (const target of targets) scheduler.schedule(call, target, 5, 0, 0);
    for (let frame = 0; frame < 400; frame++) scheduler.update(1 / 60);
    expect(called).toEqual([...targets.keys()].filter((index) => !isCancelled(index)));
  }
  expect([errors.length, scheduler.size]).toEqual([1, 0]);
});
