import fc from 'fast-check';
import { describe, expect, inject, test, vi } from 'vitest';
import { Scheduler, useBackend } from '../src/index.ts';
import { save } from '../src/save/index.ts';
import { startDebugCore, withInvariants } from './support/debug-core.js';
import { collectGarbage, expectSameLog, frames, isCollected } from './support/helpers.js';
import { playWhole, programs, Rewindable } from './support/rewindable.js';

function mark(world) {
  const copy = (state) =>
    Object.fromEntries(
      Object.entries(state).map(([key, value]) => [key, value.slice?.() ?? value]),
    );
  const [snapshot, state, log] = [world.scheduler.snapshot(), copy(world.state), world.log.slice()];
  return () => {
    world.scheduler.restore(snapshot);
    Object.assign(world, { state: copy(state), log: log.slice() });
  };
}

/** Goes off into other futures, comes back, and goes forward again to where it was. */
function wander() {
  let toEarlier;
  return (world, index) => {
    const { frames: all } = world.program;
    const stray = (count) => {
      for (let step = 1; step <= count; step++) {
        world.change(all[(3 * index + step) % all.length]);
        world.advance(all[(index + 2 * step) % all.length]);
      }
    };
    const toPresent = mark(world);
    stray(index % 3);
    if (index % 2) toEarlier();
    stray(1);
    toPresent();
    toEarlier = toPresent;
  };
}

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  test.each([
    ['a few', {}, 1],
    ['thousands of', { targets: 1100, timers: 2600, frames: 3 }, 0.03],
  ])('the run after a restore of %s timers is the run that never stopped', (_, shape, share) => {
    const property = fc.property(programs(timing, shape), (program) => {
      const start = () => new Rewindable(program, new Scheduler({ timing }));
      expectSameLog(
        withInvariants(() => playWhole(start(), wander())),
        playWhole(start()),
      );
    });
    fc.assert(property, {
      numRuns: Math.ceil(fc.readConfigureGlobal().numRuns * share),
      endOnFailure: share < 1,
    });
  });

  test('what had ended is back, and what was made since does nothing', () => {
    const scheduler = new Scheduler({ timing });
    const [kept, late] = [vi.fn(), vi.fn()];
    const scope = scheduler.scope();
    const timer = scope.after(1, kept);
    const batch = scheduler.createBatch(kept);
    batch.schedule(1, 1, 0);
    const snapshot = scheduler.snapshot();
    frames(scheduler, 2);
    batch.dispose();
    const lateTimer = scheduler.after(1, late);
    const lateScope = scheduler.scope();
    const lateBatch = scheduler.createBatch(late);
    lateBatch.schedule(1, 1);
    scheduler.restore(snapshot);

    const heir = scheduler.scope();
    heir.after(1, kept);
    for (const method of ['pause', 'cancel']) lateTimer[method]();
    for (const method of ['pause', 'clear']) lateScope[method]();
    lateScope.scope().after(1, late);
    expect([timer.isActive, lateTimer.isActive, lateBatch.size, scheduler.now]).toEqual([
      true,
      false,
      0,
      0,
    ]);
    kept.mockClear();
    frames(scheduler, 3);
    expect([kept.mock.calls.length, late.mock.calls.length]).toEqual([3, 0]);
  });

  test('targets are found again across the size at which their keys are hashed', () => {
    const scheduler = new Scheduler({ timing });
    const callback = () => {};
    const targets = Array.from({ length: 70_000 }, (_, index) => ({
      uuid: `${index % 3}.${index}`,
    }));
    const found = () => targets.filter((target) => scheduler.isScheduled(callback, target)).length;
    const upTo = (count) => {
      for (const target of targets.slice(0, count)) scheduler.schedule(callback, target, 1);
      return scheduler.snapshot();
    };
    const snapshots = { 10: upTo(10), 69000: upTo(69_000), 70000: upTo(70_000) };
    for (const count of [69_000, 10, 70_000]) {
      scheduler.restore(snapshots[count]);
      expect(found()).toBe(count);
    }
  });

  test('a restore touches no other scheduler, and takes no snapshot of another', () => {
    const [parent, child] = [new Scheduler({ timing }), new Scheduler({ timing })];
    parent.scheduleUpdate(child);
    const snapshot = parent.snapshot();
    const timer = child.after(5, () => {});
    parent.update(2);
    parent.restore(snapshot);
    expect([parent.now, child.now, timer.remaining]).toEqual([0, 2, 3]);
    expect(() => child.restore(snapshot)).toThrow(/snapshot must be one that this scheduler took/);
    expect(() => child.restore()).toThrow(/got undefined/);
  });

  describe.each([
    ['snapshot', (scheduler) => scheduler.snapshot()],
    ['restore', (scheduler, snapshot) => scheduler.restore(snapshot)],
    ['save', (scheduler) => save(scheduler, () => 'name')],
  ])('%s refuses', (method, act) => {
    test.each([
      [
        'process',
        (scheduler) =>
          scheduler.spawn(
            (function* () {
              yield 1;
            })(),
          ),
      ],
      ['wait', (scheduler) => scheduler.wait(1)],
      ['wait', (scheduler) => scheduler.scope().wait(1)],
    ])('while a %s is pending', (kind, begin) => {
      const scheduler = new Scheduler({ timing });
      const snapshot = scheduler.snapshot();
      begin(scheduler);
      expect(() => act(scheduler, snapshot)).toThrow(
        `${method} was called while a ${kind} is pending`,
      );
      scheduler.update(1);
      expect(() => act(scheduler, snapshot)).not.toThrow();
    });

    test('inside a frame or a process, and once disposed', () => {
      const scheduler = new Scheduler({ timing });
      const snapshot = scheduler.snapshot();
      scheduler.after(1, () => act(scheduler, snapshot));
      expect(() => scheduler.update(1)).toThrow(`${method} was called from inside`);
      const process = (function* () {
        yield act(scheduler, snapshot);
      })();
      expect(() => scheduler.spawn(process)).toThrow(/a process is pending/);
      scheduler.dispose();
      expect(() => act(scheduler, snapshot)).toThrow(/disposed/);
    });
  });
});

