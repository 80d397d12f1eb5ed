// Checks what an adapter or workload file exports, so that a mistake in one is named.

import type { Adapter, Driver } from './driver.ts';
import type { Round, Workload } from './workloads/workload.ts';

export const RULES = ['cocos', 'exact', 'own'] as const;
export type Rules = (typeof RULES)[number];

export type Method = Exclude<keyof Driver, 'rules'>;

const DEFAULT_SETTLING = 10;
const COMPANIONS: Partial<Record<Method, Method>> = { pause: 'resume', post: 'observe' };
/** Used where a driver has them, so that a typo in one would otherwise go unseen. */
const EXTRAS: Method[] = [
  'after',
  'spawn',
  'tearDown',
  'dispose',
  'createTarget',
  'beforeReading',
  'beforeTiming',
];

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

function isAsyncFunction(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object AsyncFunction]';
}

export function untimable(name: string): Error {
  return new Error(`\`${name}\` returns a promise, so its work cannot be timed`);
}

/** CommonJS that sets `exports.default` has it one level down. */
function defaultExport(module: { default?: unknown }): unknown {
  return (module.default as { default?: unknown } | undefined)?.default ?? module.default;
}

export function adapterIn(module: object): Adapter {
  const adapter = defaultExport(module);
  if (typeof adapter !== 'function')
    throw new Error('an adapter file needs a default export: a function that returns a driver');
  return adapter as Adapter;
}

export function workloadIn(module: object): Workload {
  const workload = defaultExport(module) as Workload | undefined;
  if (typeof workload?.setUp !== 'function')
    throw new Error('a workload file needs a default export: an object with `needs` and `setUp`');
  if (!Array.isArray(workload.needs))
    throw new Error("a workload's `needs` must list the driver's methods that it calls");
  if (![undefined, 'memory', 'startup'].includes(workload.measures))
    throw new Error(`a workload's \`measures\` is memory or startup, not ${workload.measures}`);
  return {
    ...workload,
    // Without it, the checksum would come before most timers had made a call.
    settlesAfter: workload.settlesAfter ?? DEFAULT_SETTLING,
    setUp(world, size) {
      const round = workload.setUp(world, size);
      checkRound(round);
      return { step: round.step.bind(round), prepare: round.prepare?.bind(round) };
    },
  };
}

export function checkRound(round: Round): void {
  if (isPromise(round)) throw new Error("a workload's `setUp` cannot wait: use top-level await");
  if (typeof round?.step !== 'function')
    throw new Error("a workload's `setUp` must return an object with a `step` method");
  for (const name of ['step', 'prepare'] as const)
    if (isAsyncFunction(round[name])) throw untimable(name);
}

export function methodsNeeded({ needs }: Workload): Method[] {
  const methods = needs as Method[];
  return [...new Set(methods.flatMap((method) => [method, COMPANIONS[method] ?? method]))];
}

/** Whether they differ only by case, and by one letter or one swap. */
function isNearly(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const endsAlike = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && endsAlike(2, 2);
  return isSwap || endsAlike(1, 1) || endsAlike(0, 1) || endsAlike(1, 0);
}

/** Own and inherited, as a driver may be an instance of a class. */
function namesIn(object: object | null): string[] {
  if (!object || object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...namesIn(Object.getPrototypeOf(object))];
}

/** Returns those of `needed` that it lacks. Throws if it is no driver, or has one misspelt. */
export function checkDriver(driver: Driver, needed: Method[]): Method[] {
  if (typeof driver !== 'object' || !driver)
    throw new Error(`the adapter returned ${driver}, not a driver`);
  const has = (name: string): boolean => typeof driver[name as Method] === 'function';
  const methods = namesIn(driver).filter(has);
  for (const name of ['update', ...needed, ...EXTRAS] as Method[]) {
    if (name !== 'wait' && isAsyncFunction(driver[name])) throw untimable(name);
    const nearly = !has(name) && methods.find((method) => isNearly(method, name));
    if (nearly) throw new Error(`the driver has \`${nearly}\` but no \`${name}\`. Is one a typo?`);
  }
  if (!has('update')) throw new Error('the driver has no `update` method');
  if (!RULES.includes(driver.rules ?? 'cocos'))
    throw new Error(`the driver's \`rules\` is ${driver.rules}, not one of ${RULES.join(', ')}`);
  return needed.filter((name) => !has(name));
}
