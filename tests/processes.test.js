import { describe, expect, test, vi } from 'vitest';
import { Director, Interrupt, SceneNode, Scheduler, Waitable } from '../src/index.ts';
import { frames, isCollected } from './support/helpers.js';

/** Calls a generator function at once. */
const go = (clock, body) => clock.spawn(body());

describe.each(['cocos', 'exact'])('with %s timing, a process', (timing) => {
  function logging(options) {
    const scheduler = new Scheduler({ timing, ...options });
    const log = [];
    const note = (name) => log.push(`${name}@${scheduler.now}`);
    function* guarded(name, wait) {
      try {
        yield wait;
        note(`${name} woke`);
      } finally {
        note(`${name} ended`);
      }
    }
    return { scheduler, log, note, guarded };
  }

  test('runs at once, waits for time and for others, and has a result', () => {
    const { scheduler, log, note } = logging();
    function* child() {
      note('child');
      yield 2;
      return 'done';
    }
    const parent = go(scheduler, function* () {
      const first = scheduler.spawn(child());
      note(yield* first);
      note(yield* child());
      return yield first;
    });
    expect([[...log], parent.isActive]).toEqual([['child@0'], true]);
    scheduler.update(10);
    expect(log).toEqual(['child@0', 'done@2', 'child@2', 'done@4']);
    expect([parent.isActive, parent.result, scheduler.size]).toEqual([false, 'done', 0]);
  });

  test('takes a frame for each bare yield, wherever it began', () => {
    const { scheduler, log, note } = logging();
    function* job(name) {
      yield;
      note(name);
      yield null;
      note(name);
    }
    scheduler.spawn(job('outside'));
    scheduler.after(0.5, () => scheduler.spawn(job('timer')));
    const target = {
      update: () => [scheduler.spawn(job('update')), scheduler.unscheduleUpdate(target)],
    };
    scheduler.scheduleUpdate(target);
    frames(scheduler, 4);
    expect(log.sort().join(' ')).toBe('outside@1 outside@2 timer@2 timer@3 update@2 update@3');
  });

  test.each([0, 1])('gets an error for a bare yield in a run, after %d s', (first) => {
    const { scheduler } = logging();
    go(scheduler, function* () {
      if (first) yield first;
      yield;
    });
    expect(() => scheduler.run(5)).toThrow(/bare yield/);
    expect([scheduler.now, scheduler.size]).toEqual([first, 0]);
  });

  test.each([
    [-1, /at least 0, got -1/],
    [NaN, /got NaN/],
    ['1', /seconds, a process or a Waitable, got "1"/],
    [{}, /got an object/],
    [Promise.resolve(), /not a promise/],
    [[][Symbol.iterator](), /use yield\* or spawn/],
  ])('has yielding %s thrown at that yield', (bad, message) => {
    const { scheduler } = logging();
    const process = go(scheduler, function* () {
      try {
        yield bad;
      } catch (error) {
        yield 1;
        return error.message;
      }
    });
    scheduler.run();
    expect(process.result).toMatch(message);
  });

  test('is known by its generator, in a listing and in an error', () => {
    const onError = vi.fn();
    const { scheduler } = logging({ onError });
    function* customer() {
      yield 1;
      yield -1;
    }
    const generator = customer();
    scheduler.spawn(generator);
    expect(scheduler.getTimers()[0].target).toBe(generator);
    scheduler.update(1);
    expect(onError.mock.calls[0][1].target).toBeInstanceOf(customer);
  });

  test('must be a generator, and cannot wait for itself', () => {
    const { scheduler } = logging();
    expect(() => scheduler.spawn(function* () {})).toThrow(/call the function/);
    expect(() => scheduler.spawn((async function* () {})())).toThrow(/not async/);
    expect(() => scheduler.spawn()).toThrow(/generator.*undefined/);
    const once = (function* () {})();
    expect(() => [once, once].map((each) => scheduler.spawn(each))).toThrow(/spawned already/);
    const process = go(scheduler, function* () {
      yield 1;
      yield process;
    });
    expect(() => scheduler.run()).toThrow(/wait for itself/);
  });

  test('gets each interrupt at a yield, once the interrupter has yielded', () => {
    const { scheduler, log, note } = logging();
    const victim = go(scheduler, function* () {
      for (const wait of [10, 10, undefined, 1]) {
        try {
          yield wait;
          note('woke');
        } catch (error) {
          note(error instanceof Interrupt && error.cause);
        }
      }
    });
    go(scheduler, function* () {
      yield 2;
      for (const cause of 'abc') victim.interrupt(cause);
      note('sent');
    });
    scheduler.run();
    victim.interrupt('too late');
    expect([log, scheduler.size]).toEqual([['sent@2', 'a@2', 'b@2', 'c@2', 'woke@3'], 0]);
  });

  test('can be interrupted while it waits for a frame', () => {
    const { scheduler, log, guarded } = logging();
    const process = scheduler.spawn(guarded('job'));
    scheduler.after(0.5, () => process.interrupt());
    expect(() => scheduler.update(1)).toThrow(Interrupt);
    expect(log).toEqual(['job ended@0.5']);
  });

  test('runs its finally blocks when cancelled, and its waiters go on', () => {
    const { scheduler, log, guarded } = logging();
    const inner = go(scheduler, function* () {
      try {
        yield* guarded('inner', 5);
      } finally {
        try {
          yield 1;
        } catch (error) {
          expect(error.message).toMatch(/cannot yield in a finally/);
          yield 1;
          log.push('it is not asked twice');
        }
      }
    });
    scheduler.spawn(guarded('outer', inner));
    inner.cancel();
    expect([[...log], inner.isActive]).toEqual([['inner ended@0'], false]);
    scheduler.run();
    expect([log.slice(1), scheduler.now]).toEqual([['outer woke@0', 'outer ended@0'], 0]);
  });

  test.each([
    ['cancel', ({ process }) => process.cancel()],
    ['its scope', ({ scope }) => scope.clear()],
    ['its target', ({ scheduler, target }) => scheduler.unscheduleAllForTarget(target)],
    ['unscheduleAll', ({ scheduler }) => scheduler.unscheduleAll()],
    ['dispose', ({ scheduler }) => scheduler.dispose()],
  ])('is ended by %s, while it waits for anything or runs', (_, end) => {
    for (const doing of ['time', 'frame', 'process', 'running']) {
      const { scheduler, log, guarded } = logging();
      const target = {};
      const scope = scheduler.scope(target).scope();
      const waits = { time: 5, process: new Scheduler().spawn(guarded('other', 1)) };
      const process = go(scope, function* () {
        if (doing === 'running') {
          yield 1;
          end({ scheduler, scope, target, process });
        }
        yield* guarded('it', waits[doing]);
      });
      if (doing === 'running') scheduler.update(1);
      else end({ scheduler, scope, target, process });
      expect([log.map((line) => line.split('@')[0]), process.isActive, scheduler.size]).toEqual([
        ['it ended'],
        false,
        0,
      ]);
    }
  });

  test('may schedule from a finally block while everything is cleared', () => {
    const { scheduler, log, note } = logging();
    const target = { update: () => note('update') };
    scheduler.scheduleUpdate(target);
    go(scheduler.scope(target), function* () {
      try {
        yield 5;
      } finally {
        scheduler.scheduleUpdate(target);
        scheduler.after(1, note, 'timer');
      }
    });
    scheduler.unscheduleAll();
    scheduler.update(1);
    expect(log).toHaveLength(2);
  });

  test("follows its scope's scale and pause, even when it is woken", () => {
    const { scheduler, log, guarded } = logging();
    const scope = scheduler.scope();
    scope.setTimeScale(0.5);
    scope.spawn(guarded('slow', 1));
    scope.spawn(guarded('held', scheduler.spawn(guarded('free', 3))));
    scheduler.after(2.5, () => scope.pause());
    scheduler.after(7, () => scope.resume());
    scheduler.run();
    expect(log.filter((line) => line.includes('woke'))).toEqual([
      'slow woke@2',
      'free woke@3',
      'held woke@7',
    ]);
  });

  describe('that throws', () => {
    function* failing(delay) {
      if (delay) yield delay;
      throw new Error('boom');
    }

    test.each([0, 1])(
      'after %d s tells the process that waits for it, and nobody else',
      (delay) => {
        const { scheduler } = logging();
        const parent = go(scheduler, function* () {
          try {
            yield scheduler.spawn(failing(delay));
          } catch (error) {
            return error.message;
          }
        });
        scheduler.run();
        expect(parent.result).toBe('boom');
      },
    );

    test('is reported once if nobody waits, or if the waiter never hears', () => {
      const onError = vi.fn();
      const { scheduler, guarded } = logging({ onError });
      scheduler.spawn(failing(0));
      scheduler.spawn(failing(1));
      go(scheduler, function* () {
        yield 1;
        scheduler.spawn(failing(0));
      });
      const waiter = scheduler.spawn(guarded('waiter', scheduler.spawn(failing(2))));
      scheduler.after(2, () => waiter.cancel());
      scheduler.run();
      expect(onError.mock.calls.map(([{ message }]) => message)).toEqual(Array(4).fill('boom'));
    });

    test('on a scheduler that another process drives is thrown there', () => {
      const { scheduler } = logging();
      const outer = go(scheduler, function* () {
        yield 1;
        expect(() => new Scheduler().spawn(failing(0))).toThrow('boom');
        return 'checked';
      });
      scheduler.run();
      expect(outer.result).toBe('checked');
    });

    test('outside a frame throws from the call that ran it, and the others still end', () => {
      const { scheduler, log, guarded } = logging();
      expect(() => scheduler.spawn(failing(0))).toThrow('boom');
      scheduler.spawn(guarded('a', 1));
      go(scheduler, function* () {
        try {
          yield 1;
        } finally {
          expect.fail('in finally');
        }
      });
      scheduler.spawn(guarded('b', 1));
      expect(() => scheduler.unscheduleAll()).toThrow('in finally');
      expect(log).toEqual(['a ended@0', 'b ended@0']);
    });
  });

  test('waits for a Waitable of your own, and undoes what it does not get', () => {
    const { scheduler, log, guarded } = logging();
    class Door extends Waitable {
      subscribe(waiter) {
        this.waiter = waiter;
        return () => log.push('undone');
      }
    }
    const [opened, abandoned] = [new Door(), new Door()];
    const process = go(scheduler, function* () {
      return yield* opened;
    });
    scheduler.spawn(guarded('b', abandoned)).cancel();
    for (const { waiter } of [opened, opened, abandoned]) waiter.resolve(log.push('resolve'));
    scheduler.run();
    expect([process.result, log.slice(0, 2)]).toEqual([3, ['undone', 'b ended@0']]);
  });

  test('may wait at the end of a chain of any length', () => {
    const { scheduler } = logging();
    function* relay(earlier) {
      return 1 + ((yield earlier) ?? 0);
    }
    let last = 1;
    for (let count = 0; count < 20_000; count++) last = scheduler.spawn(relay(last));
    scheduler.run();
    expect(last.result).toBe(20_000);
  });

  test('holds nothing once it has ended', async () => {
    const { scheduler } = logging();
    let kept;
    const use = () => {
      const payload = {};
      kept = scheduler.spawn(
        (function* (held) {
          yield 1;
          yield held;
        })(payload),
      );
      kept.cancel();
      return [payload];
    };
    expect([await isCollected(use), kept.isActive]).toEqual([true, false]);
  });
});

