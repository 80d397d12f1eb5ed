import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { loadEngine } from '../build/baseline.js';
import { install } from '../src/cocos/index.ts';
import { calmScenarios, playCalmly } from './support/calm-scenarios.js';
import { expectSameLog, FOREVER, frames } from './support/helpers.js';
import { creator2, creator3, creator37 } from './support/stand-ins.js';

/** The real scheduler, under a director that has none until `init`. */
function html5() {
  const cc = loadEngine();
  let scheduler;
  const init = () => {
    scheduler = new cc.Scheduler();
  };
  return { Scheduler: cc.Scheduler, director: { init, getScheduler: () => scheduler } };
}

function booted(createEngine) {
  const cc = createEngine();
  cc.director.init();
  return { cc, engine: cc.director.getScheduler() };
}

/** Plays a game on the stock engine and under `install`, and expects the same log. */
function expectSameAsStock(createEngine, game) {
  const [stock, installed] = [false, true].map((installs) => {
    const { cc, engine } = booted(createEngine);
    const log = [];
    let frame = 0;
    const named = (name) =>
      function (dt) {
        log.push(`${frame} ${name}@${this.name} ${dt}`);
      };
    const target = (name, ids = { uuid: name, _id: name, __instanceId: name }) => ({
      ...ids,
      name,
      update: named('update'),
    });
    const run = (count) => {
      for (const end = frame + count; frame < end; frame++) engine.update(0.25);
    };
    game({ engine, log, named, target, run, takeOver: () => installs && install(cc) });
    expect(Object.hasOwn(engine, 'schedule')).toBe(installs);
    return log;
  });
  expect(stock.length).toBeGreaterThan(0);
  expect(installed).toEqual(stock);
}

let warn;
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  warn.mockClear();
});