test('a dropped snapshot holds nothing', async () => {
  const scheduler = new Scheduler();
  const use = () => {
    const target = {};
    scheduler.schedule(() => {}, target, 1);
    scheduler.restore(scheduler.snapshot());
    scheduler.unscheduleAllForTarget(target);
    return [target];
  };
  expect(await isCollected(use)).toBe(true);
});

test.runIf(inject('build') === 'debug')(
  'rolling back for ever leaves linear memory flat',
  async () => {
    const core = startDebugCore();
    useBackend(core);
    const scheduler = new Scheduler({ timing: 'exact' });
    const batch = scheduler.createBatch(() => {});
    const weights = [];
    for (let stage = 0; stage < 8; stage++) {
      for (let frame = 0; frame < 1000; frame++) {
        scheduler.scope().after(0.5, () => {});
        batch.scheduleAt(frame, scheduler.now + 1);
        scheduler.update(1 / 64);
      }
      const snapshot = scheduler.snapshot();
      await collectGarbage();
      scheduler.scope();
      scheduler.unscheduleAll();
      scheduler.restore(snapshot);
      weights.push(core.exports.bytesInUse());
    }
    expect(weights[7]).toBeLessThan(1.2 * weights[2]);
    scheduler.dispose();
    expect(core.exports.bytesInUse()).toBe(0);
  },
);

test("a target's many timers are not taken for those of the next to have its id", () => {
  const scheduler = new Scheduler();
  const [crowded, other] = [{}, { update() {} }];
  const callbacks = Array.from({ length: 12 }, () => () => {});
  const fill = () => callbacks.map((callback) => scheduler.schedule(callback, crowded, 1));
  scheduler.scheduleUpdate(other);
  fill();
  const snapshot = scheduler.snapshot();
  scheduler.unscheduleAll();
  fill();
  scheduler.restore(snapshot);
  expect([crowded, other].map((target) => scheduler.isScheduled(callbacks[0], target))).toEqual([
    true,
    false,
  ]);
});

test("a snapshot keeps a target's scope, though the target has had another since", async () => {
  const scheduler = new Scheduler();
  const target = {};
  const without = scheduler.snapshot();
  scheduler.scope(target).setTimeScale(2);
  const withScope = scheduler.snapshot();
  scheduler.restore(without);
  expect(scheduler.scope(target).getTimeScale()).toBe(1);
  await collectGarbage();
  scheduler.scope();
  scheduler.restore(withScope);
  expect(scheduler.scope(target).getTimeScale()).toBe(2);
});
