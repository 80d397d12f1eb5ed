import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pythonRandom } from '../../examples/random/python.js';
import { runNode } from './run.js';
import { BANK_EVENTS, CARWASH_EVENTS, CHORES, PARTS } from './simpy-results.js';

const examples = readdirSync('examples').filter((file) => /^[\w-]+\.js$/.test(file));

test.each(examples)('examples/%s runs, checks itself and exits', (file) => {
  expect(runNode([`examples/${file}`])).not.toBe('');
});

describe("SimPy's published results", () => {
  const printedBy = (file) => runNode([`examples/${file}`]).split(/\s*\n\s*/);

  test('bank renege has the same events, in order', () => {
    expect(printedBy('bank-renege.js')).toEqual(
      BANK_EVENTS.map(([time, customer, event, waited]) => {
        const line = `${time.toFixed(4)} customer ${customer} ${event}`;
        return waited === undefined ? line : `${line} after ${waited.toFixed(3)}`;
      }),
    );
  });

  test('the carwash has the same events, in order', () => {
    expect(printedBy('carwash.js')).toEqual(
      CARWASH_EVENTS.map(([time, car, event, percent]) => {
        const line = `${time.toFixed(2)} car ${car} ${event}`;
        return percent === undefined ? line : `${line} ${percent}% of its dirt`;
      }),
    );
  });

  test('the machine shop has the same counts', () => {
    expect(printedBy('machine-shop.js')).toEqual([
      ...PARTS.map((parts, machine) => `machine ${machine}: ${parts} parts`),
      `repairman: ${CHORES} chores`,
    ]);
  });

  // One slice is shorter than a part, and the other holds many breakdowns.
  test.each([
    ['processes', 'update', 0.7],
    ['processes', 'update', 1440],
    ['promises', 'runAsync', 40_320],
    ['promises', 'updateAsync', 0.7],
    ['promises', 'updateAsync', 1440],
  ])('so has a machine shop of %s, under %s in slices of %d', (style, method, slice) => {
    const printed = runNode(['tests/package/drive-shop.js', style, method, String(slice)]);
    expect(JSON.parse(printed.split('\n').at(-1))).toEqual({ parts: PARTS, chores: CHORES });
  });
});

test("the examples' random numbers are those of Python 3.11", () => {
  const random = pythonRandom(42);
  expect(random.random()).toBe(0.6394267984578837);
  expect(random.uniform(1, 3)).toBe(1.0500215104453339);
  expect(Array.from({ length: 8 }, () => random.randint(0, 7))).toEqual([4, 3, 3, 2, 1, 1, 6, 0]);
  expect(random.expovariate(0.1)).toBeCloseTo(0.30250177207358586, 12);
  expect(random.normalvariate(10, 2)).toBe(8.04835933340935);
});
