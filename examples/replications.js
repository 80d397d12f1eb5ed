// Independent runs of the queue on worker threads, with the same results as on one thread.

import assert from 'node:assert/strict';
import { Piscina } from 'piscina';
import simulateWait, { BANK } from './queue/model.js';

const runs = Array.from({ length: 20 }, (_, index) => ({
  ...BANK,
  seconds: 50_000,
  seed: index + 1,
}));
const pool = new Piscina({ filename: new URL('queue/model.js', import.meta.url).href });

let finished = 0;
async function runWithProgress(run) {
  const wait = await pool.run(run);
  process.stderr.write(
    `\r[${'#'.repeat(++finished).padEnd(runs.length)}] ${finished}/${runs.length}`,
  );
  return wait;
}

const waits = await Promise.all(runs.map(runWithProgress));
await pool.destroy();

console.log(
  `\nMean wait: ${(waits.reduce((sum, wait) => sum + wait) / waits.length).toFixed(3)} s`,
);
assert.deepEqual(waits, runs.map(simulateWait));
