import fc from 'fast-check';
import { test } from 'vitest';
import { loadEngine } from '../build/baseline.js';
import { Scheduler } from '../src/index.ts';
import { calmScenarios, playCalmly } from './support/calm-scenarios.js';
import { expectSameLog } from './support/helpers.js';

test('the calls are those of the real cocos2d-html5 scheduler', () => {
  const cc = loadEngine();
  fc.assert(
    fc.property(calmScenarios, (scenario) => {
      expectSameLog(
        playCalmly(scenario, new Scheduler()),
        playCalmly(scenario, new cc.Scheduler()),
      );
    }),
    { numRuns: 3 * fc.readConfigureGlobal().numRuns },
  );
});
