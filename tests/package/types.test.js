import { expect, test } from 'vitest';
import { runNode } from './run.js';

// Both compilers call their command `tsc`, so each is run by its path.
const check = (compiler, config) =>
  runNode([`node_modules/${compiler}/bin/tsc`, '-p', `tests/package/types/${config}`]);

test("the types fit Creator 3.8's own", () => {
  expect(check('typescript', 'tsconfig.json')).toBe('');
});

test.each(['typescript-4.1', 'typescript'])(
  'under %s the declarations are sound, take right calls and refuse wrong ones',
  (compiler) => {
    expect(check(compiler, 'tsconfig.api.json')).toBe('');
  },
);
