// Chooses and starts a build of the core.

import { instantiateSync } from '@assemblyscript/loader';
import { badValue } from '../errors.ts';
import type { Backend, BackendSource } from '../types.ts';
import { type Core, Engine } from './engine.ts';
import { instantiateJavaScript } from './generated/javascript.js';
import { SOURCE_HASH } from './generated/source-hash.ts';
import { COMMON_BYTES, PACKED } from './generated/wasm.ts';
import { unpack } from './unpack.ts';

/** @internal */
export interface Running {
  readonly engine: Engine;
  readonly backend: Backend;
}

/** Without finalizers, only an instance that nothing uses any more gives memory back. */
const TIMELINES_PER_INSTANCE = 256;

let source: BackendSource | undefined;
let running: Running | undefined;
let timelinesStarted = 0;

function exportsOf(wanted: BackendSource): object {
  if (wanted === 'js') return instantiateJavaScript();
  const given = wanted as { exports?: object; instance?: { exports: object } } | null;
  // The loader's own exports are wrapped, and several times slower to call.
  return (
    given?.exports ??
    given?.instance?.exports ??
    instantiateSync(
      typeof wanted === 'string'
        ? unpack(PACKED[wanted], COMMON_BYTES)
        : (wanted as WebAssembly.Module),
    ).instance.exports
  );
}

function start(wanted: BackendSource): Running {
  const core = exportsOf(wanted) as Core;
  if (core.sourceHash?.() !== SOURCE_HASH) {
    throw new TypeError("tickwork: the module was not made from this release's .wasm file");
  }
  const backend = wanted === 'js' ? wanted : core.hasSimd() ? 'simd' : 'scalar';
  return { engine: new Engine(core), backend };
}

/** Platforms claim features that they lack, so the only test is to try. */
function startFirstThatWorks(...sources: BackendSource[]): Running {
  for (const candidate of sources) {
    try {
      return start(candidate);
    } catch {}
  }
  return start('js');
}

/**
 * Chooses the build of the core for schedulers made from now on: one by name, or a module or
 * instance of a shipped `.wasm` file. It throws, and changes nothing, if that cannot run.
 */
export function useBackend(wanted: BackendSource): void {
  if (Object(wanted) !== wanted && !['simd', 'scalar', 'js'].includes(wanted as string)) {
    throw badValue(TypeError, 'backend', "'simd', 'scalar', 'js', a module or an instance", wanted);
  }
  running = start(wanted);
  source = wanted;
}

/** @internal */
export function engineForNewTimeline(hasFinalizers: boolean): Running {
  if (!hasFinalizers && ++timelinesStarted % TIMELINES_PER_INSTANCE === 0) running = undefined;
  running ??= source ? startFirstThatWorks(source) : startFirstThatWorks('simd', 'scalar');
  return running;
}
