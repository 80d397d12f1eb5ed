// Writes the two WebAssembly builds as source text that gzips well. src/core/unpack.ts reads it.
//
// Base64 hides repeats from gzip, and would pay twice for two modules that are nearly the same.
// So each byte becomes a character or two, and the scalar build is a patch on the SIMD one.

import { FIRST_CHARACTER, SHORT_CODES } from '../src/core/unpack.ts';

const SHORTEST_COPY = 24;

/** Alternates: a count of new bytes, then the start and length of a range of `base`. */
function diff(base: Buffer, wanted: Buffer): { steps: number[]; newBytes: number[] } {
  const steps: number[] = [];
  const newBytes: number[] = [];
  let pending = 0;
  for (let at = 0; at < wanted.length; ) {
    let length = 0;
    while (at + length < wanted.length && base.includes(wanted.subarray(at, at + length + 1)))
      length++;
    if (length < SHORTEST_COPY) {
      newBytes.push(wanted[at++]);
      pending++;
    } else {
      steps.push(pending, base.indexOf(wanted.subarray(at, at + length)), length);
      pending = 0;
      at += length;
    }
  }
  steps.push(pending, 0, 0);
  return { steps, newBytes };
}

export function pack(simd: Buffer, scalar: Buffer): string {
  const { steps, newBytes } = diff(simd, scalar);
  const bytes = [...simd, ...newBytes];
  const counts = new Array<number>(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const byFrequency = [...counts.keys()]
    .filter((byte) => counts[byte])
    .sort((a, b) => counts[b] - counts[a]);
  const common = byFrequency.slice(0, SHORT_CODES).sort((a, b) => a - b);
  const spell = (byte: number): number[] =>
    common.includes(byte) ? [common.indexOf(byte)] : [SHORT_CODES + (byte >> 6), byte & 63];
  const text = bytes
    .flatMap(spell)
    .map((code) => String.fromCharCode(FIRST_CHARACTER + code))
    .join('');
  const packed = { common, text, simdLength: simd.length, scalarSteps: steps };
  return `export const PACKED = ${JSON.stringify(packed)};\n`;
}
