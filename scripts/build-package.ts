// Bundles src/ into dist/: ES modules, CommonJS, one plain script, types and the .wasm files.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { lowerDeclarations } from './lower-declarations.ts';

const NOTICE =
  '/* tickwork, MIT. Includes @assemblyscript/loader, Apache-2.0, (c) The AssemblyScript Authors. */';

/** The entries beside the main one. Each is a folder of src/. */
const LAYERS = ['cocos', 'sim', 'save'];
const LAYER_ENTRIES = Object.fromEntries(LAYERS.map((name) => [name, `src/${name}/index.ts`]));

const shared: BuildOptions = {
  bundle: true,
  target: 'es2017',
  // Inlines constants, which engines would otherwise load as variables in the hottest loops.
  minifySyntax: true,
  platform: 'neutral',
  banner: { js: NOTICE },
  inject: ['scripts/no-text-decoder.ts'],
};

// A mini game wraps each file in a function, and Creator may `require` it, so `var` is not enough.
const EXPOSE_GLOBAL = `
if (typeof module === 'object' && module) module.exports = tickwork;
(typeof globalThis === 'object' ? globalThis : window).tickwork = tickwork;`;

function writeTypes(): void {
  const options = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--rootDir', '.'];
  execFileSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', ...options, '--outDir', 'build/types'],
    {
      stdio: 'inherit',
    },
  );
  cpSync('build/types/src', 'dist/types', { recursive: true });
  for (const file of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.d.ts')) continue;
    const text = readFileSync(`dist/types/${file}`, 'utf8');
    writeFileSync(`dist/types/${file}`, lowerDeclarations(text));
  }
  // Both formats share one set of declarations, so that their classes are the same to a checker.
  writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
  writeFileSync('dist/index.d.ts', "export * from './types/index.js';\n");
  for (const name of LAYERS) {
    writeFileSync(`dist/${name}.d.ts`, `export * from './types/${name}/index.js';\n`);
  }
}

for (const folder of ['dist', 'build/types']) rmSync(folder, { recursive: true, force: true });
mkdirSync('dist');

// The core gets a chunk of its own, which a bundler drops if no scheduler is imported. The last
// entry only keeps the argument checks, which every layer uses, out of that chunk.
await build({
  ...shared,
  entryPoints: { index: 'src/index.ts', ...LAYER_ENTRIES, checks: 'src/arguments.ts' },
  format: 'esm',
  target: 'es2020',
  splitting: true,
  outdir: 'dist',
});
rmSync('dist/checks.js');

// CommonJS has no chunks, so the layers take from the main file what there must be only one of.
await build({
  ...shared,
  stdin: {
    contents: "export * from './index.ts'; export * as _internals from './internals.ts';",
    resolveDir: 'src',
  },
  format: 'cjs',
  outfile: 'dist/index.cjs',
});
await build({
  ...shared,
  entryPoints: LAYER_ENTRIES,
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  plugins: [
    {
      name: 'one-scheduler-class',
      setup(plugin) {
        plugin.onResolve({ filter: /\/(scheduler\.ts|index\.cjs)$/ }, () => ({
          path: './index.cjs',
          external: true,
        }));
        plugin.onResolve({ filter: /\/internals\.ts$/ }, () => ({
          path: 'internals',
          namespace: 'main',
        }));
        plugin.onLoad({ filter: /./, namespace: 'main' }, () => ({
          contents: "module.exports = require('./index.cjs')._internals;",
        }));
      },
    },
  ],
});

await build({
  ...shared,
  stdin: {
    contents: ['.', ...LAYERS].map((folder) => `export * from './${folder}/index.ts';`).join(''),
    resolveDir: 'src',
  },
  format: 'iife',
  globalName: 'tickwork',
  target: 'es2015',
  minify: true,
  footer: { js: EXPOSE_GLOBAL },
  outfile: 'dist/tickwork.min.js',
});

cpSync('build/scalar.wasm', 'dist/tickwork.wasm');
cpSync('build/simd.wasm', 'dist/tickwork.simd.wasm');
cpSync('node_modules/assemblyscript/LICENSE', 'dist/LICENSE-loader.txt');
cpSync('node_modules/assemblyscript/NOTICE', 'dist/NOTICE-loader.txt');
writeTypes();
