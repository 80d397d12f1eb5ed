// Compiles assembly/ and writes the modules through which src/ embeds it.

import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import asc from 'assemblyscript/asc';
import { guardExports } from './guard-exports.ts';
import { pack } from './pack-bytes.ts';

/** Arguments that a call would need room for. See assembly/stack.ts. */
const LARGE_FRAME = 160;
const GENERATED = 'src/wasm/generated';

/** Functions up to this size are inlined. It balances speed against the size of the package. */
const INLINE_SIZE = process.env.INL ?? '30';
/** These are rare or long, so their callers are better off without them. */
const NEVER_INLINED = [
  '*grow*',
  '*/allocate*',
  '*/release',
  '*/enterWasmFrame',
  '*#clear',
  '*/renumber',
  '*/tidyLane',
  '*/evictLongerThan',
  '*/refileAll',
  '*/settleCalls',
  '*/addLatecomer',
  '*/countLink',
  '*/addAndListReached',
  '*/examineLate',
];

function hashSources(): number {
  const hash = createHash('sha256');
  const files = readdirSync('assembly', { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
    hash.update(readFileSync(`assembly/${file}`));
  }
  return hash.digest().readUInt32LE() >>> 2;
}

async function binaryen(tool: string, ...args: string[]): Promise<string> {
  const command = [`node_modules/binaryen/bin/${tool}`, '--enable-bulk-memory', ...args];
  return (await promisify(execFile)(process.execPath, command, { maxBuffer: 1 << 26 })).stdout;
}

async function compile(entry: string, target: string, sourceHash: number): Promise<void> {
  const options = ['--target', target, '--use', `SOURCE_HASH=${sourceHash}`];
  const { error } = await asc.main([entry, ...options], { stderr: process.stderr });
  if (error) throw error;
}

async function optimize(target: string, ...options: string[]): Promise<Buffer> {
  const file = `build/${target}.wasm`;
  await binaryen(
    'wasm-opt',
    file,
    ...NEVER_INLINED.map((pattern) => `--no-inline=${pattern}`),
    ...['--low-memory-unused', '-aimfs', INLINE_SIZE, '-fimfs', INLINE_SIZE, '-Os', '--converge'],
    ...options,
    ...(process.env.KEEP_NAMES ? ['--debuginfo'] : []),
    ...['-o', file],
  );
  return readFileSync(file);
}

/** wasm2js's own code, under a name by which it makes its buffers through ours. */
async function translateToJavaScript(): Promise<string> {
  // An interpreter runs a long function with wider, slower instructions.
  await optimize('js', '-ocimfs', process.env.OC ?? '80');
  const options = ['--emscripten', '--low-memory-unused', '-Os', '-aimfs', '0', '-ocimfs', '0'];
  const names = process.env.KEEP_NAMES ? ['--debuginfo'] : [];
  const code = await binaryen('wasm2js', 'build/js.wasm', ...options, ...names);
  return `import { Buffer as ArrayBuffer } from '../plain-memory.ts';
export function enterLargeFrame(never) { if (never) never(${new Array(LARGE_FRAME).fill(0)}); }
export ${code}`;
}

const sourceHash = hashSources();
const optimized = [];
await compile('assembly/index.ts', 'js', sourceHash);
const javascript = translateToJavaScript();
for (const [target, ...options] of [['simd', '--enable-simd'], ['scalar']]) {
  await compile('assembly/index.ts', target, sourceHash);
  optimized.push(optimize(target, ...options));
}
await compile('assembly/debug/index.ts', 'debug', sourceHash);
const [simd, scalar] = await Promise.all(optimized);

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
