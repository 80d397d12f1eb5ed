// Reads the WebAssembly builds from the text that scripts/pack-bytes.ts wrote.

/** Clear of the quotes and of `<`, so the text is safe in any string and any script element. */
export const FIRST_CHARACTER = 61;
/** The commonest bytes take one character. Four more characters each start a pair. */
export const SHORT_CODES = 62;

export interface Packed {
  common: number[];
  text: string;
  simdLength: number;
  scalarSteps: number[];
}

export function unpack(packed: Packed, wantsSimd: boolean): Uint8Array<ArrayBuffer> {
  const { common, text, simdLength, scalarSteps } = packed;
  const bytes = new Uint8Array(text.length);
  for (let at = 0, length = 0; at < text.length; length++) {
    const code = text.charCodeAt(at++) - FIRST_CHARACTER;
    bytes[length] =
      code < SHORT_CODES
        ? common[code]
        : ((code - SHORT_CODES) << 6) + text.charCodeAt(at++) - FIRST_CHARACTER;
  }
  if (wantsSimd) return bytes.subarray(0, simdLength);

  const scalar = new Uint8Array(2 * simdLength);
  let length = 0;
  const copy = (start: number, count: number): void => {
    scalar.set(bytes.subarray(start, start + count), length);
    length += count;
  };
  for (let step = 0, newBytes = simdLength; step < scalarSteps.length; step += 3) {
    copy(newBytes, scalarSteps[step]);
    newBytes += scalarSteps[step];
    copy(scalarSteps[step + 1], scalarSteps[step + 2]);
  }
  return scalar.subarray(0, length);
}
