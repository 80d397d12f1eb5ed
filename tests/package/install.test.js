import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, runModule, runNode } from './run.js';

const USE = `
  const scheduler = new Scheduler();
  scheduler.schedule((dt) => console.log(scheduler.backend, dt, typeof install), {}, 1);
  scheduler.update(0);
  scheduler.update(2);`;

const scratch = mkdtempSync(join(tmpdir(), 'tickwork-'));
let tarball;

beforeAll(() => {
  const packed = run('npm', ['pack', '--ignore-scripts', '--pack-destination', scratch]);
  tarball = join(scratch, packed.split('\n').at(-1));
});
afterAll(() => rmSync(scratch, { recursive: true }));

test.each([
  ['npm pack', () => tarball],
  ['a git URL', () => `git+${pathToFileURL('.')}`],
])('installed from %s, it runs by import and by require', (_, source) => {
  const cwd = mkdtempSync(join(scratch, 'game-'));
  writeFileSync(join(cwd, 'package.json'), '{}');
  run('npm', ['install', source()], { cwd });
  const imported = `import { Scheduler } from 'tickwork'; import { install } from 'tickwork/cocos'; ${USE}`;
  const required = `const { Scheduler } = require('tickwork'), { install } = require('tickwork/cocos'); ${USE}`;
  expect(runModule(imported, [], { cwd })).toBe('simd 2 function');
  expect(runNode(['-e', required], { cwd })).toBe('simd 2 function');
});

test('publint finds nothing', () => {
  expect(run('npx', ['publint', 'run', '--strict', tarball])).toContain('All good');
});

test('the types resolve in every module system', () => {
  expect(run('npx', ['attw', tarball, '--entrypoints', '.', './cocos'])).toContain(
    'No problems found',
  );
});

test("the types fit Creator 3.8's own", () => {
  expect(run('npx', ['tsc', '-p', 'tests/package/types'])).toBe('');
});
