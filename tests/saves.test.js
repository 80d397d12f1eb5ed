import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, inject, test, vi } from 'vitest';
import { Director, SceneNode, Scheduler, useBackend } from '../src/index.ts';
import { load, save } from '../src/save/index.ts';
import { startDebugCore, withInvariants } from './support/debug-core.js';
import { collectGarbage, expectSameLog, frames } from './support/helpers.js';
import { playWhole, programs, Rewindable } from './support/rewindable.js';
import { buildWorld, playOn } from './support/saved-world.js';

const OWN_BUILD = inject('build') === 'debug' ? startDebugCore() : inject('build');
const BUILDS = ['js', 'simd', 'scalar', OWN_BUILD];

afterEach(() => useBackend(OWN_BUILD));

const futureOf = (timing) =>
  readFileSync(`tests/saves/v1-${timing}.future.txt`, 'utf8').trimEnd().split('\n');

/** Gives changed bytes the length and checksum that the format asks for. */
function reseal(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  view.setFloat64(16, bytes.length, true);
  let sum = 0;
  for (let at = 16; at < bytes.length; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  view.setInt32(12, sum, true);
  return bytes;
}

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  const fresh = () => new Scheduler({ timing });
  const fixture = () => new Uint8Array(readFileSync(`tests/saves/v1-${timing}.tickwork`));

  test.each([
    ['a few', {}, 1],
    ['thousands of', { targets: 1100, timers: 2600, frames: 3 }, 0.03],
  ])(
    'the run after a load of %s timers on another build is the run that never stopped',
    (_, shape, share) => {
      const others = BUILDS.flatMap((build) => {
        useBackend(build);
        return Array.from({ length: 2 }, fresh).map((scheduler) => [
          scheduler,
          scheduler.snapshot(),
        ]);
      });
      let loads = 0;
      const reload = (world) => {
        const bytes = save(world.scheduler, world.nameOf, world.state);
        const [scheduler, empty] = others[loads++ % others.length];
        scheduler.restore(empty);
        world.state = load(scheduler, bytes, world.resolve);
        world.scheduler = Object.assign(scheduler, { dispose() {} });
        expect(Buffer.from(save(scheduler, world.nameOf, world.state)).equals(bytes)).toBe(true);
      };
      const property = fc.property(programs(timing, shape), (program) => {
        const start = () => new Rewindable(program, fresh());
        expectSameLog(
          withInvariants(() => playWhole(start(), reload)),
          playWhole(start()),
        );
      });
      fc.assert(property, {
        numRuns: Math.ceil(fc.readConfigureGlobal().numRuns * share),
        endOnFailure: share < 1,
      });
    },
  );

  test('a save of version 1 has the future that it had when it was made', () => {
    const future = futureOf(timing);
    const original = buildWorld(fresh());
    expectSameLog(playOn(original.scheduler, original.kept, original.log), future);
    const { log, resolve, scheduler } = buildWorld(fresh(), false);
    expectSameLog(playOn(scheduler, load(scheduler, fixture(), resolve), log), future);
  });

  test('primitives come back as they were, and so does the shape of the record', () => {
    const values = [undefined, null, true, -0, NaN, 2n ** 70n, '', 'a\ud800😀'];
    const [from, to] = [fresh(), fresh()];
    const callback = vi.fn();
    const timers = values.map((value) => from.after(1, callback, value));
    const ended = from.after(0, callback);
    ended.cancel();
    const kept = { rooms: [{ timers, again: timers[0] }], ended, values, ['__proto__']: 1 };
    const bytes = Buffer.concat([Buffer.from('x'), save(from, () => 0, kept)]).subarray(1);
    const loaded = load(to, bytes, () => callback);
    expect([loaded.values, loaded.ended.isActive, Object.keys(loaded)]).toEqual([
      values,
      false,
      Object.keys(kept),
    ]);
    expect(loaded.rooms[0].again).toBe(loaded.rooms[0].timers[0]);
    to.update(1);
    expect(callback.mock.calls.flat()).toEqual(values);
  });

  test("a target's scope is found again by its target, or by its key if that has gone", async () => {
    const [from, to] = [fresh(), fresh()];
    const [hero, stranger, callback] = [{}, {}, vi.fn()];
    from.scope(hero).setTimeScale(0.5);
    from.scope(stranger).pause();
    from.scope({ uuid: 'gone' }).every(1, callback);
    from.scope({}).every(1, callback);
    await collectGarbage();
    const names = new Map([
      [hero, 'hero'],
      [callback, 'callback'],
    ]);
    const newHero = {};
    const bytes = save(from, (value) => names.get(value));
    load(to, bytes, (name) => ({ hero: newHero, callback })[name]);
    to.pauseTarget({ uuid: 'gone' });
    frames(to, 2);
    expect([to.scope(newHero).now, callback.mock.calls.length, from.hasScope(stranger)]).toEqual([
      1,
      2,
      true,
    ]);
  });

  test('a large batch keeps its order after churn', () => {
    const [from, to] = [fresh(), fresh()];
    const seen = [];
    const handler = (ids) => seen.push(ids.join());
    const batch = from.createBatch(handler);
    batch.scheduleMany(
      Uint32Array.from({ length: 30_000 }, (_, id) => id),
      1,
    );
    for (let step = 0; step < 30_000; step++) {
      batch.unschedule((step * 7919) % 30_011);
      batch.schedule((step * 7919) % 30_011, 1);
    }
    load(
      to,
      save(from, () => 'handler'),
      () => handler,
    );
    for (const scheduler of [from, to]) for (const dt of [0, 1]) scheduler.update(dt);
    expect([seen.length, seen[0] === seen[1]]).toEqual([2, true]);
  });

  describe('load refuses, and changes nothing, for', () => {
    const changed = (change) => () => {
      const bytes = fixture();
      change(new DataView(bytes.buffer));
      return bytes;
    };
    test.each([
      ['no bytes', () => new Uint8Array(0), /truncated: it has 0 bytes/],
      ['a save cut short', () => fixture().subarray(0, 200), /truncated: it has 200 bytes of \d+/],
      ['bytes after its end', () => Uint8Array.of(...fixture(), 10), /damaged: it has \d+ bytes/],
      ['a changed bit', changed((view) => view.setUint8(99, view.getUint8(99) ^ 4)), /checksum/],
      ['a newer version', changed((view) => view.setUint8(8, 2)), /version 2, which is newer/],
      ['other bytes', () => Buffer.from('{"timers":[]}'), /not a save/],
      ['text', () => Buffer.from(fixture()).toString('base64'), /decode the text first/],
      [
        'too many timers',
        () => {
          const bytes = save(fresh(), () => '');
          new DataView(bytes.buffer).setUint32(bytes.length - 4, 16_000_001, true);
          return reseal(bytes);
        },
        /16000001 timers, over the limit of 16000000/,
      ],
      [
        'the other timing',
        () => save(new Scheduler({ timing: timing === 'exact' ? 'cocos' : 'exact' }), () => ''),
        /timing, so load it into new Scheduler/,
      ],
      [
        'a name that is not resolved',
        fixture,
        /name "spawn", which was not resolved/,
        { spawn: undefined },
      ],
      [
        'a callback that is no function',
        fixture,
        /"spawn" must be a function, got 1/,
        { spawn: 1 },
      ],
      ['targets with one key', fixture, /has the key of another/, { tower: { uuid: 'hero' } }],
    ])('%s', (_, bytes, message, wrong = {}) => {
      const { scheduler, resolve } = buildWorld(fresh(), false);
      scheduler.update(7);
      const before = save(scheduler, () => '');
      const resolveWrongly = (name) => (name in wrong ? wrong[name] : resolve(name));
      expect(() => load(scheduler, bytes(), resolveWrongly)).toThrow(message);
      expect(save(scheduler, () => '')).toEqual(before);
      expect(() => load(scheduler, fixture(), resolve)).not.toThrow();
    });

    test('a scheduler that has timers', () => {
      const scheduler = fresh();
      scheduler.after(1, () => {});
      expect(() => load(scheduler, fixture(), () => {})).toThrow('this one has 1 timers');
    });
  });

  test('a scheduler that has been emptied loads it, and keeps its own scopes and batches', () => {
    const { scheduler, kept, log, resolve } = buildWorld(fresh());
    frames(scheduler, 3);
    scheduler.unscheduleAll();
    const reading = kept.room.now;
    log.length = 0;
    expectSameLog(playOn(scheduler, load(scheduler, fixture(), resolve), log), futureOf(timing));
    expect(kept.room.now).toBeCloseTo(reading + (0.3 * 1.1 * 40) / 30);
    kept.batch.scheduleAt(1, scheduler.now + 2);
    expect(kept.batch.getRemaining(1)).toBeCloseTo(2);
  });

  test('saving and loading over and over keeps the size of the save', () => {
    const [scheduler, handler] = [fresh(), () => {}];
    let kept = { busy: scheduler.createBatch(handler), idle: scheduler.createBatch(handler) };
    kept.busy.schedule(1, 1);
    scheduler.createBatch(handler).schedule(2, 1);
    const sizes = new Set();
    for (let round = 0; round < 5; round++) {
      const bytes = save(scheduler, () => 0, kept);
      sizes.add(bytes.length);
      scheduler.unscheduleAll();
      kept = load(scheduler, bytes, () => handler);
    }
    kept.idle.schedule(3, 1);
    expect([sizes.size, scheduler.size]).toEqual([1, 3]);
  });

  test.each([
    ['paused', (scheduler, target) => scheduler.scope(target).pause()],
    ['slowed', (scheduler, target) => scheduler.scope(target).setTimeScale(0.3)],
    ['held with its target', (scheduler, target) => scheduler.pauseTarget(target)],
    ['below a kept scope', (_, target, kept) => kept.slow.scope(target)],
    [
      "below a saved target's",
      (scheduler, target, kept) => scheduler.scope(kept.boss).scope(target),
    ],
    [
      'below a paused one',
      (scheduler, target) => {
        const world = scheduler.scope();
        world.scope().scope(target);
        world.pause();
      },
    ],
  ])('a scope that a target has gained since the save, %s, changes no call', (_, change) => {
    const [scheduler, log] = [fresh(), []];
    const note = (dt) => log.push([dt, scheduler.now]);
    const [hero, boss] = [{ update: note }, { uuid: 'boss' }];
    const values = [note, hero, boss];
    const play = () => {
      frames(scheduler, 20, 0.1);
      return log.splice(0);
    };
    const kept = { slow: scheduler.scope(), boss };
    for (const scope of [kept.slow, scheduler.scope(boss)]) scope.setTimeScale(0.5);
    scheduler.schedule(note, hero, 0.3);
    scheduler.scheduleUpdate(hero);
    play();
    const bytes = save(scheduler, (value) => values.indexOf(value), kept);
    const future = play();
    const scope = scheduler.scope(hero);
    change(scheduler, hero, kept);
    play();
    scheduler.unscheduleAll();
    load(scheduler, bytes, (name) => values[name]);
    expect(play()).toEqual(future);
    scope.pause();
    expect(play()).toEqual([]);
  });

  test.each(['schedule', 'scheduleUpdate'])(
    'such a scope is held if its target was saved paused, from %s',
    (method) => {
      const [scheduler, values] = [fresh(), [() => {}, {}]];
      if (method === 'schedule') scheduler.schedule(...values, 1, true);
      else scheduler.scheduleUpdate(values[1], 0, true);
      const bytes = save(scheduler, (value) => values.indexOf(value));
      scheduler.unscheduleAll();
      const scope = scheduler.scope(values[1]);
      load(scheduler, bytes, (name) => values[name]);
      expect(scope.effectiveScale).toBe(0);
    },
  );

  test('a plain object in the record is named if it is a target or an argument', () => {
    const [from, to, callback] = [fresh(), fresh(), vi.fn()];
    const [bomb, hero, unit] = [{}, {}, {}];
    const values = [callback, bomb, hero, unit];
    const fuse = from.after(5, callback, bomb);
    from.schedule(callback, hero, 9);
    from.scope(unit);
    const saved = () => save(from, (value) => values.indexOf(value), { named: [bomb, hero, unit] });
    const { named } = load(to, saved(), (name) => values[name]);
    expect(named.map((each) => values.indexOf(each))).toEqual([1, 2, 3]);
    bomb.fuse = fuse;
    expect(saved).toThrow('is an argument, so it is named and its fuse would be lost');
  });

  test('such a scope does not hold an update that was running beside paused timers', () => {
    const [scheduler, values] = [fresh(), [() => {}, { update: vi.fn() }]];
    scheduler.schedule(...values, 1, true);
    scheduler.scheduleUpdate(values[1]);
    const bytes = save(scheduler, (value) => values.indexOf(value));
    scheduler.unscheduleAll();
    scheduler.scope(values[1]);
    load(scheduler, bytes, (name) => values[name]);
    scheduler.update(1);
    expect(values[1].update).toHaveBeenCalledOnce();
  });

  test('a pause of everything can be undone after a load, and wakes nothing else', () => {
    const [from, to, callback] = [fresh(), fresh(), vi.fn()];
    const values = [callback, { uuid: 'hero' }, { uuid: 'stunned' }];
    from.every(1, callback, 'handle');
    from.schedule(callback, values[1], 1);
    const paused = from.pauseAllTargets();
    from.schedule(callback, values[2], 1, true);
    const bytes = save(from, (value) => values.indexOf(value), { paused });
    to.resumeTargets(load(to, bytes, (name) => values[name]).paused);
    for (const dt of [0, 1]) to.update(dt);
    expect(callback.mock.calls).toEqual([['handle'], [1]]);
  });

  test('a target that has changed its id is still found by each', () => {
    const [from, to] = [fresh(), fresh()];
    const values = [() => {}, () => {}, { uuid: 'old' }];
    from.schedule(values[0], values[2], 1);
    values[2].uuid = 'new';
    from.schedule(values[1], values[2], 1);
    load(
      to,
      save(from, (value) => values.indexOf(value)),
      (name) => values[name],
    );
    expect(['old', 'new'].map((uuid) => to.getTimers({ uuid })[0].callback)).toEqual(
      values.slice(0, 2),
    );
  });

  test('a batch that was paused goes on as it would have', () => {
    const play = (reloads) => {
      let scheduler = fresh();
      const log = [];
      const handler = (...arrays) => log.push(arrays.join());
      let batch = scheduler.createBatch(handler);
      batch.scheduleMany([3, 4], [0.7, 0]);
      for (const dt of [0.29, 0.5, 1 / 60, 0.1, 0.3, 2]) {
        scheduler.update(dt);
        batch.resume();
        if (dt !== 0.3) batch.pause();
        const bytes = save(scheduler, () => 'handler', { batch });
        if (reloads) scheduler = fresh();
        if (reloads) batch = load(scheduler, bytes, () => handler).batch;
        log.push(batch.getRemaining(4));
      }
      return log;
    };
    expect(play(true)).toEqual(play(false));
  });

  test("a node's scope is its own again after a load", () => {
    const staged = () => {
      const [director, scene] = [new Director({ timing }), new SceneNode()];
      const node = scene.addChild(new SceneNode());
      director.runScene(scene);
      director.tick(0);
      return { director, scene, node, scheduler: director.getScheduler() };
    };
    const [from, to, callback] = [staged(), staged(), vi.fn()];
    const bytes = save(from.scheduler, (value) => typeof value, {
      timer: from.node.scope.every(1, callback),
    });
    const { timer } = load(to.scheduler, bytes, (name) =>
      name === 'function' ? callback : to.node,
    );
    const snapshot = to.scheduler.snapshot();
    to.scene.removeChild(to.node, false);
    to.scene.addChild(to.node);
    to.director.tick(1.5);
    expect([callback.mock.calls.length, timer.remaining]).toEqual([1, 0.5]);
    expect(() => to.scheduler.restore(snapshot)).toThrow(/has entered or left since the snapshot/);
  });

  test('a save that is changed at random is refused, or loads as a scheduler that works', () => {
    const word = fc.oneof(
      fc.nat(12),
      fc.constantFrom(-1, 1 << 31, 0x7ff00000, 0x7ff80000, -0x100000),
      fc.integer(),
    );
    const edits = fc.array(fc.tuple(fc.nat(), word), { minLength: 1, maxLength: 3 });
    const original = fixture();
    const property = fc.property(edits, fc.nat(9), (changes, cut) => {
      const words = new Int32Array(original.slice().buffer);
      for (const [at, value] of changes) words[6 + (at % (words.length - 6))] = value;
      const bytes = new Uint8Array(
        words.buffer,
        0,
        4 * (cut ? words.length : 6 + (changes[0][0] % (words.length - 6))),
      );
      const { scheduler, resolve, log } = buildWorld(
        new Scheduler({ timing, onError() {} }),
        false,
      );
      // A changed interval or scale can be sound and still ask for billions of calls.
      let calls = 0;
      log.push = () => ++calls > 1000 && scheduler.unscheduleAll();
      if (!Buffer.from(bytes).equals(original))
        expect(() => load(scheduler, bytes, resolve)).toThrow(/damaged|truncated/);
      try {
        if (!scheduler.size) load(scheduler, reseal(bytes), resolve);
      } catch (error) {
        expect([error.message, scheduler.size, scheduler.now]).toEqual([
          expect.stringMatching(/^tickwork: /),
          0,
          0,
        ]);
      }
      withInvariants(() => {
        scheduler.update(0);
        for (let call = 0; call < 40; call++) scheduler.step();
        frames(scheduler, 5, 0.1);
      });
      scheduler.unscheduleAll();
      expect(scheduler.size).toBe(0);
      scheduler.dispose();
    });
    fc.assert(property, { numRuns: 10 * fc.readConfigureGlobal().numRuns });
  });
});

