import { resolve } from 'node:path';
import { isFile } from './subject.ts';
import { WORKLOADS } from './workloads/index.ts';

/** The file that a `--workload` names. A built-in workload of that name comes first. */
export function workloadFile(name: string): string | undefined {
  const plain = name.replace(/:frame$/, '');
  return !Object.hasOwn(WORKLOADS, plain) && isFile(plain) ? resolve(plain) : undefined;
}
