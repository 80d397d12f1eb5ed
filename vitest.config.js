import { defineConfig } from 'vitest/config';

const onBuild = (build) => ({
  extends: true,
  test: {
    name: build,
    include: ['tests/*.test.js'],
    provide: { build },
    setupFiles: 'tests/support/setup.js',
  },
});

export default defineConfig({
  test: {
    execArgv: ['--expose-gc'],
    testTimeout: 120_000,
    projects: ['debug', 'simd', 'scalar', 'js'].map(onBuild),
  },
});
