// Cuts the real scheduler, and the class system under it, out of cocos2d-html5, so that tests
// and benchmarks can run it without a DOM.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const engine = readFileSync('node_modules/cocos-html5-ts/lib/cocos2d-3.17.js', 'utf8');

/** From `start` to the end of the immediately called function that holds `last`. */
function cut(start: string, last: string): string {
  const from = engine.indexOf(start);
  const to = engine.indexOf('})();', engine.indexOf(last, from));
  if (from < 0 || to < 0) throw new Error(`cocos2d-html5 no longer has ${start}`);
  return engine.slice(from, to + '})();'.length);
}

mkdirSync('build', { recursive: true });
writeFileSync(
  'build/baseline.js',
  `/** @returns {any} */
export function loadEngine() {
// As in a release build, the engine's logs and assertions do nothing.
const cc = { REPEAT_FOREVER: Number.MAX_VALUE, game: {}, _LogInfos: {}, assert() {}, log() {} };
${cut('cc.inject=', 'Class.extend=')}
${cut('(function(){var MAX_POOL_SIZE', 'PRIORITY_NON_SYSTEM=')}
return cc;
}
`,
);
