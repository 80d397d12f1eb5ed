// The instance that new schedulers go to. Linear memory never shrinks, so the only way to give a
// large one back is to retire it, and let it be collected whole once its schedulers are.

import type { BackendSource } from '../types.ts';
import { startFirstThatWorks, startInstance } from './backends.ts';
import type { Instance } from './instance.ts';

const MEGABYTE = 1 << 20;
/** Finalizers may be missing, and never run inside a loop. This bounds what dropped schedulers hold. */
const FULL_BYTES = (typeof FinalizationRegistry === 'function' ? 256 : 16) * MEGABYTE;
/** A larger instance that has no timeline left may be collected. */
const SPARE_BYTES = 32 * MEGABYTE;

/** How a finalizer reaches an instance, without keeping a retired one alive. */
export interface Lease {
  instance: Instance | undefined;
}

let sources: BackendSource[] = ['simd', 'scalar'];
let current: Lease = { instance: undefined };

/** Until it is, it can serve again, which is quicker than growing another. */
let spare: WeakRef<Instance> | undefined;

function replaceCurrent(instance: Instance | undefined): void {
  current.instance = undefined;
  current = { instance };
  spare = undefined;
}

/**
 * Chooses the build of the core for schedulers made from now on: one by name, or a module or
 * instance of a shipped `.wasm` file. It throws, and changes nothing, if that cannot run.
 */
export function useBackend(wanted: BackendSource): void {
  replaceCurrent(startInstance(wanted));
  sources = [wanted];
}

/** @internal */
export function leaseInstance(): Lease {
  if (!current.instance || current.instance.bytes > FULL_BYTES) {
    replaceCurrent(spare?.deref() ?? startFirstThatWorks(sources));
  }
  return current;
}

/** @internal */
export function retireIfUnused(instance: Instance): void {
  if (instance === current.instance && !instance.timelines && instance.bytes > SPARE_BYTES) {
    replaceCurrent(undefined);
    if (typeof WeakRef === 'function') spare = new WeakRef(instance);
  }
}
