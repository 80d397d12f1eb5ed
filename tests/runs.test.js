import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { expectSameLog, frames } from './support/helpers.js';

afterEach(() => vi.unstubAllGlobals());

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  function logging(options) {
    const scheduler = new Scheduler({ timing, ...options });
    const log = [];
    return { scheduler, log, note: (name) => log.push(`${name}@${scheduler.now}`) };
  }

  test('a run includes its end, and leaves now there', () => {
    const { scheduler, log, note } = logging({ startTime: 100 });
    scheduler.every(2, note, 'tick');
    scheduler.run(104);
    scheduler.run(105);
    expect([log, scheduler.now]).toEqual([['tick@102', 'tick@104'], 105]);
    scheduler.update(1);
    expect(log.at(-1)).toBe('tick@106');
  });

  test('a run with no end stops at its last call', () => {
    const { scheduler, log, note } = logging({ startTime: -8 });
    scheduler.after(3, () => scheduler.after(2, note, 'last'));
    scheduler.after(Infinity, note, 'never');
    scheduler.after(1, note, 'paused').pause();
    scheduler.run();
    expect([log, scheduler.now, scheduler.size]).toEqual([['last@-3'], -3, 2]);
  });

  test('a run is no frame, and the time scale does not count', () => {
    const { scheduler, log, note } = logging();
    const target = { update: () => note('update') };
    scheduler.scheduleUpdate(target);
    scheduler.schedule(() => note('each frame'), target, 0);
    scheduler.schedule(() => note('scheduled'), target, 2, 0);
    scheduler.setTimeScale(0);
    scheduler.after(1, () => [scheduler.pauseTarget(target), scheduler.resumeTarget(target)]);
    scheduler.after(3, note, 'handle');
    scheduler.run();
    expect(log).toEqual(timing === 'exact' ? ['scheduled@2', 'handle@3'] : ['handle@3']);
  });

  test('step makes one call, even among ties', () => {
    const { scheduler, log, note } = logging();
    for (const name of 'ab') scheduler.after(1, note, name);
    expect([scheduler.step(), [...log]]).toEqual([true, ['a@1']]);
    expect([scheduler.step(), scheduler.step(), scheduler.now]).toEqual([true, false, 1]);
  });

  test.each([
    ['stop', (scheduler) => scheduler.stop(), (run) => run()],
    ['an error', () => expect.fail('boom'), (run) => expect(run).toThrow('boom')],
  ])('%s ends a run at its call, with nothing lost', (_, end, expectEnd) => {
    const { scheduler, log, note } = logging();
    scheduler.after(1, note, 'a');
    scheduler.after(2, end, scheduler);
    scheduler.after(2, note, 'b');
    scheduler.after(3, note, 'c');
    expectEnd(() => scheduler.run(10));
    expect([log, scheduler.now, scheduler.size]).toEqual([['a@1'], 2, 2]);
    scheduler.run(10);
    expect([log, scheduler.now]).toEqual([['a@1', 'b@2', 'c@3'], 10]);
  });

  test('onError takes the errors of a run, which goes on', () => {
    const onError = vi.fn();
    const { scheduler } = logging({ onError });
    scheduler.every(1, () => expect.fail());
    scheduler.run(3);
    expect([onError.mock.calls.length, scheduler.now]).toEqual([3, 3]);
  });

  test('stop does nothing outside a run', () => {
    const { scheduler, log, note } = logging();
    scheduler.every(1, () => [note('tick'), scheduler.now < 3 && scheduler.stop()]);
    scheduler.run(0);
    scheduler.update(2);
    scheduler.stop();
    scheduler.run(4);
    expect(log).toHaveLength(4);
  });

  test('bad input is named, and a run cannot nest', async () => {
    const { scheduler } = logging({ startTime: 5 });
    expect(() => scheduler.run(4)).toThrow(/until must be now \(5\) or later, got 4/);
    expect(() => scheduler.run(NaN)).toThrow(/until.*NaN/);
    expect(() => scheduler.run(null)).toThrow(/until.*null/);
    expect(() => new Scheduler({ startTime: Infinity })).toThrow(/startTime.*finite/);
    await expect(scheduler.runAsync(4)).rejects.toThrow(/until must be/);
    await expect(scheduler.updateAsync('soon')).rejects.toThrow(/dt/);
    for (const method of ['run', 'step', 'update']) {
      scheduler.after(1, () => scheduler[method](9));
      expect(() => scheduler.run()).toThrow(`${method} was called from inside`);
    }
  });

  test('a wait too short to move a clock that has run far is a runaway', () => {
    const { scheduler } = logging();
    const again = () => scheduler.after(1e-9, again);
    scheduler.after(1e12, again);
    expect(() => scheduler.run()).toThrow(/runaway/);
    scheduler.every(1e-9, () => {});
    expect(() => scheduler.run()).toThrow(/too small/);
  });

  test('a scheduler may be disposed in its run', () => {
    const { scheduler, log, note } = logging();
    scheduler.after(1, () => scheduler.dispose());
    scheduler.after(1, note, 'dropped');
    scheduler.run(5);
    scheduler.run();
    expect([log, scheduler.now, scheduler.step()]).toEqual([[], 1, false]);
  });

  test('any mix of runs, steps, stops and updates makes the same calls', () => {
    const time = fc.constantFrom(0, 0.25, 0.5, 1, 1.75, 3);
    const timer = fc.tuple(time, time, fc.nat(2), fc.nat(3));
    const slice = fc.tuple(fc.constantFrom('run', 'step', 'stop', 'update'), time);
    const play = (timers, slices) => {
      const { scheduler, log, note } = logging();
      const clocks = [scheduler, scheduler.scope(), scheduler.scope()];
      let callsUntilStop = 0;
      const handles = timers.map(([first, second, clock, action], index) =>
        clocks[clock].every(first + 0.25, () => {
          note(index);
          if (action === 0) clocks[clock].after(second, note, `child ${index}`, -index);
          if (action === 1) handles[(index + 1) % handles.length].restart();
          if (action === 2) clocks[1].setTimeScale(scheduler.now % 1 ? 2 : 0.5);
          if (--callsUntilStop === 0) scheduler.stop();
        }),
      );
      for (const [method, seconds] of slices) {
        if (scheduler.now > 15) break;
        callsUntilStop = method === 'stop' ? 2 : 0;
        if (method === 'update') scheduler.update(seconds);
        else if (method === 'step') scheduler.step();
        else scheduler.run(scheduler.now + seconds);
      }
      callsUntilStop = 0;
      scheduler.update(25 - scheduler.now);
      return log;
    };
    const programs = [fc.array(timer, { maxLength: 12 }), fc.array(slice, { maxLength: 40 })];
    fc.assert(
      fc.property(...programs, (timers, slices) => {
        expectSameLog(
          withInvariants(() => play(timers, slices)),
          play(timers, []),
        );
      }),
    );
  });

  describe.each([
    ['runAsync', (scheduler, seconds) => scheduler.runAsync(scheduler.now + seconds)],
    ['updateAsync', (scheduler, seconds) => scheduler.updateAsync(seconds)],
  ])('in %s', (_, advance) => {
    const deeply = async (depth) => (depth ? await deeply(depth - 1) : undefined);

    test.each([0.25, 6])('code after a wait runs at its due time, in slices of %d', async (dt) => {
      const { scheduler, log, note } = logging();
      const scope = scheduler.scope();
      const { signal } = new AbortController();
      const loop = async (name, wait) => {
        await deeply(5);
        for (;;) {
          await wait();
          await deeply(200);
          note(name);
        }
      };
      scheduler.after(4, note, 'timer');
      loop('plain', () => scheduler.wait(2));
      loop('scoped', () => scope.wait(2.5));
      loop('signal', () => scheduler.wait(3, { signal }));
      while (scheduler.now < 6) await advance(scheduler, dt);
      expect(log.join(' ')).toBe(
        'plain@2 scoped@2.5 signal@3 timer@4 plain@4 scoped@5 signal@6 plain@6',
      );
    });

    test('that code can cancel a call of the same instant', async () => {
      const { scheduler, log, note } = logging();
      scheduler.wait(1).then(() => timer.cancel());
      const timer = scheduler.after(1, note, 'cancelled');
      await advance(scheduler, 2);
      expect([log, scheduler.now]).toEqual([[], 2]);
    });

    test('an error rejects, and nothing else may advance time meanwhile', async () => {
      const { scheduler } = logging();
      scheduler.wait(1);
      scheduler.after(2, () => expect.fail('boom'));
      const promise = advance(scheduler, 3);
      expect(() => scheduler.update(1)).toThrow(/inside/);
      await expect(advance(scheduler, 1)).rejects.toThrow(/inside/);
      await expect(promise).rejects.toThrow('boom');
      expect(() => scheduler.update(1)).not.toThrow();
    });
  });

  test('in updateAsync a loop of zero waits takes a frame for each', async () => {
    const { scheduler, log, note } = logging();
    (async () => {
      for (;;) note(await scheduler.wait(0));
    })();
    for (let frame = 0; frame < 3; frame++) await scheduler.updateAsync(1);
    expect(log).toHaveLength(3);
    frames(scheduler, 1);
  });

  test('runAsync waits for any promise that a call settles, and can be stopped from outside', async () => {
    const { scheduler } = logging();
    const times = [];
    (async () => {
      for (;;)
        times.push(await new Promise((go) => scheduler.after(1, go)).then(() => scheduler.now));
    })();
    setTimeout(() => scheduler.stop(), 5);
    await scheduler.runAsync();
    expect([times.slice(0, 3), times.length]).toEqual([[1, 2, 3], scheduler.now]);
  });
});

test('in runAsync an endless chain of zero waits is a runaway', async () => {
  const scheduler = new Scheduler();
  const again = () => void scheduler.wait(0).then(again);
  again();
  await expect(scheduler.runAsync()).rejects.toThrow(/runaway/);
});

test('step passes over a call that was cancelled within rounding of the next', () => {
  const scheduler = new Scheduler();
  const callback = vi.fn();
  const timers = [0.1, 0.1 + 0.2, 0.3].map((delay) => scheduler.after(delay, callback, delay));
  scheduler.step();
  timers[1].cancel();
  expect([scheduler.step(), callback.mock.calls.flat()]).toEqual([true, [0.1, 0.3]]);
});