test('a loop of zero waits is a runaway, which ends its process', () => {
  const scheduler = new Scheduler();
  const process = go(scheduler, function* () {
    for (;;) yield 0;
  });
  expect(() => scheduler.run()).toThrow(/runaway/);
  expect(process.isActive).toBe(false);
});

test("a node's process goes where the node goes, and ends with it", () => {
  const director = new Director({ onError: (error) => expect.fail(error) });
  const scene = new SceneNode();
  const node = new SceneNode();
  const log = [];
  const process = go(node.scope, function* () {
    try {
      for (;;) log.push(yield 2);
    } finally {
      node.schedule(() => log.push('after cleanup'));
    }
  });
  director.runScene(scene);
  director.tick(0);
  scene.addChild(node);
  director.tick(1);
  scene.removeChild(node, false);
  director.tick(5);
  scene.addChild(node);
  director.tick(1);
  scene.removeChild(node);
  for (let frame = 0; frame < 3; frame++) director.tick(5);
  expect([log, process.isActive, director.getScheduler().size]).toEqual([[undefined], false, 0]);
});

test('unscheduleAll ends processes in the order in which they began to wait', () => {
  const scheduler = new Scheduler({ timing: 'exact' });
  const log = [];
  const placeholders = [1, 2, 3].map(() => scheduler.after(1, () => {}));
  scheduler.after(1, () => {});
  for (const timer of placeholders) timer.cancel();
  for (const name of 'ABC') {
    go(scheduler, function* () {
      try {
        yield 9;
      } finally {
        log.push(name);
      }
    });
  }
  scheduler.unscheduleAll();
  expect(log).toEqual(['A', 'B', 'C']);
});

test('a clean-up that is no function is reported, and strands nobody', () => {
  class Careless extends Waitable {
    subscribe(waiter) {
      waiter.onEnd(undefined);
      waiter.resolve();
      return () => {};
    }
  }
  const onError = vi.fn();
  const scheduler = new Scheduler({ onError });
  const first = go(scheduler, function* () {
    yield new Careless();
    yield 1;
  });
  const second = go(scheduler, function* () {
    yield 0.5;
    yield first;
  });
  scheduler.update(2);
  expect([second.isActive, onError.mock.calls.map(([error]) => error.name)]).toEqual([
    false,
    ['TypeError'],
  ]);
});
