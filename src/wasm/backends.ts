// Chooses and starts a build of the core.

import { instantiateSync } from '@assemblyscript/loader';
import { badValue } from '../errors.ts';
import type { BackendSource } from '../types.ts';
import { enterLargeFrame, instantiate as instantiateJavaScript } from './generated/javascript.js';
import { SOURCE_HASH } from './generated/source-hash.ts';
import { COMMON_BYTES, PACKED } from './generated/wasm.ts';
import { type Core, Instance, type Memory } from './instance.ts';
import { PlainMemory } from './plain-memory.ts';
import { unpack } from './unpack.ts';

function startJavaScript(): Instance {
  const memory = new PlainMemory();
  const core = instantiateJavaScript({ env: { memory }, stack: { enterLargeFrame } });
  return new Instance(core as Core, memory, 'js');
}

/** It throws if that build cannot run. */
export function startInstance(wanted: BackendSource): Instance {
  if (Object(wanted) !== wanted && !['simd', 'scalar', 'js'].includes(wanted as string)) {
    throw badValue(TypeError, 'backend', "'simd', 'scalar', 'js', a module or an instance", wanted);
  }
  if (wanted === 'js') return startJavaScript();
  const given = wanted as { exports?: object; instance?: { exports: object } };
  // The loader's own exports are wrapped, and several times slower to call.
  const core = (given.exports ??
    given.instance?.exports ??
    instantiateSync(
      typeof wanted === 'string'
        ? unpack(PACKED.map((piece) => piece[wanted]).join(''), COMMON_BYTES)
        : (wanted as WebAssembly.Module),
    ).instance.exports) as Core & { memory: Memory };
  if (core.sourceHash?.() !== SOURCE_HASH) {
    throw new TypeError("tickwork: the module was not made from this release's .wasm file");
  }
  return new Instance(core, core.memory, core.hasSimd() ? 'simd' : 'scalar');
}

/** Platforms claim features that they lack, so the only test is to try. */
export function startFirstThatWorks(sources: BackendSource[]): Instance {
  for (const candidate of sources) {
    try {
      return startInstance(candidate);
    } catch {}
  }
  return startJavaScript();
}
