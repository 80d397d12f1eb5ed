// Bounds on the work that the core does, counted by the debug build.

import { describe, expect, inject, test } from 'vitest';
import { Scheduler, useBackend } from '../src/index.ts';
import { startDebugCore } from './support/debug-core.js';
import { frames } from './support/helpers.js';

function counted(timing) {
  const core = startDebugCore();
  useBackend(core);
  return { scheduler: new Scheduler({ timing }), work: core.work };
}

describe.runIf(inject('build') === 'debug').each(['cocos', 'exact'])('with %s timing', (timing) => {
  test('a frame examines the timers that are due, and few others', () => {
    const { scheduler, work } = counted(timing);
    let calls = 0;
    for (let id = 1; id <= 10_000; id++)
      scheduler.schedule(() => calls++, { _id: id }, 5 + id / 100);
    frames(scheduler, 2, 1 / 60);
    // The debug build counts its wakes afresh every 64 frames.
    const { examined } = work(() => frames(scheduler, 50, 1 / 8));
    expect(calls).toBeGreaterThan(100);
    expect(examined).toBeLessThan(2 * calls + 600);
  });

  test('a frame with nothing due is one call into the core', () => {
    const { scheduler, work } = counted(timing);
    for (let id = 1; id <= 1000; id++) scheduler.schedule(() => {}, { _id: id }, 100);
    frames(scheduler, 2, 1 / 60);
    expect(work(() => scheduler.update(1 / 60))).toEqual({ calls: 1, examined: 0 });
  });
});
