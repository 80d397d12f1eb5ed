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
      ...['browser', 'package'].map(inFolder),
    ],
  },
});
