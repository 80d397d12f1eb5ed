import { expect, test, vi } from 'vitest';
import { NotificationCenter } from '../src/index.ts';
import { isCollected } from './support/helpers.js';

test('a post reaches observers in order, once each, with their target as `this`', () => {
  const center = new NotificationCenter();
  const calls = [];
  function hear(data) {
    calls.push([this.name, data]);
  }
  const [a, b] = [{ name: 'a' }, { name: 'b' }];
  for (const target of [b, a, b]) center.addObserver(target, hear, 'hit');
  center.postNotification('hit', 0);
  center.postNotification('miss', 1);
  expect(calls).toEqual([
    ['b', 0],
    ['a', 0],
  ]);
});

test('an observer of one sender hears that sender, and posts of nothing', () => {
  const center = new NotificationCenter();
  const [callback, sender] = [vi.fn(), {}];
  center.addObserver({}, callback, 'died', sender);
  for (const data of [{ other: true }, sender, undefined]) center.postNotification('died', data);
  expect(callback.mock.calls).toEqual([[sender], [sender]]);
});

test('an observer added during a post waits, and one removed is not called', () => {
  const center = new NotificationCenter();
  const [added, removed] = [vi.fn(), vi.fn()];
  const stopFirst = center.subscribe('go', () => {
    stopFirst();
    stopSecond();
    center.subscribe('go', added);
  });
  const stopSecond = center.subscribe('go', removed);
  center.postNotification('go', 1);
  center.postNotification('go', 2);
  expect([added.mock.calls, removed.mock.calls]).toEqual([[[2]], []]);
});

test('an observer that throws does not keep a post from the rest', () => {
  const onError = vi.fn();
  const later = vi.fn();
  const centers = [new NotificationCenter(), new NotificationCenter({ onError })];
  for (const center of centers) {
    center.subscribe('go', () => {
      throw new Error('from an observer');
    });
    center.subscribe('go', later);
  }
  expect(() => centers[0].postNotification('go')).toThrow('from an observer');
  centers[1].postNotification('go');
  expect([later.mock.calls.length, onError.mock.calls.length]).toEqual([2, 1]);
});

test('removing counts the observers, and lets go of them', async () => {
  const center = new NotificationCenter();
  const kept = vi.fn();
  center.subscribe('a', kept);
  const collected = await isCollected(() => {
    const [target, callback] = [{}, () => {}];
    for (const name of ['a', 'b', Symbol('c')]) center.addObserver(target, callback, name);
    center.removeObserver(target, 'b');
    expect([center.removeAllObservers(target), center.removeAllObservers(target)]).toEqual([2, 0]);
    return [target, callback];
  });
  center.postNotification('a');
  expect([collected, kept.mock.calls.length]).toEqual([true, 1]);
});

test('stopping twice does not stop a later subscription', () => {
  const center = new NotificationCenter();
  const callback = vi.fn();
  const stop = center.subscribe('a', callback);
  stop();
  center.subscribe('a', callback);
  stop();
  center.postNotification('a');
  expect(callback).toHaveBeenCalledOnce();
});

test('any string is a name, and nothing else is', () => {
  const center = NotificationCenter.getInstance();
  const callback = vi.fn();
  center.postNotification('constructor');
  center.subscribe('__proto__', callback);
  NotificationCenter.getInstance().postNotification('__proto__');
  expect(callback).toHaveBeenCalledOnce();
  expect(() => center.postNotification(undefined)).toThrow(/name.*undefined/);
  expect(() => center.addObserver({}, 'hit', callback)).toThrow(/callback.*"hit"/);
});

test('a stop function that is kept does not keep a sender', async () => {
  const center = new NotificationCenter();
  const callback = () => {};
  const stop = center.subscribe('a', callback);
  const collected = await isCollected(() => {
    const sender = {};
    center.addObserver(null, callback, 'a', sender);
    stop();
    return [sender];
  });
  expect(collected).toBe(true);
  stop();
});

test('removing for what is not a target does nothing', () => {
  const center = new NotificationCenter();
  center.removeObserver(null, 'a');
  expect([null, undefined, 1].map((target) => center.removeAllObservers(target))).toEqual([
    0, 0, 0,
  ]);
});
