import { getEventListeners } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import * as tickwork from '../src/index.ts';
import { frames } from './support/helpers.js';

const { createTimeouts, Director, Scheduler } = tickwork;

test('timeouts take milliseconds and extra arguments, and follow the time scale', () => {
  const scheduler = new Scheduler({ timing: 'exact' });
  const { setTimeout, setInterval, clearTimeout, clearInterval } = createTimeouts(scheduler);
  const callback = vi.fn();
  setTimeout(callback, 1500, 'once', 1);
  clearInterval(setTimeout(callback, 10, 'cleared'));
  const interval = setInterval(callback, '1000');
  scheduler.setTimeScale(0.5);
  frames(scheduler, 5);
  clearTimeout(interval);
  clearTimeout(undefined);
  frames(scheduler, 5);
  expect([callback.mock.calls, scheduler.size]).toEqual([[[], ['once', 1], []], 0]);
});

test("the exported ones run on the shared director's time, and stop while it is paused", () => {
  const director = Director.getInstance();
  const callback = vi.fn();
  tickwork.setTimeout(callback, -5);
  director.pause();
  for (let frame = 0; frame < 3; frame++) director.tick(1);
  expect(callback).not.toHaveBeenCalled();
  director.resume();
  for (let frame = 0; frame < 3; frame++) director.tick(1);
  expect(callback).toHaveBeenCalledOnce();
  expect(() => tickwork.setInterval('code', 1)).toThrow(/callback.*"code"/);
});

describe('wait', () => {
  test('resolves on game time, and stops listening to its signal', async () => {
    const scheduler = new Scheduler({ timing: 'exact' });
    const { signal } = new AbortController();
    const resolvedAt = scheduler.wait(2, { signal }).then(() => scheduler.now);
    for (let frame = 0; frame < 4; frame++) await scheduler.update(1);
    expect([await resolvedAt, getEventListeners(signal, 'abort')]).toEqual([2, []]);
  });

  test("rejects with the signal's reason, before or after it starts, and leaves no timer", async () => {
    const scheduler = new Scheduler();
    const controller = new AbortController();
    const waiting = scheduler.wait(2, controller);
    controller.abort('stop');
    await expect(waiting).rejects.toBe('stop');
    await expect(scheduler.wait(2, controller)).rejects.toBe('stop');
    await expect(scheduler.wait('long')).rejects.toThrow(/seconds.*"long"/);
    expect(scheduler.size).toBe(0);
  });
});
