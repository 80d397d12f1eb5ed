import { describe, expect, test, vi } from 'vitest';
import { PRIORITY_NON_SYSTEM, PRIORITY_SYSTEM, REPEAT_FOREVER, Scheduler } from '../src/index.ts';
import { frames } from './support/helpers.js';

/** The frames, of 8 that last a second each, on which the timer is called. */
function framesCalled(schedule) {
  const scheduler = new Scheduler();
  const called = [];
  schedule(scheduler, () => called.push(scheduler.now), {});
  frames(scheduler, 8);
  return called;
}

const EVERY_FRAME = [2, 3, 4, 5, 6, 7, 8];

describe('schedule reads', () => {
  test.each([
    ['no interval as every frame', [], EVERY_FRAME],
    ['a negative interval as every frame', [-1], EVERY_FRAME],
    ['an infinite interval as never', [Infinity], []],
    ['false as the 4th as not paused', [2, false], [3, 5, 7]],
    ['true as the 4th as paused', [2, true], []],
    ['null as the 4th of 5, ignoring the 5th', [2, null, 5], [3, 5, 7]],
    ['a key as the 5th', [2, false, 'key'], [3, 5, 7]],
    ['a number as the 4th as repeat', [2, 1], [3, 5]],
    ['a number as the 4th of 5 as repeat', [1, 1, 3], [4, 5]],
    ['numeric strings', ['1', ' 1 ', '3'], [4, 5]],
    ['null as the 4th of 6 as forever', [2, null, 3, false], [4, 6, 8]],
    ['a NaN repeat as forever', [2, NaN], [3, 5, 7]],
    ['4294967294 as forever', [2, 4294967294], [3, 5, 7]],
    ['4294967293 as very many', [2, 4294967293], [3, 5, 7]],
    ['a fractional repeat rounded down', [2, 1.9], [3, 5]],
    ['a NaN delay as none', [2, 0, NaN], [3]],
    ['a negative delay as none', [2, 0, -4], [3]],
    ['no more than six arguments', [2, 0, 0, false, 'key'], [3]],
  ])('%s', (_, rest, expected) => {
    expect(
      framesCalled((scheduler, callback, target) => scheduler.schedule(callback, target, ...rest)),
    ).toEqual(expected);
  });

  test('the target first', () => {
    expect(
      framesCalled((scheduler, callback, target) => scheduler.schedule(target, callback, 2)),
    ).toEqual([3, 5, 7]);
  });
});

test('the constants are those of Cocos', () => {
  expect([PRIORITY_SYSTEM, PRIORITY_NON_SYSTEM, REPEAT_FOREVER]).toEqual([
    -(2 ** 31),
    1 - 2 ** 31,
    Number.MAX_VALUE,
  ]);
  expect({ ...Scheduler }).toMatchObject({ PRIORITY_SYSTEM, PRIORITY_NON_SYSTEM, REPEAT_FOREVER });
});

test('priorities may be missing, strings, fractions or infinite', () => {
  const scheduler = new Scheduler();
  const order = [];
  for (const priority of [Infinity, '2', undefined, -0.5, -Infinity]) {
    scheduler.scheduleUpdate({ update: () => order.push(priority) }, priority);
  }
  scheduler.update(1);
  expect(order).toEqual([-Infinity, -0.5, undefined, '2', Infinity]);
});

test('null is ignored by the methods that remove', () => {
  const scheduler = new Scheduler();
  const [callback, target] = [() => {}, {}];
  scheduler.schedule(callback, target);
  scheduler.unschedule(null, target);
  scheduler.unschedule(callback, undefined);
  scheduler.unscheduleUpdate(null);
  scheduler.unscheduleAllForTarget(undefined);
  scheduler.resumeTargets(null);
  expect(scheduler.size).toBe(1);
});

describe('bad input names its cause and changes nothing', () => {
  const f = () => {};
  test.each([
    [(s, t) => s.schedule('tick', t), TypeError, /callback.*"tick"/],
    [(s) => s.schedule(f), TypeError, /target.*undefined/],
    [(s) => s.schedule(f, 7), TypeError, /target.*7/],
    [(s, t) => s.schedule(f, t, 'soon'), TypeError, /interval.*"soon"/],
    [(s, t) => s.schedule(f, t, ''), TypeError, /interval/],
    [(s, t) => s.schedule(f, t, NaN), TypeError, /interval.*NaN/],
    [(s, t) => s.schedule(f, t, 1, -1), RangeError, /repeat.*REPEAT_FOREVER.*-1/],
    [(s, t) => s.schedule(f, t, 1, true, 0, false), TypeError, /repeat.*true/],
    [(s, t) => s.schedule(f, t, 1, 0, Object.create(null)), TypeError, /delay.*an object/],
    [(s, t) => s.scheduleUpdate(t, 'high'), TypeError, /priority.*"high"/],
    [(s) => s.scheduleUpdate(null), TypeError, /target.*null/],
    [(s, t) => s.unschedule('key', t), TypeError, /callback.*"key"/],
    [(s) => s.pauseTarget(undefined), TypeError, /target/],
    [(s) => s.resumeTargets({}), TypeError, /targets/],
    [(s) => s.unscheduleAllWithMinPriority(NaN), TypeError, /minPriority/],
    [(s) => s.setTimeScale(Infinity), RangeError, /timeScale.*Infinity/],
    [(s) => s.update(NaN), RangeError, /dt.*NaN/],
    [(s) => s.update(), TypeError, /dt.*undefined/],
    [(s, t) => s.setElapsed(f, t, NaN), RangeError, /elapsed/],
    [() => new Scheduler({ timing: 'precise' }), RangeError, /timing.*"precise"/],
    [() => new Scheduler({ onError: true }), TypeError, /onError/],
  ])('%s', (act, kind, message) => {
    const scheduler = new Scheduler();
    const callback = vi.fn();
    scheduler.schedule(callback, {});
    expect(() => act(scheduler, {})).toThrow(kind);
    expect(() => act(scheduler, {})).toThrow(message);
    frames(scheduler, 2);
    expect([scheduler.size, scheduler.now, callback.mock.calls]).toEqual([1, 2, [[1]]]);
  });

  test('a dt that overflows once it is scaled', () => {
    const scheduler = new Scheduler();
    scheduler.setTimeScale(1e300);
    expect(() => scheduler.update(1e300)).toThrow(/dt times timeScale/);
    expect(scheduler.now).toBe(0);
  });
});
