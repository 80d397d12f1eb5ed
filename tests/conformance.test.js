import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { replay } from './conformance/replay.js';
import { withInvariants } from './support/debug-core.js';

describe.each(['cases', 'recorded', 'differences'])('%s', (file) => {
  const lines = readFileSync(`tests/conformance/${file}.jsonl`, 'utf8').trim().split('\n');
  test.each(lines.map((line) => JSON.parse(line)))('$name', (scenario) => {
    expect(withInvariants(() => replay(new Scheduler(), scenario))).toEqual(scenario.log);
  });
});
