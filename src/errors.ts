import { MAX_CHAIN, MAX_TIMERS } from '../assembly/protocol.ts';

/** For an error that is no callback's. */
export const NO_SOURCE = { callback: undefined, target: undefined };

export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (typeof value === 'function') return 'a function';
  return Object(value) === value ? 'an object' : String(value);
}

export function badValue(
  kind: new (message: string) => Error,
  name: string,
  wanted: string,
  value: unknown,
): Error {
  return new kind(`tickwork: ${name} must be ${wanted}, got ${show(value)}`);
}

export function tooManyTimers(): Error {
  return new RangeError(`tickwork: the limit of ${MAX_TIMERS} timers is reached`);
}

export function outOfMemory(): Error {
  return new RangeError('tickwork: out of memory');
}

export function endlessChain(): Error {
  return new RangeError(
    `tickwork: runaway: cut a chain of ${MAX_CHAIN} zero-delay timers in which no time passed`,
  );
}

export function stalledTimer(): Error {
  return new RangeError(
    'tickwork: runaway: ended a timer whose interval is too small to move the clock',
  );
}

export function inThePast(name: string, now: number, time: unknown): Error {
  return badValue(RangeError, name, `now (${now}) or later`, time);
}

export function insideFrame(method: string): Error {
  return new Error(`tickwork: ${method} was called from inside its own frame or run`);
}

export function disposed(what: string): Error {
  return new Error(`tickwork: the ${what} is disposed`);
}

/** The only error, or one that holds them in `errors`. `count` includes any that were not kept. */
export function combine(errors: unknown[], count = errors.length): unknown {
  if (errors.length === 1) return errors[0];
  const [first] = errors;
  const message = `tickwork: ${count} callbacks threw. The first: ${first instanceof Error ? first.message : show(first)}`;
  return typeof AggregateError === 'function'
    ? new AggregateError(errors, message)
    : Object.assign(new Error(message), { errors });
}

/** Calls `action` for every item, even if some throw, and then throws what they threw. */
export function forEachDespiteErrors<Item>(items: Item[], action: (item: Item) => void): void {
  const errors: unknown[] = [];
  for (const item of items) {
    try {
      action(item);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length) throw combine(errors);
}

/** Takes every step, even if some throw, and then throws what they threw. */
export function doAll(...steps: (() => void)[]): void {
  forEachDespiteErrors(steps, (step) => step());
}
