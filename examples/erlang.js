// A simulated queue's mean wait agrees with theory.

import assert from 'node:assert/strict';
import simulateWait, { BANK, erlangWait } from './queue/model.js';

const simulated = simulateWait({ ...BANK, seconds: 2_000_000, seed: 1 });
const expected = erlangWait(BANK);

console.log(`Mean wait: ${simulated.toFixed(3)} s simulated, ${expected.toFixed(3)} s by Erlang C`);
assert.ok(Math.abs(simulated / expected - 1) < 0.02);
