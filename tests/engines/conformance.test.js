import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { PINNED_HASH, pinnedRun } from '../support/pinned-run.js';
import { runInFirefox, runInJsc } from './engines.js';

const read = (file) => readFileSync(file, 'utf8');
const FILES = ['cases', 'recorded', 'differences'];
const ALL_BUILDS = ['simd', 'scalar', 'js'];

const scenarios = FILES.map((file) =>
  read(`tests/conformance/${file}.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

const scriptFor = (builds) => `${read('dist/tickwork.min.js')}
  ${read('tests/conformance/replay.js').replace(/^export /gm, '')}
  const scenarios = ${JSON.stringify(scenarios)};
  const results = { chosen: new tickwork.Scheduler().backend };
  for (const build of ${JSON.stringify(builds)}) {
    tickwork.useBackend(build);
    results[build] = {
      backend: new tickwork.Scheduler().backend,
      hash: (${pinnedRun})(tickwork.Scheduler, 60),
      logs: scenarios.map((file) => file.map((each) => replay(new tickwork.Scheduler(), each))),
    };
  }
  print('results ' + JSON.stringify(results));`;

function resultsOf(runIn, builds) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwork-'));
  try {
    const script = join(folder, 'script.js');
    writeFileSync(script, scriptFor(builds));
    const output = runIn(script, folder);
    const [, json] = output.match(/^results (.*)/m) ?? [];
    if (!json) throw new Error(`The engine printed no results:\n${output}`);
    return JSON.parse(json);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

describe.each([
  ['Firefox', runInFirefox, ALL_BUILDS],
  ['JavaScriptCore', (script) => runInJsc(script, []), ALL_BUILDS],
  // Its interpreter refuses SIMD.
  [
    'JavaScriptCore without its JIT',
    (script) => runInJsc(script, ['--useJIT=false']),
    ['scalar', 'js'],
  ],
])('%s', (_, runIn, builds) => {
  let results;
  beforeAll(() => {
    results = resultsOf(runIn, builds);
  });

  test(`takes the ${builds[0]} build by itself`, () => {
    expect(results.chosen).toBe(builds[0]);
  });

  describe.each(builds)('on the %s build', (build) => {
    test('gives the pinned hash', () => {
      expect(results[build]).toMatchObject({ backend: build, hash: PINNED_HASH });
    });

    test.for(FILES)('passes %s.jsonl', (file) => {
      const index = FILES.indexOf(file);
      expect(results[build].logs[index]).toEqual(scenarios[index].map(({ log }) => log));
    });
  });
});