describe.each([
  ['cocos2d-html5', html5],
  ['Creator 2.4', creator2],
  ['Creator 3.7', creator37],
  ['Creator 3.8', creator3],
])('on %s', (_, createEngine) => {
  test.each(['between frames', 'inside a frame'])(
    'nothing is lost or runs twice when it takes over %s',
    (when) => {
      expectSameAsStock(createEngine, ({ engine, named, target, run, takeOver }) => {
        const [a, b, paused] = ['a', 'b', 'paused'].map((name) => target(name));
        engine.setTimeScale(0.7);
        engine.scheduleUpdate(a, 5, false);
        engine.scheduleUpdate(b, -(2 ** 31), false);
        engine.scheduleUpdate(paused, 0, true);
        engine.schedule(named('forever'), a, 0.6, FOREVER, 0, false);
        engine.schedule(named('thrice'), a, 0.5, 2, 0.1, false);
        engine.schedule(named('delayed'), a, 0.3, 1, 2, false);
        engine.schedule(named('paused'), paused, 0.3, FOREVER, 0, true);
        if (when === 'inside a frame') engine.schedule(takeOver, a, 0.6, 0, 0, false);
        run(4);
        engine.schedule(named('unstarted'), b, 0.3, FOREVER, 0, false);
        if (when === 'between frames') takeOver();
        run(6);
        engine.resumeTarget(paused);
        run(14);
      });
    },
  );

  test('short and odd calls are read as the engine reads them', () => {
    expectSameAsStock(createEngine, ({ engine, named, target, run, takeOver }) => {
      takeOver();
      const forms = [
        [],
        [0.5],
        [0.5, 0],
        [0.5, 3],
        [0.5, 0, 1],
        ['0.5', '1', '1', 0],
        [0.5, undefined, 0, false],
        [0.5, null, 0, false],
        [0.5, NaN, NaN, false],
        [0.5, -1, 0, false],
        [0.1, -1, 0, false],
        [NaN, 1, 0.5, false],
        [null, 1.5, -1, false],
      ];
      for (const [index, rest] of forms.entries()) {
        const each = target(`t${index}`);
        engine.schedule(named('f'), each, ...rest);
        engine.schedule(() => {}, each, Infinity, FOREVER, 0, false);
      }
      engine.schedule(target('swapped'), named('f'), 0.5, false);
      run(12);
    });
    expect(warn.mock.calls.flat()).toEqual([
      expect.stringMatching(/interval/),
      expect.stringMatching(/negative repeat/),
    ]);
  });

  test('a timer with a negative repeat ends as it would have, and leaves nothing behind', () => {
    expectSameAsStock(createEngine, ({ engine, log, named, target, run, takeOver }) => {
      const [started, paused, callback] = [target('started'), target('paused'), named('f')];
      engine.schedule(named('anchor'), started, 9, FOREVER, 0, false);
      engine.schedule(callback, started, 9, -1, 0, false);
      run(1);
      takeOver();
      engine.schedule(callback, paused, 9, -1, 0, true);
      engine.unschedule(callback, paused);
      run(1);
      log.push(engine.isScheduled(callback, started), engine.isTargetPaused(paused));
    });
  });

  test("unscheduleAll and pauseAllTargets have the engine's reach", () => {
    expectSameAsStock(createEngine, ({ engine, log, named, target, run, takeOver }) => {
      takeOver();
      const [bones, both] = [target('bones'), target('both')];
      engine.scheduleUpdate(bones, 200, false);
      engine.scheduleUpdate(both, 0, false);
      engine.schedule(named('f'), both, 0, false);
      const paused = engine.pauseAllTargets();
      log.push(engine.isTargetPaused(bones));
      run(2);
      engine.resumeTargets(paused);
      run(2);
      engine.unscheduleAll();
      run(2);
    });
  });

  test('before the engine is ready it waits, and twice is once', () => {
    const cc = createEngine();
    const { update } = cc.Scheduler.prototype;
    const scheduler = install(cc);
    expect(install(cc)).toBe(scheduler);
    const other = new cc.Scheduler();
    other.update(1);
    cc.director.init();
    const callback = vi.fn();
    cc.director.getScheduler().schedule(callback, { uuid: 'a', _id: 'a' }, 1, false);
    frames(cc.director.getScheduler(), 3);
    expect([callback.mock.calls.length, scheduler.size, install(cc)]).toEqual([2, 1, scheduler]);
    expect([cc.Scheduler.prototype.update, Object.hasOwn(other, 'update')]).toEqual([
      update,
      false,
    ]);
  });

  test('a mistake warns once and never throws', () => {
    const { cc, engine } = booted(createEngine);
    const scheduler = install(cc);
    engine.scheduleUpdate({ uuid: 'a', _id: 'a', update: () => engine.update(1) }, 0, false);
    for (let round = 0; round < 2; round++) {
      engine.schedule(undefined, undefined, 1, false);
      engine.pauseTarget(null);
      engine.unschedule('key', { uuid: 'a', _id: 'a' });
      engine.resumeTargets(undefined);
      engine.setTimeScale(undefined);
      engine.update(NaN);
      engine.update(1);
    }
    expect([warn.mock.calls.length, scheduler.now]).toEqual([5, 2]);
  });

  test('it says why it cannot take over, and leaves the engine as it was', () => {
    const { cc, engine } = booted(createEngine);
    engine.update = () => {};
    const before = Object.getOwnPropertyDescriptors(engine);
    expect(() => install(cc)).toThrow(/replaced the scheduler's update/);
    expect(Object.getOwnPropertyDescriptors(engine)).toEqual(before);
  });

  test('options that it would not honour are refused', () => {
    const { cc, engine } = booted(createEngine);
    const onError = vi.fn();
    expect(() => install(cc, { timing: 'exact' })).toThrow(/^tickwork: .*timing is no option/);
    expect(() => install(cc, onError)).toThrow(/^tickwork: .*not an object/);
    expect(Object.hasOwn(engine, 'update')).toBe(false);
    const scheduler = install(cc, { onError });
    for (const same of [undefined, {}, { onError }]) expect(install(cc, same)).toBe(scheduler);
    expect(() => install(cc, { onError() {} })).toThrow(/^tickwork: .*another onError/);
    expect(() => install(cc, { onerror: onError })).toThrow(/onerror is no option/);
    scheduler.after(0, () => {
      throw 'thrown';
    });
    engine.update(1);
    expect(onError.mock.calls.map(([error]) => error)).toEqual(['thrown']);
  });

  test('an earlier patch of any forwarded method is refused by name', () => {
    const patches = [
      (original) =>
        function (...args) {
          return original.apply(this, args);
        },
      (original) =>
        function (...args) {
          return this.getTimeScale && Reflect.apply(original, this, args);
        },
      (original) => new Proxy(original, {}),
      () => () => {},
      (original, prototype) => {
        prototype.kept = original;
        return function (...args) {
          return this.kept(...args);
        };
      },
    ];
    const taken = booted(createEngine);
    install(taken.cc);
    const names = Object.getOwnPropertyNames(taken.engine).filter(
      (name) => typeof taken.engine[name] === 'function',
    );
    expect(names).toContain('update');
    for (const name of names) {
      for (const patch of patches) {
        const { cc, engine } = booted(createEngine);
        const { prototype } = cc.Scheduler;
        prototype[name] = patch(prototype[name], prototype);
        expect(() => install(cc)).toThrow(new RegExp(`patched Scheduler.prototype.${name}$`));
        expect(Object.hasOwn(engine, name)).toBe(false);
      }
    }
  });

  test('a patch that comes while it waits to take over gets a warning', () => {
    const cc = createEngine();
    const scheduler = install(cc);
    const { update } = cc.Scheduler.prototype;
    cc.Scheduler.prototype.update = function (dt) {
      update.call(this, dt);
    };
    cc.director.init();
    frames(cc.director.getScheduler(), 2);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/Scheduler.prototype.update/)]]);
    expect(scheduler.now).toBe(2);
  });

  test.each([
    ['removed', 'unscheduleUpdate'],
    ['paused', 'pauseTarget'],
  ])('an update with no priority that is %s through tickwork stays so', (_, method) => {
    const { cc, engine } = booted(createEngine);
    const scheduler = install(cc);
    const target = { uuid: 'a', _id: 'a', __instanceId: 'a', update: vi.fn() };
    engine.scheduleUpdate(target);
    scheduler[method](target);
    engine.resumeTargets(engine.pauseAllTargets());
    engine.unscheduleAll();
    frames(engine, 2);
    expect(target.update).not.toHaveBeenCalled();
  });

  test.each([false, true])(
    'resumeTargets restores all that pauseAllTargets paused (an update with no priority: %s)',
    async (hasUnranked) => {
      const { cc, engine } = booted(createEngine);
      const scheduler = install(cc);
      const calls = new Set();
      const note = (name) => () => calls.add(name);
      const ids = (id) => ({ uuid: id, _id: id, __instanceId: id });
      const renamed = { ...ids('before'), update: note('renamed update') };
      if (hasUnranked) engine.scheduleUpdate({ update() {}, ...ids('unranked') });
      engine.schedule(note('renamed'), renamed, 1, false);
      engine.scheduleUpdate(renamed, 0, false);
      scheduler.schedule(note('plain'), {}, 1);
      scheduler.schedule(note('function'), () => {}, 1);
      scheduler.after(1, note('handle'));
      scheduler.wait(1).then(note('wait'));
      scheduler.createBatch(note('batch')).schedule(1, 1);
      const paused = engine.pauseAllTargetsWithMinPriority(0);
      Object.assign(renamed, ids('after'));
      frames(engine, 3);
      await null;
      expect([...calls]).toEqual([]);
      const resumeTargets = vi.spyOn(scheduler, 'resumeTargets');
      engine.resumeTargets(paused);
      expect(resumeTargets.mock.calls[0][0]).toBe(paused);
      frames(engine, 3);
      await null;
      expect([...calls].sort().join()).toBe(
        'batch,function,handle,plain,renamed,renamed update,wait',
      );
    },
  );
});

