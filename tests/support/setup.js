import fc from 'fast-check';
import { inject } from 'vitest';
import { useBackend } from '../../src/index.ts';
import { startDebugCore } from './debug-core.js';

// SEED and RUNS explore further than the quick, repeatable default.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 100),
});

const build = inject('build');
useBackend(build === 'debug' ? startDebugCore() : build);
