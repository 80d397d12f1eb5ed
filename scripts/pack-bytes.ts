// Writes the WebAssembly builds as source text that gzips well. src/wasm/unpack.ts reads it.
//
// Base64 would hide from gzip both the repeats in a module and the likeness of the two builds.
// Here each byte is always the same character or two, so the second build costs almost nothing.

import { FIRST_CHARACTER, SHORT_CODES } from '../src/wasm/unpack.ts';

/** The builds take turns, so that each piece is within gzip's reach of its twin. */
const PIECES = 6;

export function pack(modules: Record<string, Buffer>): string {
  const counts = new Array<number>(256).fill(0);
  for (const bytes of Object.values(modules)) for (const byte of bytes) counts[byte]++;
  const byFrequency = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const common = byFrequency.slice(0, SHORT_CODES).sort((a, b) => a - b);
  const spell = (byte: number): string => {
    const codes = common.includes(byte)
      ? [common.indexOf(byte)]
      : [SHORT_CODES + (byte >> 6), byte & 63];
    return String.fromCharCode(...codes.map((code) => FIRST_CHARACTER + code));
  };
  const pieces = Array.from({ length: PIECES }, (_, piece) =>
    Object.entries(modules).map(([name, bytes]) => {
      const size = Math.ceil(bytes.length / PIECES);
      return [name, [...bytes.subarray(piece * size, (piece + 1) * size)].map(spell).join('')];
    }),
  );
  return `export const COMMON_BYTES = [${common}];
export const PACKED = ${JSON.stringify(pieces.map(Object.fromEntries))};
`;
}
