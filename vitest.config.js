import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const onBuild = (build) => ({
  extends: true,
  test: {
    name: `build:${build}`,
    include: ['tests/*.test.js'],
    provide: { build },
    setupFiles: 'tests/support/setup.js',
  },
});

const packageIn = (folder) => ({
  alias: [
    { find: /.*\/src\/index\.ts$/, replacement: resolve(folder, 'index.js') },
    { find: /.*\/src\/(\w+)\/index\.ts$/, replacement: resolve(folder, '$1.js') },
  ],
});

/** The same tests on the bundled package. */
const onBundle = {
  extends: true,
  resolve: packageIn('dist'),
  test: { ...onBuild('simd').test, name: 'build:bundle' },
};

/** The package as Creator's loose mode compiles it. The long tests of the core are left out. */
const onLoose = (build) => ({
  extends: true,
  resolve: packageIn('build/loose'),
  test: {
    ...onBuild(build).test,
    name: `build:loose-${build}`,
    include: ['tests/*.test.js', 'tests/loose/*.test.js'],
    exclude: ['tests/{baseline,exact,memory,model,work}.test.js'],
    env: { RUNS: '5' },
    globalSetup: 'tests/loose/compile.js',
  },
});

const inFolder = (name) => ({
  extends: true,
  test: { name, include: [`tests/${name}/*.test.js`] },
});

export default defineConfig({
  test: {
    execArgv: ['--expose-gc'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    projects: [
      ...['debug', 'simd', 'scalar', 'js'].map(onBuild),
      onBundle,
      ...['simd', 'js'].map(onLoose),
      ...['browser', 'engines', 'package'].map(inFolder),
    ],
  },
});
