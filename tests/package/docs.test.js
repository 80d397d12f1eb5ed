// Every snippet of the manual is run. The recipes in docs/cocos.md have tests of their own.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runModule } from './run.js';

const pages = ['README.md', ...readdirSync('docs').map((file) => `docs/${file}`)]
  .filter((page) => page.endsWith('.md'))
  .map((page) => [page, readFileSync(page, 'utf8')]);

const snippets = pages.flatMap(([page, text]) =>
  Array.from(
    text.replace(/^## Recipes$.*?^## /ms, '').matchAll(/```(?:js|ts|html)\n(.*?)```/gs),
    ([, code]) => [page, code],
  ),
);
const needsHost = ([, code]) => /\binstall\(cc\)[;<]|\.wasm/.test(code);

test.each(snippets.filter((snippet) => !needsHost(snippet)))(
  'a program in %s prints what it says',
  (_, code) => {
    const promised = [...code.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => line);
    expect(runModule(code)).toBe(promised.join('\n'));
  },
);

/** Stands in for the engine, for the script tags, and for the ways in which platforms load a module. */
const HOST = `
  import { readFileSync } from 'node:fs';
  import * as main from 'tickwork';
  import * as cocos from 'tickwork/cocos';
  import { creator3 } from './tests/support/stand-ins.js';
  const [cc, tickwork] = [creator3(), { ...main, ...cocos }];
  cc.director.init();
  const { update } = cc.director.getScheduler();
  const compile = (file) => new WebAssembly.Module(readFileSync('dist/' + file));
  const WXWebAssembly = { instantiate: (file, imports) => WebAssembly.instantiate(compile(file), imports) };
  main.useBackend('js');
`;

test.each(snippets.filter(needsHost))('a set-up in %s takes effect', (_, code) => {
  const program = code
    .replace("import * as cc from 'cc';", '')
    .replace(/import (\w+) from '(.*\.wasm)';/, "const $1 = compile('$2');")
    .replace(/<\/?script[^>]*>/g, '');
  const report = `console.log(cc.director.getScheduler().update !== update, new main.Scheduler().backend !== 'js');`;
  expect(runModule(HOST + program + report)).toBe(
    `${/install\(/.test(code)} ${/\.wasm/.test(code)}`,
  );
});

test.each(pages)('%s has no blank cell in a table that was written by hand', (_, text) => {
  const written = text.replace(/<!-- (\w+) -->.*?<!-- \/\1 -->/gs, '');
  expect(written.split('\n').filter((line) => /.\| +\|/.test(line))).toEqual([]);
});

test('every link to a heading leads to one', () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const places = pages.flatMap(([page, text]) =>
    Array.from(
      text.matchAll(/^#+ (.*)/gm),
      ([, title]) => `${page.replace('docs/', '')}#${slug(title)}`,
    ),
  );
  const links = pages.flatMap(([page, text]) =>
    Array.from(
      text.matchAll(/\]\(([\w./]*)(#[^)]+)\)/g),
      ([, file, place]) => (file || page).replace('docs/', '') + place,
    ),
  );
  expect(links.filter((link) => !places.includes(link))).toEqual([]);
});
