// The benchmark kit, as someone who brings a scheduler or a workload uses it. No timing is asserted.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { useBackend } from 'tickwork';
import { afterAll, describe, expect, test } from 'vitest';
import { checkDriver, checkRound, workloadIn } from '../../bench/loading.ts';
import { bestPeer, markdownTable, suiteTable } from '../../bench/results.ts';
import createTickwork from '../../bench/subjects/tickwork.ts';
import { runTrial } from '../../bench/trial.ts';
import { lineUp, verdictOn } from '../../bench/verdict.ts';
import { WORKLOADS } from '../../bench/workloads/index.ts';
import { World } from '../../bench/world.ts';

const EXAMPLE = 'examples/own-scheduler.adapter.js';
const DIFFERENT = 'different work';

const folder = mkdtempSync(join(tmpdir(), 'tickwork-kit-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, source) {
  writeFileSync(join(folder, name), source);
  return join(folder, name);
}

/** An adapter file in which `create` is the example's function. */
const adapter = (name, source) =>
  file(name, `import create from ${JSON.stringify(resolve(EXAMPLE))};\n${source}`);

function bench(workloads, peers, ...options) {
  const json = file('run.json', '{}');
  const chosen = ['--workload', workloads, '--peer', peers.join(), '--json', json];
  const size = options.includes('--size') ? [] : ['--size', '10'];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'bench/cli.ts', ...chosen, ...size, '--time', '2', ...options],
    { encoding: 'utf8' },
  );
  const rows = JSON.parse(readFileSync(json, 'utf8')).suites?.[0].rows;
  return { status, stdout, stderr, rows };
}

function succeeds(...options) {
  const run = bench(...options);
  expect(run.status, run.stderr).toBe(0);
  return run;
}

const kinds = (row) => row.subjects.map((_, index) => verdictOn(row, index)?.kind);

