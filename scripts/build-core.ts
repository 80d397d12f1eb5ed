// Compiles assembly/ and writes the modules through which src/ embeds it.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { pack } from './pack-bytes.ts';
import { replaceAll } from './patch.ts';

/** The balance of speed against the package's size limit. */
const INLINE_SIZE = 20;
const GENERATED = 'src/core/generated';

function hashSources(): number {
  const hash = createHash('sha256');
  const files = readdirSync('assembly', { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
    hash.update(readFileSync(`assembly/${file}`));
  }
  return hash.digest().readUInt32LE() >>> 2;
}

function binaryen(tool: string, ...args: string[]): string {
  const command = [`node_modules/binaryen/bin/${tool}`, '--enable-bulk-memory', ...args];
  return execFileSync(process.execPath, command, { encoding: 'utf8' });
}

/** `inlineSize` is the size of function that is always inlined, which asc has no option for. */
async function compile(
  entry: string,
  target: string,
  sourceHash: number,
  inlineSize = 0,
): Promise<Buffer> {
  const file = `build/${target}.wasm`;
  const options = ['--target', target, '--use', `SOURCE_HASH=${sourceHash}`];
  const { error } = await asc.main([entry, ...options], { stderr: process.stderr });
  if (error) throw error;
  if (inlineSize) {
    const inlining = ['-aimfs', `${inlineSize}`, '-fimfs', `${inlineSize}`];
    binaryen(
      'wasm-opt',
      file,
      '--enable-simd',
      '--low-memory-unused',
      ...inlining,
      '-Os',
      '--converge',
      '-o',
      file,
    );
  }
  return readFileSync(file);
}

/** The core as a function that makes an instance, with a memory that acts like WebAssembly's. */
function translateToJavaScript(): string {
  let code = binaryen('wasm2js', 'build/js.wasm', '--low-memory-unused', '-Oz');
  code = replaceAll(code, /var retasmFunc = [\s\S]*/, 'return asmFunc();');
  code = replaceAll(
    code,
    /Object\.create\(Object\.prototype, \{.*?\}\)/s,
    '{ get buffer() { return buffer; } }',
  );
  // Quoted names would escape the shortening of names.
  code = replaceAll(code, /"(\w+)": /g, '$1: ');
  // Views that it never reads, and a check that the allocator has already made.
  code = replaceAll(code, /^.*(HEAPU?16|f64ScratchView|Math_(floor|ceil|trunc|sqrt)) = .*\n/gm, '');
  code = replaceAll(code, /^.*trap: invalid memory\.fill.*\n/m, '');
  // Every integer variable is already a 32-bit integer, and an interpreter pays for each `| 0`.
  code = replaceAll(code, /(?<![\w$])\(([\w$]+) \| 0\)/g, '$1');
  code = replaceAll(code, /^ *([\w$]+) = \1 \| 0;\n/gm, '');
  // Outgrown views cannot be detached, so they are blanked: the facade notices either.
  code = replaceAll(code, /newHEAP8\.set\(HEAP8\);/, '$& HEAP8.fill(0);');
  // A failed allocation is how this memory refuses to grow.
  code = replaceAll(
    code,
    /var newBuffer = (new ArrayBuffer\(.*\));/,
    'try { var newBuffer = $1; } catch { return -1; }',
  );
  return `export function instantiateJavaScript() {\n${code}\n}\n`;
}

/** The facade calls the raw exports, so to it a record is its address. */
function declareExports(): string {
  return readFileSync('build/debug.d.ts', 'utf8').replace(
    /\b(?<!class )__Internref\d+( \| null)?/g,
    'number',
  );
}

const sourceHash = hashSources();
const simd = await compile('assembly/index.ts', 'simd', sourceHash, INLINE_SIZE);
const scalar = await compile('assembly/index.ts', 'scalar', sourceHash, INLINE_SIZE);
await compile('assembly/index.ts', 'js', sourceHash);
await compile('assembly/debug.ts', 'debug', sourceHash);

mkdirSync(GENERATED, { recursive: true });
writeFileSync(`${GENERATED}/wasm.ts`, pack({ simd, scalar }));
writeFileSync(`${GENERATED}/source-hash.ts`, `export const SOURCE_HASH = ${sourceHash};\n`);
writeFileSync(`${GENERATED}/javascript.js`, translateToJavaScript());
writeFileSync(
  `${GENERATED}/javascript.d.ts`,
  'export declare function instantiateJavaScript(): object;\n',
);
writeFileSync(`${GENERATED}/exports.d.ts`, declareExports());
