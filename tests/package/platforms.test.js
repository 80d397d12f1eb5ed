import { readFileSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { AWAITED_TIMES, awaitedTimes } from '../support/awaited-times.js';
import { PINNED_HASH, pinnedRun } from '../support/pinned-run.js';
import { runModule } from './run.js';

const RESULT = `[new tickwork.Scheduler().backend, (${pinnedRun})(tickwork.Scheduler, 3)].join()`;

/** A realm with only the language's own globals, so no TextDecoder or atob, and no eval. */
function bareRealm(setUp, { allowsWasm = true } = {}) {
  const realm = createContext({}, { codeGeneration: { strings: false, wasm: allowsWasm } });
  realm.wasmFile = readFileSync('dist/tickwork.wasm');
  runInContext(`${setUp};\n${readFileSync('dist/tickwork.min.js', 'utf8')}`, realm);
  return (source) => runInContext(source, realm);
}

describe('the plain script takes the best build that works', () => {
  const refuseFirstModule = `
    const { Module } = WebAssembly;
    let tries = 0;
    WebAssembly.Module = function (bytes) { if (!tries++) throw new Error('no SIMD'); return new Module(bytes); }`;
  test.each([
    ['with no web globals', 'simd', '', {}],
    [
      'with no weak references',
      'simd',
      'delete WeakRef; delete FinalizationRegistry; delete AggregateError',
      {},
    ],
    ['with no SIMD', 'scalar', refuseFirstModule, {}],
    ['with no WebAssembly', 'js', 'delete WebAssembly', {}],
    ['with a WebAssembly that cannot compile', 'js', '', { allowsWasm: false }],
    ["with a vendor's asynchronous WebAssembly", 'js', 'WebAssembly = { instantiate() {} }', {}],
  ])('%s: %s', (_, backend, setUp, options) => {
    expect(bareRealm(setUp, options)(RESULT)).toBe(`${backend},${PINNED_HASH}`);
  });
});

test.each([
  ['a module', 'module', ''],
  ['an instance', 'instance', 'delete WebAssembly'],
  ['the result of instantiate', '{ module, instance }', 'delete WebAssembly'],
])('it runs on %s made from the shipped file', (_, supplied, takeAway) => {
  const evaluate = bareRealm(`
    const module = 0, wasm = (() => {
      const module = new WebAssembly.Module(wasmFile), instance = new WebAssembly.Instance(module);
      return ${supplied};
    })();
    ${takeAway}`);
  expect(evaluate(`tickwork.useBackend(wasm); ${RESULT}`)).toBe(`scalar,${PINNED_HASH}`);
});

test('with nothing but timeouts to wait by, code after an await is still on time', async () => {
  const realm = createContext({ setTimeout });
  runInContext(readFileSync('dist/tickwork.min.js', 'utf8'), realm);
  expect([...(await runInContext(`(${awaitedTimes})(tickwork)`, realm))]).toEqual(AWAITED_TIMES);
});

test('under node --jitless it runs as JavaScript', () => {
  expect(
    runModule(`import * as tickwork from 'tickwork'; console.log(${RESULT})`, ['--jitless']),
  ).toBe(`js,${PINNED_HASH}`);
});

test.each([
  ['without finalizers', 'delete globalThis.FinalizationRegistry', 20_000, 100, 50],
  ['in a loop that never lets finalizers run', '', 150, 100_000, 600],
])(
  '%s, dropped schedulers still give their memory back',
  (_, setUp, schedulers, timers, mostMegabytes) => {
    const megabytes = runModule(
      `${setUp};
    const { Scheduler } = await import('tickwork');
    const callback = () => {};
    for (let count = 0; count < ${schedulers}; count++) {
      const scheduler = new Scheduler();
      for (let timer = 0; timer < ${timers}; timer++) scheduler.schedule(callback, { _id: timer + 1 }, 1);
    }
    for (let round = 0; round < 3; round++) gc();
    console.log(process.memoryUsage().external / 1e6);`,
      ['--expose-gc'],
    );
    expect(Number(megabytes)).toBeLessThan(mostMegabytes);
  },
);

describe('a bundle', () => {
  const bundle = (contents) =>
    buildSync({
      stdin: { contents, resolveDir: '.' },
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    }).outputFiles[0].text;

  test('of Scheduler and install is under 87 KiB gzipped, and has no other layer', () => {
    const code = bundle("export { Scheduler } from 'tickwork'; export * from 'tickwork/cocos';");
    expect(gzipSync(code, { level: 9 }).length).toBeLessThan(87 * 1024);
    expect(code).not.toMatch(
      /requestAnimationFrame|postNotification|addChild|save is damaged|race needs|import\b|require\(/,
    );
  });

  test('of NotificationCenter has no core', () => {
    expect(bundle("export { NotificationCenter } from 'tickwork';").length).toBeLessThan(4000);
  });
});