describe('ranking', () => {
  test('the example adapter does the same work as tickwork, and skips what it lacks', () => {
    const { stdout, rows } = succeeds('sparse,oneshots', [EXAMPLE]);
    expect(kinds(rows[0])).toEqual(['same', 'same']);
    expect(stdout).toMatch(/\| sparse .* [\d.]+× /);
    expect(stdout).toMatch(/\| oneshots .* – /);
    expect(stdout).toContain('skips oneshots: it has no `once`');
  });

  test('a wrong dt or an empty scheduler is not ranked, even where no call is due', () => {
    const wrongDt = adapter(
      'tickwork-wrong-dt.mjs',
      `export default () => {
        const driver = create();
        return { ...driver, every: (callback, ...rest) => driver.every(function (dt) { callback.call(this, 1000 * dt); }, ...rest) };
      };`,
    );
    const empty = file(
      'empty.mjs',
      `export default () => ({ rules: 'own', update() {}, every() {}, cancel() {} });`,
    );
    const { stdout, rows } = succeeds('sparse,churn', [wrongDt, empty]);
    for (const row of rows) {
      expect(kinds(row)).toEqual(['same', DIFFERENT, DIFFERENT]);
      expect(bestPeer(row)).toBeUndefined();
    }
    expect(stdout).toMatch(/\| churn .*\(different work\).*\(different work\)/);
    expect(stdout).not.toContain('×');
    expect(stdout).toContain('on churn: its `every` does not');
  });

  test('rules of its own excuse another dt, but not far fewer calls', () => {
    const withOwnRules = (name, most) =>
      adapter(
        name,
        `export default () => {
          const driver = create();
          let count = 0;
          return { ...driver, rules: 'own', every: (callback, ...rest) => ++count > ${most} || driver.every(function () { callback.call(this, 1); }, ...rest) };
        };`,
      );
    const peers = [withOwnRules('own.mjs', Infinity), withOwnRules('capped.mjs', 50)];
    const [row] = succeeds('dense', peers, '--size', '200').rows;
    expect(kinds(row)).toEqual(['same', 'other rules', DIFFERENT]);
    expect(bestPeer(row).name).toBe(peers[0]);
  });

  test('a workload file is checked over its first seconds, and its round may be an instance', () => {
    const workload = file(
      'round.mjs',
      `class Round {
        constructor(driver) { this.driver = driver; }
        step(dt) { this.driver.update(dt); }
      }
      export default { needs: ['every'], setUp(world, size) {
        world.populate(size, [1, 2]);
        return new Round(world.driver);
      } };`,
    );
    const capped = adapter(
      'capped-cocos.mjs',
      `export default () => {
        const driver = create();
        let count = 0;
        return { ...driver, every: (...timer) => ++count > 50 || driver.every(...timer) };
      };`,
    );
    const [row] = succeeds(workload, [EXAMPLE, capped], '--size', '200').rows;
    expect(kinds(row)).toEqual(['same', 'same', DIFFERENT]);
  });

  test('the baseline stays ranked where it meets its own fault, and says so', () => {
    const { stdout, rows } = succeeds('burst', ['cocos'], '--size', '100');
    expect(bestPeer(rows[0]).name).toBe('cocos');
    expect(stdout).toContain('(engine fault, 50 calls)');
  });

  test.each([
    ['cancel', 'churn'],
    ['once', 'burst'],
    ['schedule', 'game'],
    ['pause', 'pauseTarget'],
    ['retune', 'retune'],
    ['isScheduled', 'isScheduled'],
    ['getRemaining', 'getRemaining'],
    ['nextDueIn', 'nextDueIn'],
    ['clearTarget', 'clearTargets'],
    ['clearAll', 'clearAll'],
    ['pauseAll', 'pauseAll'],
    ['unscheduleUpdate', 'scheduleUpdate'],
    ['wait', 'wait'],
  ])('a %s that does nothing fails the trial of %s', async (method, workload) => {
    const failedOf = async (create) =>
      (await runTrial(create, WORKLOADS[workload], { timing: 'cocos' })).failed;
    expect(await failedOf(createTickwork)).toBeUndefined();
    expect(await failedOf((variant) => ({ ...createTickwork(variant), [method]() {} }))).toBe(
      method,
    );
  });

  test.each(['cancel', 'clearTarget', 'clearAll', 'pause'])(
    'a %s that does nothing fails a trial that has only one-shots',
    async (method) => {
      const failedOf = async (create) =>
        (await runTrial(create, { needs: ['once', method] }, { timing: 'cocos' })).failed;
      expect(await failedOf(createTickwork)).toBeUndefined();
      expect(await failedOf((variant) => ({ ...createTickwork(variant), [method]() {} }))).toBe(
        method,
      );
    },
  );

  const figure = (median, checksum, more) => ({
    median,
    checksum,
    checkedCalls: 100,
    callsPerRound: 10,
    trial: { rules: 'cocos', checksum: 'trial' },
    ...more,
  });
  const rowOf = (subjects, ...results) => ({
    workload: 'sparse',
    size: 10,
    runtime: 'node',
    subjects,
    results,
  });

  test('no table takes a ratio from different work', () => {
    const row = rowOf(
      ['tickwork', 'cocos', 'floor'],
      figure(2, 'a'),
      figure(1, 'b'),
      figure(8, 'a'),
    );
    const pair = rowOf(['tickwork', 'cocos'], ...row.results.slice(0, 2));
    const targets = (each) => suiteTable({ name: 'small', rows: [{ ...each, target: 3 }] });
    expect(targets(row)).toMatch(/\| floor .*\| 4× .*\| same /);
    expect(targets(pair)).toMatch(/\| +\| 3× +\| different work \|/);
    expect(suiteTable({ name: 'sweep', rows: [row] })).toMatch(/\| sparse +\| different work \|/);
  });

  test('a scheduler too slow to reach a call while timed is still ranked', () => {
    const slow = figure(9, 'a', { callsPerRound: 0 });
    expect(bestPeer(rowOf(['tickwork', 'cocos'], figure(3, 'a'), slow)).ratio).toBe(3);
  });

  test('a path stays text in a table', () => {
    expect(markdownTable(['__a__/*b*|[c]<d>/e_f.js'], [])).toContain(
      String.raw`\_\_a\_\_/\*b\*\|\[c\]\<d>/e_f.js`,
    );
  });
});

describe('the subject that ratios are against', () => {
  test('is tickwork:exact when that is named', () => {
    const { stdout, rows } = succeeds('dense', ['flatqueue', 'tickwork:exact']);
    const [row] = rows;
    expect(row.subjects).toEqual(['tickwork:exact', 'tickwork', 'flatqueue']);
    expect(verdictOn(row, 2).kind).toBe('same');
    expect(bestPeer(row).ratio).toBe(row.results[2].median / row.results[0].median);
    expect(stdout).toContain('Ratios are against tickwork:exact.');
  });

  test.each([
    ['cocos', 'tickwork cocos'],
    ['cocos tickwork-batch:js', 'tickwork-batch:js tickwork cocos'],
    ['cocos tickwork:exact', 'tickwork:exact tickwork cocos'],
    ['exact.js', 'tickwork:exact tickwork exact.js'],
    ['exact.js cocos', 'tickwork tickwork:exact exact.js cocos'],
    ['tickwork-fork.js', 'tickwork tickwork-fork.js'],
  ])('comes first for --peer %s', (named, subjects) => {
    expect(lineUp(named.split(' '), new Map([['exact.js', 'exact']])).join(' ')).toBe(subjects);
  });
});

