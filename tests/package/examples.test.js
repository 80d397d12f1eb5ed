import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runModule, runNode } from './run.js';

const examples = readdirSync('examples').filter((file) => /^[\w-]+\.js$/.test(file));

test.each(examples)('examples/%s runs, checks itself and exits', (file) => {
  expect(runNode([`examples/${file}`])).not.toBe('');
});

// A snippet that imports only from 'tickwork' is a whole program. `// prints x` says what it prints.
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const snippets = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/```js\n(import [^\n]* from 'tickwork';\n.*?)```/gs)].map(
    ([, code]) => [page, code],
  ),
);

test.each(snippets)('a snippet in %s prints what it says', (_, code) => {
  const promised = [...code.matchAll(/\/\/ prints (.*)/g)].map(([, line]) => line);
  expect(runModule(code)).toBe(promised.join('\n'));
});
