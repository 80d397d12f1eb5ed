// Chooses and starts a build of the core.

import { instantiateSync } from '@assemblyscript/loader';
import { badValue } from '../errors.ts';
import type { BackendSource } from '../types.ts';
import { type Core, Engine } from './engine.ts';
import { instantiateJavaScript } from './generated/javascript.js';
import { SOURCE_HASH } from './generated/source-hash.ts';
import { COMMON_BYTES, PACKED } from './generated/wasm.ts';
import { unpack } from './unpack.ts';

let source: BackendSource | undefined;
let current: Engine | undefined;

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

function start(wanted: BackendSource): Engine {
  const core = exportsOf(wanted) as Core;
  if (core.sourceHash?.() !== SOURCE_HASH) {
    throw new TypeError("tickwork: the module was not made from this release's .wasm file");
  }
  const backend = wanted === 'js' ? wanted : core.hasSimd() ? 'simd' : 'scalar';
  return new Engine(core, backend);
}

/** Platforms claim features that they lack, so the only test is to try. */
function startFirstThatWorks(...sources: BackendSource[]): Engine {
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
  current = start(wanted);
  source = wanted;
}

/** @internal */
export function engineForNewScheduler(): Engine {
  if (!current || current.isFull()) {
    current = source ? startFirstThatWorks(source) : startFirstThatWorks('simd', 'scalar');
  }
  return current;
}
