import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import binaryen from 'binaryen';
import { expect, onTestFinished, test } from 'vitest';
import { lowerToMvp } from '../../scripts/optimize.ts';
import { runNode } from './run.js';

const validateAsMvp = (file) =>
  runNode(['node_modules/binaryen/bin/wasm-opt', '--mvp-features', '--quiet', file]);

/** The first version of the format has no others. Binaryen would read a data count section. */
const LAST_MVP_SECTION = 11;

function sectionIds(bytes) {
  const ids = [];
  for (let at = 8; at < bytes.length; ) {
    ids.push(bytes[at++]);
    let size = 0;
    for (let shift = 0; shift === 0 || bytes[at - 1] & 0x80; shift += 7) {
      size |= (bytes[at++] & 0x7f) << shift;
    }
    at += size;
  }
  return ids;
}

test('the scalar module needs no proposal, and exports no global', () => {
  const bytes = readFileSync('dist/tickwork.wasm');
  expect(() => validateAsMvp('dist/tickwork.wasm')).not.toThrow();
  expect(Math.max(...sectionIds(bytes))).toBeLessThanOrEqual(LAST_MVP_SECTION);
  const kinds = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(['function', 'memory']));
});

test('lowered copies and fills are right, however their ranges overlap', async () => {
  const operations = ['copy', 'fill'].map(
    (name) => `(func (export "${name}") (param i32 i32 i32)
      (memory.${name} (local.get 0) (local.get 1) (local.get 2)))`,
  );
  const scratch = mkdtempSync(join(tmpdir(), 'tickwork-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const file = join(scratch, 'bulk.wasm');
  const text = `(module (memory (export "memory") 1) ${operations.join(' ')})`;
  writeFileSync(file, binaryen.parseText(text).emitBinary());
  expect(() => validateAsMvp(file)).toThrow(/bulk memory/);
  const { instance } = await WebAssembly.instantiate(await lowerToMvp(file));
  expect(() => validateAsMvp(file)).not.toThrow();

  const { copy, fill, memory } = instance.exports;
  const SPAN = 12;
  // At both ends of the memory, where a bounds check that is off by one would trap.
  for (const base of [0, memory.buffer.byteLength - SPAN]) {
    const bytes = new Uint8Array(memory.buffer, base, SPAN);
    const original = bytes.map((_, index) => index + 1);
    for (let to = 0; to <= SPAN; to++) {
      for (let from = 0; from <= SPAN; from++) {
        for (let size = 0; size <= SPAN - Math.max(to, from); size++) {
          bytes.set(original);
          copy(base + to, base + from, size);
          expect(bytes).toEqual(original.slice().copyWithin(to, from, from + size));
          bytes.set(original);
          fill(base + to, 0x1f0 + from, size);
          expect(bytes).toEqual(original.slice().fill(0x1f0 + from, to, to + size));
        }
      }
    }
  }
});
