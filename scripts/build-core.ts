// Compiles assembly/ and writes the modules through which src/ embeds it.

import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { guardExports } from './guard-exports.ts';
import { lowerToMvp, NAMES, optimize, runBinaryen } from './optimize.ts';
import { pack } from './pack-bytes.ts';

/** Arguments that a call would need room for. See assembly/stack.ts. */
const LARGE_FRAME = 160;
const GENERATED = 'src/wasm/generated';

function hashSources(): number {
  const hash = createHash('sha256');
  const files = readdirSync('assembly', { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
    hash.update(readFileSync(`assembly/${file}`));
  }
  return hash.digest().readUInt32LE() >>> 2;
}

async function compile(entry: string, target: string, sourceHash: number): Promise<void> {
  const options = ['--target', target, '--use', `SOURCE_HASH=${sourceHash}`];
  const { error } = await asc.main([entry, ...options], { stderr: process.stderr });
  if (error) throw error;
}

/** wasm2js's code as it comes, with the two things that it takes from its surroundings. */
async function translateToJavaScript(): Promise<string> {
  // To an interpreter, a branch is cheaper than a load that it could have skipped.
  const keepBranches = '--pass-arg=remove-unused-brs-never-unconditionalize';
  // It also runs a long function with wider, slower instructions.
  await optimize('build/js.wasm', [], ['-ocimfs', '80', keepBranches, '--zero-filled-memory']);
  const noInlining = ['-aimfs', '0', '-fimfs', '0', '-ocimfs', '0'];
  const options = ['--emscripten', '--low-memory-unused', '-O3', keepBranches, ...noInlining];
  const code = await runBinaryen('wasm2js', 'build/js.wasm', ...options, ...NAMES);
  return `import { Buffer as ArrayBuffer } from '../plain-memory.ts';
export function enterLargeFrame(never) { if (never) never(${new Array(LARGE_FRAME).fill(0)}); }
export ${code}`;
}

const sourceHash = hashSources();
const optimized = [];
await compile('assembly/index.ts', 'js', sourceHash);
const javascript = translateToJavaScript();
for (const [target, ...features] of [['simd', '--enable-simd'], ['scalar']]) {
  await compile('assembly/index.ts', target, sourceHash);
  optimized.push(optimize(`build/${target}.wasm`, features, []));
}
await compile('assembly/debug/index.ts', 'debug', sourceHash);
const [simd] = await Promise.all(optimized);
const scalar = await lowerToMvp('build/scalar.wasm');

mkdirSync(GENERATED, { recursive: true });
writeFileSync(`${GENERATED}/wasm.ts`, pack({ simd, scalar }));
writeFileSync(`${GENERATED}/source-hash.ts`, `export const SOURCE_HASH = ${sourceHash};\n`);
writeFileSync(`${GENERATED}/javascript.js`, await javascript);
writeFileSync(
  `${GENERATED}/javascript.d.ts`,
  'export declare function instantiate(imports: object): object;\nexport declare function enterLargeFrame(never: number): void;\n',
);
writeFileSync(
  `${GENERATED}/exports.ts`,
  guardExports(readFileSync('build/debug.d.ts', 'utf8'), simd),
);
