import { expect, test } from 'vitest';
import { install } from '../../src/cocos/index.ts';
import { Scheduler } from '../../src/index.ts';

test('the code under test is the loosely compiled one', () => {
  // Only a loose class has enumerable methods.
  expect(Object.keys(Scheduler.prototype)).toContain('schedule');
  expect(String(install)).toMatch(/\bvar\b/);
  expect(String(install)).not.toMatch(/=>|\b(let|const) /);
});
