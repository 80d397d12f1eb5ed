import { expect } from 'vitest';

export const FOREVER = Number.MAX_VALUE;

export function frames(scheduler, count, dt = 1) {
  for (let frame = 0; frame < count; frame++) scheduler.update(dt);
}

/** Shows only the first difference, since a diff of two long logs takes minutes. */
export function expectSameLog(actual, expected) {
  let at = 0;
  while (at < expected.length && actual[at] === expected[at]) at++;
  const around = (log) => log.slice(Math.max(0, at - 5), at + 3);
  expect(around(actual)).toEqual(around(expected));
}

/** Collects garbage and lets finalizers run. */
export async function collectGarbage() {
  for (let round = 0; round < 4; round++) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    globalThis.gc();
  }
}

/** Whether all the objects that `use` returns are collected once it has returned. */
export async function isCollected(use) {
  const references = (() => use().map((object) => new WeakRef(object)))();
  await collectGarbage();
  return references.every((reference) => !reference.deref());
}