describe('files', () => {
  const pause = 'await new Promise((resolve) => setTimeout(resolve, 1));';
  const waiting = adapter(
    'waiting.ts',
    `${pause} export default async (): Promise<object> => { ${pause} return create(); };`,
  );

  test.each(['node', 'jitless', 'chromium'])(
    'an adapter and a workload may wait, in %s',
    (runtime) => {
      const workload = file(
        'waiting.workload.mts',
        `${pause} export { default } from ${JSON.stringify(resolve('examples/spawners.workload.js'))};`,
      );
      const [row] = succeeds(workload, [waiting], '--runtime', runtime).rows;
      expect(kinds(row)).toEqual(['same', 'same']);
      expect(row.results[1].checkedCalls).toBeGreaterThan(0);
    },
  );

  test.each(['warm', 'first'])(
    'an asynchronous adapter can start over in each %s round',
    (start) => {
      expect(kinds(succeeds('loading', [waiting], '--start', start).rows[0])).toEqual([
        'same',
        'same',
      ]);
    },
  );

  test('CommonJS works, and a file may print, leave a timer running and read its neighbours', () => {
    file('rules.txt', 'cocos');
    const common = file(
      'common.cjs',
      `const create = require(${JSON.stringify(resolve(EXAMPLE))}).default;
      const rules = require('node:fs').readFileSync(__dirname + '/rules.txt', 'utf8');
      setInterval(() => process.stdout.write('tick'), 1);
      module.exports = () => ({ ...create(), rules });`,
    );
    const module = adapter(
      'module.mjs',
      `import { readFile } from 'node:fs/promises';
      const rules = await readFile(new URL('rules.txt', import.meta.url), 'utf8');
      export default () => ({ ...create(), rules });`,
    );
    const workload = file(
      'bytes.cjs',
      `exports.default = { needs: ['every'], measures: 'memory', setUp(world, size) {
        const targets = world.addTargets(size / 2);
        return { step: () => world.schedulePairs(targets, [0.1, 0.2]) };
      } };`,
    );
    const { stdout, rows } = succeeds(workload, [common, module]);
    expect(kinds(rows[0])).toEqual(['same', 'same', 'same']);
    expect(stdout).toMatch(/\d B /);
    expect(stdout).toMatch(/^[^×]*Give a larger --size/);
  });

  test.each(
    [
      ['export const driver = {};', 'needs a default export'],
      [
        'export default () => ({ every() {}, update: () => Promise.resolve() });',
        '`update` returns a promise',
      ],
      ["export default () => { throw new Error('no licence'); };", 'no licence'],
      ['export default () => new Promise(() => {});', 'a promise never settled'],
      ["import 'no-such-package'; export default 1;", 'Could not resolve "no-such-package"'],
      ["throw new Error('no canvas');", 'no canvas', 'chromium'],
    ].map(([source, cause, runtime = 'node']) => [source, cause, runtime]),
  )('%s is reported as: %s', (source, cause, runtime) => {
    const path = file('faulty.mjs', source);
    const { status, stderr } = bench('sparse', [path], '--runtime', runtime);
    expect(status).toBe(1);
    expect(stderr).toContain(`${path} failed on sparse`);
    expect(stderr).toContain(cause);
  });

  test('a mistake in a driver or a workload is named', () => {
    const update = () => {};
    const check = (driver) => () => checkDriver(driver, ['every']);
    class Misspelt {
      update() {}
      evrey() {}
    }
    expect(check(new Misspelt())).toThrow('has `evrey` but no `every`');
    expect(check({ update, every() {}, dispos() {} })).toThrow('has `dispos` but no `dispose`');
    expect(check({ tick() {} })).toThrow('no `update`');
    expect(check({ update, async every() {} })).toThrow('`every` returns a promise');
    expect(check({ update, rules: 'Cocos' })).toThrow('not one of cocos, exact, own');
    expect(check(undefined)).toThrow('returned undefined');
    expect(check({ update, everyId() {} })()).toEqual(['every']);
    expect(() => workloadIn({})).toThrow('needs a default export');
    expect(() => workloadIn({ default: { setUp() {} } })).toThrow('`needs`');
    expect(() => checkRound({ async step() {} })).toThrow('`step` returns a promise');
  });
});

test('`staggered` has a sum for each timer', () => {
  const core = new WebAssembly.Instance(new WebAssembly.Module(readFileSync('dist/tickwork.wasm')));
  useBackend(core);
  const world = new World(() => createTickwork({ timing: 'cocos' }));
  const { step } = WORKLOADS.staggered.setUp(world, 5000);
  // The sums are the doubles in the core's memory that a frame adds its `dt` to.
  const dt = 0.001234;
  step(dt);
  const before = new Float64Array(core.exports.memory.buffer).slice();
  step(dt);
  const after = new Float64Array(core.exports.memory.buffer);
  const sums = before.filter(
    (value, index) => value > 0 && value < 300 && after[index] === value + dt,
  ).length;
  // The few that have been called by now share theirs.
  expect(sums / 5000).toBeGreaterThan(0.98);
  expect(sums / 5000).toBeLessThanOrEqual(1);
});
