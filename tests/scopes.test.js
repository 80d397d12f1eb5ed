import { getEventListeners } from 'node:events';
import { describe, expect, inject, test, vi } from 'vitest';
import { Scheduler, useBackend } from '../src/index.ts';
import { startDebugCore } from './support/debug-core.js';
import { collectGarbage, expectSameLog, frames, isCollected } from './support/helpers.js';

const nothing = () => {};
const settle = () => new Promise(setImmediate);

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  const create = () => new Scheduler({ timing });

  test("a scope's clock starts at its parent's, and scales multiply down the tree", () => {
    const scheduler = create();
    scheduler.update(10);
    const world = scheduler.scope();
    world.setTimeScale(0.5);
    scheduler.update(4);
    const unit = world.scope();
    unit.setTimeScale(3);
    const timer = unit.after(6, nothing);
    scheduler.update(2);
    expect([scheduler.now, world.now, unit.now, unit.effectiveScale]).toEqual([16, 13, 15, 1.5]);
    expect([timer.remaining, scheduler.nextDueIn()]).toEqual([3, 2]);
  });

  test('a callback reads its due time on its scope to the last bit', () => {
    const scheduler = create();
    scheduler.update(0.7);
    const scope = scheduler.scope();
    scope.setTimeScale(0.3);
    const times = [0.9, 1.1, 2.3, 7.7];
    const seen = [];
    for (const time of times) scope.at(time, () => seen.push(scope.now));
    frames(scheduler, 2000, 1 / 60);
    expect(seen).toEqual(times);
  });

  test('a pause holds everything below at once, including what is scheduled later', () => {
    const scheduler = create();
    const world = scheduler.scope();
    const calls = [];
    scheduler.after(1, () => world.pause());
    world.scope().after(1, () => calls.push(scheduler.now));
    scheduler.update(5);
    world.scope().after(0, () => calls.push(scheduler.now));
    scheduler.update(5);
    expect([calls, scheduler.nextDueIn(), world.now]).toEqual([[], Infinity, 1]);
    world.resume();
    scheduler.update(0);
    expect(calls).toEqual([10, 10]);
  });

  test("scope(target) is the same each time, by the target's key, and only a scope moves it", () => {
    const scheduler = create();
    const [slow, plain] = [scheduler.scope(), {}];
    slow.setTimeScale(0.5);
    const own = scheduler.scope({ uuid: 'unit' });
    const timer = own.after(4, nothing);
    scheduler.update(1);
    expect(slow.scope({ uuid: 'unit' })).toBe(own);
    expect(scheduler.scope({ uuid: 'unit' })).toBe(own);
    scheduler.update(2);
    expect([timer.remaining, scheduler.hasScope(plain)]).toEqual([2, false]);
    expect(scheduler.scope(plain)).toBe(scheduler.scope(plain));
    expect(() => own.scope().scope({ uuid: 'unit' })).toThrow(/below itself/);
    expect(() => own.setTimeScale(-1)).toThrow(/timeScale.*-1/);
    expect(() => scheduler.scope(null)).toThrow(/target.*null/);
  });

  test('the end of a hit-stop does not wake a paused target', () => {
    const scheduler = create();
    const [node, callback] = [{}, vi.fn()];
    const scope = scheduler.scope(node);
    scope.every(1, callback);
    scope.pause();
    scheduler.pauseTarget(node);
    scope.resume();
    scheduler.update(3);
    scheduler.resumeTarget(node);
    scheduler.update(1);
    expect(callback).toHaveBeenCalledOnce();
  });

  test("a target's flag in its scope outlasts its timers, and is what isTargetPaused says", () => {
    const scheduler = create();
    const [node, callback] = [{}, vi.fn()];
    scheduler.scope(node);
    scheduler.pauseTarget(node);
    scheduler.schedule(callback, node, 1, false);
    for (const dt of [0, 1]) scheduler.update(dt);
    expect([scheduler.isTargetPaused(node), callback.mock.calls.length]).toEqual([true, 0]);
  });

  test("a scope scales its target's update, and its timer that runs on every frame", () => {
    const scheduler = create();
    const target = { update: vi.fn() };
    const callback = vi.fn();
    scheduler.scheduleUpdate(target);
    scheduler.schedule(callback, target);
    scheduler.update(0);
    scheduler.scope(target).setTimeScale(0.3);
    scheduler.update(0.1);
    scheduler.scope(target).pause();
    scheduler.update(0.1);
    scheduler.scope(target).resume();
    scheduler.update(0.2);
    for (const { mock } of [target.update, callback]) {
      expect(mock.calls.slice(-2).flat()).toEqual([0.1 * 0.3, 0.2 * 0.3]);
    }
  });

  test('a wait follows its scope, and one with a signal rejects when the scope is cleared', async () => {
    const scheduler = create();
    const world = scheduler.scope();
    const unit = world.scope({});
    const { signal } = new AbortController();
    const outcomes = [];
    unit.setTimeScale(2);
    unit.wait(2).then(() => outcomes.push('first'));
    unit.wait(9).then(() => outcomes.push('plain'));
    unit.wait(9, { signal }).catch(({ name }) => outcomes.push(name));
    scheduler.update(1);
    await settle();
    world.clear();
    scheduler.update(9);
    await settle();
    expect([outcomes, getEventListeners(signal, 'abort')]).toEqual([['first', 'AbortError'], []]);
  });

  test('the code after a wait does not run if an earlier wait of the frame clears its scope', async () => {
    const scheduler = create();
    const [killer, victim] = [scheduler.scope(), scheduler.scope()];
    const ran = vi.fn();
    killer.wait(1).then(() => victim.clear());
    victim.wait(1).then(ran);
    scheduler.update(1);
    await settle();
    expect(ran).not.toHaveBeenCalled();
  });

  test('an empty scope keeps no target alive, and one with a timer runs though it is dropped', async () => {
    const scheduler = create();
    const callback = vi.fn();
    const collected = await isCollected(() => {
      const targets = [{}, { uuid: 'a' }];
      scheduler.scope().scope().after(1, callback);
      return [...targets, ...targets.map((target) => scheduler.scope(target)), scheduler.scope()];
    });
    scheduler.scope();
    scheduler.update(1);
    expect([collected, callback.mock.calls.length]).toEqual([true, 1]);
    expect(scheduler.hasScope({ uuid: 'a' })).toBe(false);
  });

  test('a tree may be 100,000 scopes deep', () => {
    const scheduler = create();
    const root = scheduler.scope();
    let scope = root;
    for (let depth = 0; depth < 100_000; depth++) scope = scope.scope();
    const timer = scope.after(4, nothing);
    root.setTimeScale(2);
    scheduler.update(1);
    expect(timer.remaining).toBe(2);
    root.clear();
    expect(scheduler.size).toBe(0);
  });
});

