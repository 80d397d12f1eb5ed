import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, runModule, runNode } from './run.js';

const USE = `
  const scheduler = new Scheduler();
  scheduler.schedule((dt) => console.log(scheduler.backend, dt, typeof install), {}, 1);
  scheduler.update(0);
  scheduler.update(0.5);
  const loaded = new Scheduler();
  const names = [];
  load(loaded, save(scheduler, (value) => names.push(value)), (name) => names[name - 1]);
  const store = new Store();
  loaded.spawn((function* () { console.log(yield store.get()); })());
  store.put('item');
  loaded.update(1.5);`;

/** The paths that inline links, link definitions and HTML tags name, outside code. */
function linksIn(markdown) {
  const prose = markdown.replace(/```.*?```|`[^`]*`/gs, '');
  return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: +|(?:href|src)=")([^\s)"#]+)/gm)]
    .map(([, link]) => decodeURI(link))
    .filter((link) => !/^[a-z]+:/.test(link));
}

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
  const imported = `import { Scheduler } from 'tickwork'; import { install } from 'tickwork/cocos';
    import { Store } from 'tickwork/sim'; import { load, save } from 'tickwork/save'; ${USE}`;
  const required = `const { Scheduler } = require('tickwork'), { install } = require('tickwork/cocos');
    const { Store } = require('tickwork/sim'), { load, save } = require('tickwork/save'); ${USE}`;
  expect(runModule(imported, [], { cwd })).toBe('item\nsimd 2 function');
  expect(runNode(['-e', required], { cwd })).toBe('item\nsimd 2 function');
});

test('publint finds nothing', () => {
  expect(run('npx', ['publint', 'run', '--strict', tarball])).toContain('All good');
});

test('the types resolve in every module system', () => {
  expect(
    run('npx', ['attw', tarball, '--entrypoints', '.', './cocos', './sim', './save']),
  ).toContain('No problems found');
});

test('every relative link in a shipped page leads to a shipped file', () => {
  run('tar', ['-xzf', tarball, '-C', scratch]);
  const root = join(scratch, 'package');
  const files = readdirSync(root, { recursive: true });
  const links = files
    .filter((file) => file.endsWith('.md'))
    .flatMap((page) =>
      linksIn(readFileSync(join(root, page), 'utf8')).map((link) => join(dirname(page), link)),
    );
  expect(links).toContain(join('docs', 'api.md'));
  expect(links.filter((link) => link.startsWith('..') || !existsSync(join(root, link)))).toEqual(
    [],
  );
  expect(files).not.toContain(join('docs', 'benchmarks.json'));
});
