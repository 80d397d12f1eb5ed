// A subject is an adapter and how to run it, named like `tickwork-batch:exact:js`.

import { readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Variant } from './driver.ts';

const BUILDS = ['simd', 'scalar', 'js'];
const ADAPTERS = readdirSync('bench/subjects')
  .filter((file) => !file.endsWith('-api.ts'))
  .map((file) => file.replace(/\.ts$/, ''));

export interface Subject {
  file: string;
  variant: Variant;
  backend: string | undefined;
}

export function isFile(path: string): boolean {
  return !!statSync(path, { throwIfNoEntry: false })?.isFile();
}

export function parseSubject(name: string): Subject {
  const [adapter, ...modifiers] = isFile(name) ? [name] : name.split(':');
  const file = ADAPTERS.includes(adapter) ? `bench/subjects/${adapter}.ts` : adapter;
  if (!isFile(file))
    throw new Error(`${adapter} is neither a file nor one of ${ADAPTERS.join(', ')}`);
  const unknown = modifiers.find((modifier) => modifier !== 'exact' && !BUILDS.includes(modifier));
  if (unknown !== undefined)
    throw new Error(`:${unknown} is not one of :exact, :${BUILDS.join(', :')}`);
  return {
    file: resolve(file),
    variant: { timing: modifiers.includes('exact') ? 'exact' : 'cocos' },
    backend: modifiers.find((modifier) => BUILDS.includes(modifier)),
  };
}