test('scaled Cocos timers get what they would from a scheduler with that scale, to the last bit', () => {
  const scales = [0.3, 1, 1.7, 0.05];
  const play = (schedulerFor, update) => {
    const log = scales.map(() => []);
    for (let index = 0; index < 1200; index++) {
      const [target, group] = [{}, index % scales.length];
      const interval = index % 3 ? index / 400 : index / 30_000;
      const callback = (dt) => log[group].push(`${index} ${dt}`);
      schedulerFor(target, group).schedule(callback, target, interval, 40, (index % 7) / 20);
    }
    for (let frame = 0; frame < 300; frame++) update(1 / 60 + Math.sin(frame) / 1000);
    return log.flat();
  };
  const one = new Scheduler();
  const inScopes = (target, group) => {
    one.scope(target).setTimeScale(scales[group]);
    return one;
  };
  const several = scales.map(() => new Scheduler());
  for (const [group, scale] of scales.entries()) several[group].setTimeScale(scale);
  expectSameLog(
    play(inScopes, (dt) => one.update(dt)),
    play(
      (_, group) => several[group],
      (dt) => several.map((each) => each.update(dt)),
    ),
  );
});

test.runIf(inject('build') === 'debug')(
  'dropped scopes give their linear memory back',
  async () => {
    const core = startDebugCore();
    useBackend(core);
    const scheduler = new Scheduler();
    const sizes = [];
    for (let round = 0; round < 12; round++) {
      for (let count = 0; count < 2000; count++) {
        scheduler
          .scope({ uuid: `${round}.${count}` })
          .scope()
          .after(1, nothing);
      }
      await collectGarbage();
      scheduler.update(1);
      sizes.push(core.exports.bytesInUse());
    }
    expect(sizes.at(-1)).toBeLessThan(1.3 * sizes[5]);
  },
);

test.each([
  ['every', (scope) => scope.every(1, () => {})],
  [
    'a chain',
    function again(scope) {
      scope.after(1, again, scope);
    },
  ],
])('%s that cannot move the clock of a scope that has run far is a runaway', (_, start) => {
  const scheduler = new Scheduler();
  const scope = scheduler.scope();
  scope.setTimeScale(1e30);
  scheduler.update(1);
  scope.setTimeScale(1);
  start(scope);
  expect(() => scheduler.update(1)).toThrow(/runaway/);
});
