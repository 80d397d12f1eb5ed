// What each argument may be, and what it means to the core.

import { FOREVER } from '../assembly/protocol.ts';
import { badValue } from './errors.ts';

/** Cocos's native engines count to here and call it forever. */
const FOREVER_FROM = 4294967294;

/** A number, which may be `NaN`, from a number or a numeric string. */
function toNumber(name: string, value: unknown): number {
  if (typeof value === 'number') return value;
  const number = typeof value === 'string' && value.trim() ? +value : NaN;
  if (Number.isNaN(number)) throw badValue(TypeError, name, 'a number', value);
  return number;
}

/** For an interval or a priority, which is 0 if missing. */
export function readNumber(name: string, value: unknown): number {
  if (typeof value === 'number' && value >= -Infinity) return value;
  const number = toNumber(name, value ?? 0);
  if (Number.isNaN(number)) throw badValue(TypeError, name, 'a number', value);
  return number;
}

/** For the time of a handle, which may be `Infinity`. */
export function readTime(name: string, value: unknown): number {
  return readNumber(name, toNumber(name, value));
}

/** For a handle's delay or interval. */
export function readWait(name: string, value: unknown): number {
  const seconds = readTime(name, value);
  if (seconds < 0) throw badValue(RangeError, name, 'at least 0', value);
  // -0 is 0.
  return seconds + 0;
}

/** For a handle's. The core sorts finite numbers. */
export function readPriority(value: unknown): number {
  return Math.max(Math.min(readNumber('priority', value), Number.MAX_VALUE), -Number.MAX_VALUE);
}

/** For a `dt` or a time scale. */
export function readFinite(name: string, value: unknown, mayBeNegative: boolean): number {
  const number = toNumber(name, value);
  if (!Number.isFinite(number)) throw badValue(RangeError, name, 'finite', value);
  if (number < 0 && !mayBeNegative) {
    throw badValue(RangeError, name, 'at least 0, as time cannot run backwards', value);
  }
  return number;
}

export function readRepeat(value: unknown): number {
  const repeat = typeof value === 'number' ? value : toNumber('repeat', value ?? NaN);
  if (repeat < 0) throw badValue(RangeError, 'repeat', 'at least 0, or REPEAT_FOREVER', value);
  return repeat < FOREVER_FROM ? repeat | 0 : FOREVER;
}

/** The core takes anything but a positive number as no delay. */
export function readDelay(value: unknown): number {
  return typeof value === 'number' ? value : toNumber('delay', value ?? 0);
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw badValue(TypeError, name, 'a function', value);
}

export function badTarget(value: unknown): Error {
  return badValue(TypeError, 'target', 'an object', value);
}

export function checkTarget(value: unknown): void {
  if (typeof value === 'object' ? !value : typeof value !== 'function') throw badTarget(value);
}

/** Cocos takes a callback and a target in either order. This is for a `first` that is no function. */
export function swappedCallback(first: unknown, second: unknown): unknown {
  checkFunction('callback', typeof second === 'function' ? second : first);
  return second;
}
