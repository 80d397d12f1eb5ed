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

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  test('an interval does not drift, and ties with a timeout in the order of setting', () => {
    const scheduler = new Scheduler({ timing });
    const { setTimeout, setInterval } = createTimeouts(scheduler);
    let [steps, seen] = [0];
    setInterval(() => steps++, 100);
    setTimeout(() => (seen = steps), 300);
    frames(scheduler, 3600, 1 / 60);
    expect([steps, seen]).toEqual([600, 3]);
  });

  test('polling with a zero timeout lets time pass, as nested ones take 4 ms', () => {
    const scheduler = new Scheduler({ timing });
    const { setTimeout } = createTimeouts(scheduler);
    const times = [];
    const poll = () => times.push(Math.round(1000 * scheduler.now)) && setTimeout(poll);
    setTimeout(poll);
    scheduler.update(0.013);
    expect(times).toEqual([0, 0, 0, 0, 0, 0, 4, 8, 12]);
  });

  test('an interval of 0 runs once a frame, though every target has one key', () => {
    const scheduler = new Scheduler({ timing, targetKey: () => 'shared' });
    const { setInterval, clearInterval } = createTimeouts(scheduler);
    const callback = vi.fn();
    const intervals = [setInterval(callback), setInterval(callback, 0)];
    scheduler.update(1);
    callback.mockClear();
    frames(scheduler, 2);
    clearInterval(intervals[0]);
    frames(scheduler, 1);
    expect(callback).toHaveBeenCalledTimes(5);
  });

  test.each(['unscheduleAll', 'dispose'])('%s rejects a wait that has a signal', async (method) => {
    const scheduler = new Scheduler({ timing });
    const { signal } = new AbortController();
    const waiting = scheduler.wait(2, { signal });
    scheduler[method]();
    expect(getEventListeners(signal, 'abort')).toEqual([]);
    await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
  });
});
