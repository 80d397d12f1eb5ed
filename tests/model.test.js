import fc from 'fast-check';
import { describe, test } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { expectSameLog } from './support/helpers.js';
import { CocosModel, ExactModel } from './support/model.js';
import { BINARY_TIMES, METHODS, play, ROUNDING_TIMES, scenarios } from './support/scenarios.js';
import { ScopeModel } from './support/scope-model.js';
import { HANDLE_METHODS, SCOPE_METHODS } from './support/scope-steps.js';

const { unscheduleAllWithMinPriority, pauseAllTargetsWithMinPriority, ...LOCAL_METHODS } = METHODS;

function agreesWithModel(timing, shape, { share = 1, schedulers = 1, onCall } = {}) {
  const PlainModel = timing === 'exact' ? ExactModel : CocosModel;
  const Model = shape.methods?.after ? ScopeModel : PlainModel;
  const several = (make) => Array.from({ length: schedulers }, make);
  const property = fc.property(scenarios(shape), (scenario) => {
    const ours = several(() => new Scheduler({ timing }));
    const log = withInvariants(() => play(scenario, ours, { onCall }));
    for (const scheduler of ours) scheduler.dispose();
    expectSameLog(
      log,
      play(
        scenario,
        several(() => new Model(timing)),
      ),
    );
  });
  fc.assert(property, {
    numRuns: Math.ceil(fc.readConfigureGlobal().numRuns * share),
    endOnFailure: share < 1,
  });
}

describe.each([
  ['cocos', ROUNDING_TIMES, { ...METHODS, setElapsed: 12 }],
  ['exact', BINARY_TIMES, { ...METHODS, nextDueIn: 6 }],
])('%s timing agrees with the model', (timing, times, methods) => {
  test('when callbacks change the schedule', () => {
    agreesWithModel(timing, { times, methods }, { share: 3 });
  });

  test('when one target has many timers', () => {
    const shape = { times, methods, targets: 2, callbacks: 24, timers: 30, frames: 15 };
    agreesWithModel(timing, shape, { share: 0.5 });
  });

  test('when schedulers are nested', () => {
    agreesWithModel(timing, { times, methods, targets: 9, timers: 20 }, { schedulers: 3 });
  });

  test('with hundreds of timers', () => {
    const shape = { times, methods: LOCAL_METHODS, targets: 150, timers: 300, frames: 6 };
    agreesWithModel(timing, shape, { share: 0.05 });
  });

  test('when memory grows inside callbacks', () => {
    const ballast = new Scheduler().createBatch(() => {});
    let calls = 0;
    const onCall = () => {
      if (++calls % 50 || ballast.size > 400_000) return;
      for (let id = ballast.size, end = id + 4000; id < end; id++) ballast.schedule(id, 1);
    };
    agreesWithModel(timing, { times, methods }, { share: 0.5, onCall });
  });
});

describe.each([
  ['cocos', { ...BINARY_TIMES, scales: [...BINARY_TIMES.scales, 0.25, -1] }],
  ['exact', { ...BINARY_TIMES, intervals: BINARY_TIMES.intervals.filter((each) => each > 0) }],
])('with %s timing, the model agrees', (timing, given) => {
  // The model is slow, so frames are short and intervals long.
  const times = { ...given, dts: [1 / 64, 1 / 16, 1 / 8, 0.5, 0] };
  const withHandles = { ...METHODS, ...HANDLE_METHODS };
  const withScopes = { ...withHandles, ...SCOPE_METHODS };

  test('on handles, beside timers and updates', () => {
    agreesWithModel(timing, { times, methods: withHandles, frames: 12 }, { share: 0.6 });
  });

  test('on scopes, and on what they do to their targets', () => {
    agreesWithModel(timing, { times, methods: withScopes, frames: 12 });
  });

  test('on hundreds of handles in scopes', () => {
    const methods = { ...LOCAL_METHODS, ...HANDLE_METHODS, ...SCOPE_METHODS, every: 60, after: 60 };
    const shape = {
      times: { ...times, dts: [1 / 64, 1 / 8] },
      methods,
      targets: 40,
      timers: 300,
      frames: 4,
    };
    agreesWithModel(timing, shape, { share: 0.03 });
  });
});

describe('cocos timing agrees with the model', () => {
  test('with enough timers for five levels of the wake tree', () => {
    const times = { ...ROUNDING_TIMES, intervals: [0.1, 0.3, 1, 5, 20], dts: [0.05, 0.1] };
    const { query, ...methods } = LOCAL_METHODS;
    const shape = { times, methods, targets: 70_001, timers: 140_000, frames: 6 };
    agreesWithModel('cocos', shape, { share: 0.01 });
  });

  test('across billions of seconds, forwards and backwards', () => {
    const times = {
      dts: [1 / 60, 0.1, 1e-7, 1e9, 3e9, -1e9, 1e15, -0.3],
      intervals: [0.05, 0.3, 1e-6, 1e9 + 0.05, 4e9, 1e15],
      delays: [0, 0, 0.15, 1e9 + 0.1],
      scales: [1, 1, -1, 0.1],
    };
    agreesWithModel('cocos', { times, frames: 80 });
  });
});
