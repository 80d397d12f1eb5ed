// What a save holds besides numbers: callbacks, targets, arguments, and the record to keep.

/** What a program calls one of its callbacks, targets or arguments. */
export type Name = string | number;

// The kinds of value. Their numbers are part of the format.
export const CONSTANT = 0;
export const NUMBER = 1;
export const STRING = 2;
export const BIGINT = 3;
/** Its name is the value just before it. */
export const NAMED = 4;
export const HANDLE = 5;
export const SCOPE = 6;
export const BATCH = 7;
export const LIST = 8;
export const RECORD = 9;
/** The callback of a timer whose argument is a `TIMEOUT`. */
export const TIMEOUT_CALLBACK = 10;
export const TIMEOUT = 11;
/** What `pauseAllTargets` returns for the handles. */
export const PAUSED_HANDLES = 12;
export const KINDS = 13;

export const CONSTANTS = [undefined, null, false, true];

/** In place of a timer's argument, which is then a number that follows. */
export const INLINE_NUMBER = 0xffffffff;

export function showName(name: Name): string {
  return JSON.stringify(typeof name === 'string' ? name.slice(0, 80) : name);
}
