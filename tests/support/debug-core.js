import { readFileSync } from 'node:fs';
import { instantiateSync } from '@assemblyscript/loader';

let checking = false;

/** Runs `body` with the core's invariants checked after every frame, in the debug build. */
export function withInvariants(body) {
  checking = true;
  try {
    return body();
  } finally {
    checking = false;
  }
}

export function startDebugCore() {
  const core = instantiateSync(readFileSync('build/debug.wasm')).instance.exports;
  const checked =
    (name) =>
    (line, ...args) => {
      if (checking) core.validate(line);
      const result = core[name](line, ...args);
      if (checking) core.validate(line);
      return result;
    };
  const names = ['beginFrame', 'nextStep', 'beginBatch', 'endBatch'];
  return {
    exports: { ...core, ...Object.fromEntries(names.map((name) => [name, checked(name)])) },
  };
}
