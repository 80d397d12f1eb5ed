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

/** The same tests on the bundled package. */
const onBundle = {
  extends: true,
  resolve: {
    alias: [
      { find: /.*\/src\/index\.ts$/, replacement: resolve('dist/index.js') },
      { find: /.*\/src\/cocos\/index\.ts$/, replacement: resolve('dist/cocos.js') },
    ],
  },
  test: { ...onBuild('simd').test, name: 'build:bundle' },
};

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
      ...['browser', 'package'].map(inFolder),
    ],
  },
});