test.each([
  [
    'an unnamed callback',
    function tick() {},
    1,
    /name of the callback the function tick must be.*undefined/,
  ],
  [
    'an unnamed argument',
    Math.abs,
    new (class Orc {
      hp = 1;
    })(),
    /argument Orc \{ hp \}/,
  ],
  ['a symbol', Math.abs, Symbol('id'), /argument Symbol\(id\)/],
  ['two functions with one name', Math.abs, () => {}, /abs and a function have the same name, "f"/],
])('save names %s', (_, callback, argument, message) => {
  const scheduler = new Scheduler();
  scheduler.after(1, callback, argument);
  const nameOf = (value) =>
    typeof value === 'function' && value.name !== 'tick' ? 'f' : undefined;
  expect(() => save(scheduler, nameOf)).toThrow(message);
});

test('equal objects may be named by their JSON', () => {
  const [from, to, callback] = [new Scheduler(), new Scheduler(), vi.fn()];
  for (const _ of 'ab') from.after(1, callback, { gold: 5 });
  const bytes = save(from, (value) => JSON.stringify(value) ?? 'callback');
  load(to, bytes, (name) => (name === 'callback' ? callback : JSON.parse(name)));
  to.update(1);
  expect(callback.mock.calls).toEqual([[{ gold: 5 }], [{ gold: 5 }]]);
});

test.each([
  [{ loot: new Set([1]) }, { loot: new Set([2]) }],
  [{ gold: undefined }, { gems: 2 }],
])('objects that differ may not share a name: %o and %o', (...objects) => {
  const scheduler = new Scheduler();
  for (const object of objects) scheduler.after(1, Math.abs, object);
  expect(() => save(scheduler, (value) => typeof value)).toThrow(/have the same name, "object"/);
});

test('save names what cannot be kept', () => {
  const scheduler = new Scheduler();
  const loop = {};
  loop.loop = loop;
  const keeping = (kept) => () => save(scheduler, () => '', kept);
  expect(keeping({ rooms: [new Scheduler().scope()] })).toThrow(
    /name of the kept value from another scheduler/,
  );
  expect(keeping({ map: new Map() })).toThrow(/name of the kept value Map/);
  expect(keeping(loop)).toThrow(/holds itself/);
  expect(() => save({}, () => '')).toThrow(/must be a Scheduler/);
});
