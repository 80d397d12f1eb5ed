// Compiles assembly/ and writes the modules through which src/ embeds it.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { pack } from './pack-bytes.ts';

const GENERATED = 'src/core/generated';

function hashSources(): number {
  const hash = createHash('sha256');
  const files = readdirSync('assembly', { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
    hash.update(readFileSync(`assembly/${file}`));
  }
  return hash.digest().readUInt32LE() >>> 2;
}

async function compile(entry: string, target: string, sourceHash: number): Promise<Buffer> {
  const options = ['--target', target, '--use', `SOURCE_HASH=${sourceHash}`];
  const { error } = await asc.main([entry, ...options], { stderr: process.stderr });
  if (error) throw error;
  return readFileSync(`build/${target}.wasm`);
}

function replaceOnce(text: string, pattern: RegExp, replacement: string): string {
  if (!pattern.test(text)) throw new Error(`The output of wasm2js no longer matches ${pattern}`);
  return text.replace(pattern, replacement);
}

/** The core as a function that makes an instance, with a memory that acts like WebAssembly's. */
function translateToJavaScript(): string {
  const wasm2js = ['node_modules/binaryen/bin/wasm2js', 'build/js.wasm', '-O2'];
  let code = execFileSync(process.execPath, [...wasm2js, '--enable-bulk-memory'], {
    encoding: 'utf8',
  });
  code = replaceOnce(code, /var retasmFunc = [\s\S]*/, 'return asmFunc({});');
  // Outgrown views cannot be detached, so they are blanked: the facade notices either.
  code = replaceOnce(code, /newHEAP8\.set\(HEAP8\);/, '$& HEAP8.fill(0);');
  // A failed allocation is how this memory refuses to grow.
  code = replaceOnce(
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
const simd = await compile('assembly/index.ts', 'simd', sourceHash);
const scalar = await compile('assembly/index.ts', 'scalar', sourceHash);
await compile('assembly/index.ts', 'js', sourceHash);
await compile('assembly/debug.ts', 'debug', sourceHash);

mkdirSync(GENERATED, { recursive: true });
writeFileSync(
  `${GENERATED}/wasm.ts`,
  `export const SOURCE_HASH = ${sourceHash};\n${pack(simd, scalar)}`,
);
writeFileSync(`${GENERATED}/javascript.js`, translateToJavaScript());
writeFileSync(
  `${GENERATED}/javascript.d.ts`,
  'export declare function instantiateJavaScript(): object;\n',
);
writeFileSync(`${GENERATED}/exports.d.ts`, declareExports());