test('what is not a known engine is refused', () => {
  class Native {
    scheduleCallbackForTarget() {}
  }
  expect(() => install(undefined)).toThrow(/not the cc/);
  expect(() => install({ Scheduler: Native })).toThrow(/native, modified or of an unknown version/);
});

test('on Creator 3.x a plain id is a key, and a target with none is ignored', () => {
  const { cc, engine } = booted(creator3);
  const scheduler = install(cc);
  const callback = () => {};
  engine.schedule(callback, { id: 1 }, 1);
  engine.schedule(callback, { _id: 'b' }, 1);
  expect([engine.isScheduled(callback, { id: '1' }), scheduler.size]).toEqual([true, 1]);
});

describe('on the real cocos2d-html5 scheduler', () => {
  test('any game goes on as it would have, whenever it takes over', () => {
    fc.assert(
      fc.property(calmScenarios, fc.nat(20), (scenario, when) => {
        const { cc, engine } = booted(html5);
        const log = playCalmly(scenario, engine, (frame) => frame === when && install(cc));
        expectSameLog(log, playCalmly(scenario, booted(html5).engine));
      }),
    );
  });

  test('it installs whichever ids the engine has reached', () => {
    for (let firstId = 0; firstId < 998; firstId++) {
      const random = vi.spyOn(Math, 'random').mockReturnValue((firstId + 0.5) / 998);
      const { cc } = booted(html5);
      random.mockRestore();
      expect(install(cc).size).toBe(0);
    }
  });

  test('timers have keys, old and new, and the older method names work', () => {
    expectSameAsStock(html5, ({ engine, named, target, run, takeOver }) => {
      const node = target('node');
      engine.schedule(named('moved'), node, 0, FOREVER, 0, false, 'old');
      takeOver();
      engine.schedule(named('first'), node, 0, FOREVER, 0, false, 'twice');
      engine.schedule(named('second'), node, 0, false, 'twice');
      engine.scheduleCallbackForTarget(node, named('legacy'), 0, FOREVER, 0, false);
      engine.schedule(named('keyless'), node, 0, false);
      engine.scheduleUpdateForTarget(node, 0, false);
      for (const key of ['none', 'twice', 'old', 'twice']) {
        run(2);
        engine.unschedule(key, node);
      }
      engine.unscheduleAllCallbacksForTarget(node);
      run(2);
    });
  });

  test('any use of keys on a crowded target removes the timers that the engine removes', () => {
    const step = fc.tuple(fc.nat(9), fc.nat(39), fc.nat(11));
    fc.assert(
      fc.property(fc.array(step, { minLength: 80, maxLength: 200 }), (steps) => {
        expectSameAsStock(html5, ({ engine, named, target, run, takeOver }) => {
          takeOver();
          const node = target('node');
          const callbacks = Array.from({ length: 40 }, (_, index) => named(index));
          engine.schedule(named('anchor'), node, 0, FOREVER, 0, false, 'anchor');
          for (const [kind, index, number] of steps) {
            const key = number ? `key${number}` : 'node';
            if (kind < 6)
              engine.schedule(
                callbacks[index],
                node,
                0,
                FOREVER,
                0,
                false,
                number ? key : undefined,
              );
            else if (kind < 8) engine.unschedule(key, node);
            else if (kind < 9) engine.unschedule(callbacks[index], node);
            else run(1);
          }
          run(2);
        });
      }),
    );
  });

  test.each([
    ['its own key', (index) => `key${index}`],
    ['one key', () => 'key'],
  ])('unscheduling by key reads few timers, when each has %s', (_, keyOf) => {
    const COUNT = 2000;
    const { cc, engine } = booted(html5);
    const scheduler = install(cc);
    const node = { __instanceId: 1 };
    const add = (index) => engine.schedule(() => {}, node, 1, FOREVER, 0, false, keyOf(index));
    const getTimers = vi.spyOn(scheduler, 'getTimers');
    for (let index = 0; index < COUNT; index++) add(index);
    for (let index = 0; index < 2 * COUNT; index++) {
      engine.unschedule(keyOf(index), node);
      engine.unschedule('absent', node);
      if (index < COUNT) add(COUNT + index);
    }
    const read = getTimers.mock.results.reduce((sum, { value }) => sum + value.length, 0);
    expect(scheduler.size).toBe(0);
    expect(read).toBeLessThan(8 * COUNT);
  });

  test('keys hold in a last call and across targets with no id, and _timeScale can be set', () => {
    expectSameAsStock(html5, ({ engine, log, named, target, run, takeOver }) => {
      const node = target('node');
      engine.schedule(() => log.push('primitive'), 'game', 0.5, FOREVER, 0, false);
      takeOver();
      engine.schedule(() => engine.unschedule('shared', node), node, 0, 0, 0.25, false, 'shared');
      engine.schedule(named('kept'), node, 0.5, FOREVER, 0, false, 'shared');
      engine.schedule(named('cancelled'), {}, 0.5, FOREVER, 0, false, 'key');
      engine.unschedule('key', {});
      engine._timeScale = 2;
      run(4);
    });
  });

  test('targets with no id share one key, and an update with no priority outlives a reset', () => {
    expectSameAsStock(html5, ({ engine, log, named, target, run, takeOver }) => {
      const [one, other] = [target('one', {}), target('other', {})];
      engine.scheduleUpdate(target('high'), 7, false);
      engine.scheduleUpdate(target('accelerometer'));
      takeOver();
      engine.scheduleUpdate(target('zero'), 0, false);
      engine.scheduleUpdate(target('null'), null, false);
      engine.scheduleUpdate(one, 0, false);
      engine.scheduleUpdate(other, 0, false);
      engine.schedule(named('f'), one, 0, false);
      run(2);
      engine.pauseTarget(other);
      run(1);
      log.push([...new Set(engine.pauseAllTargets().map(({ name }) => name))].sort().join());
      run(1);
      engine.unscheduleAll();
      run(1);
    });
  });
});
