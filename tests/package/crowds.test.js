// At this size a cost that grows with the square does not finish, and a spread overflows the stack.

import { describe, expect, test } from 'vitest';
import { NotificationCenter } from '../../dist/index.js';
import { runModule } from './run.js';

const SIZE = 500_000;

describe.each(['target', 'callback', 'name', 'sender'])('observers that differ by %s', (part) => {
  function crowd() {
    const center = new NotificationCenter();
    const heard = { count: 0 };
    const make = {
      target: () => ({}),
      callback: () => () => heard.count++,
      name: (index) => `name ${index}`,
      sender: () => ({}),
    };
    const common = { target: {}, callback: make.callback(), name: 'hit' };
    const observers = Array.from({ length: SIZE }, (_, index) => ({
      ...common,
      [part]: make[part](index),
    }));
    const add = ({ target, callback, name, sender }) =>
      center.addObserver(target, callback, name, sender);
    const postAll = () => {
      for (const name of new Set(observers.map(({ name }) => name))) center.postNotification(name);
      return heard.count;
    };
    observers.forEach(add);
    return { center, observers, add, postAll };
  }

  test('are added once each, and removed together', () => {
    const { center, observers, add, postAll } = crowd();
    observers.forEach(add);
    expect(postAll()).toBe(SIZE);
    let removed = 0;
    for (const { target } of observers) removed += center.removeAllObservers(target);
    expect([removed, postAll()]).toEqual([SIZE, SIZE]);
  });

  test('let one come and go among them, and are removed by name', () => {
    const { center, observers, add, postAll } = crowd();
    const visitor = { ...observers[0], ...(part === 'name' ? { name: 'visit' } : { target: {} }) };
    for (let visit = 0; visit < SIZE; visit++) {
      add(visitor);
      center.removeObserver(visitor.target, visitor.name);
    }
    expect(postAll()).toBe(SIZE);
    for (const { target, name } of observers) center.removeObserver(target, name);
    expect(postAll()).toBe(SIZE);
  });
});

test('a centre holds more targets than one WeakMap can', () => {
  const printed = runModule(
    `import { NotificationCenter } from 'tickwork';
    const center = new NotificationCenter();
    const targets = Array.from({ length: 3e6 }, () => ({}));
    const callback = () => {};
    for (const target of targets) center.addObserver(target, callback, 'hit');
    console.log(targets.reduce((sum, target) => sum + center.removeAllObservers(target), 0));`,
    ['--max-old-space-size=6144'],
  );
  expect(printed).toBe('3000000');
});
