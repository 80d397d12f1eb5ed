import { readFileSync } from 'node:fs';
import { instantiateSync } from '@assemblyscript/loader';

const VALIDATORS = {
  beginFrame: 'validateScheduler',
  nextStep: 'validateScheduler',
  beginBatch: 'validateBatch',
  endBatch: 'validateBatch',
};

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

/** An instance of the debug build. `work(body)` says what the core did while `body` ran. */
export function startDebugCore() {
  const core = instantiateSync(readFileSync('build/debug.wasm')).instance.exports;
  let calls = 0;
  const watched = (name) => {
    const validate = core[VALIDATORS[name]];
    return (line, ...args) => {
      calls++;
      if (checking) validate?.(line);
      const result = core[name](line, ...args);
      if (checking) validate?.(line);
      return result;
    };
  };
  const names = Object.keys(core).filter((name) => typeof core[name] === 'function');
  return {
    exports: { ...core, ...Object.fromEntries(names.map((name) => [name, watched(name)])) },
    work(body) {
      const before = { calls, examined: core.timersExamined() };
      body();
      return { calls: calls - before.calls, examined: core.timersExamined() - before.examined };
    },
  };
}
