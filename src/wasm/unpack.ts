// Reads a WebAssembly build from the text that scripts/pack-bytes.ts wrote.

/** Clear of the quotes and of `<`, so the text is safe in any string and any script element. */
export const FIRST_CHARACTER = 61;
/** The commonest bytes take one character. Four more characters each start a pair. */
export const SHORT_CODES = 62;

export function unpack(text: string, commonBytes: number[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; length++) {
    const code = text.charCodeAt(at++) - FIRST_CHARACTER;
    bytes[length] =
      code < SHORT_CODES
        ? commonBytes[code]
        : ((code - SHORT_CODES) << 6) + text.charCodeAt(at++) - FIRST_CHARACTER;
  }
  return bytes.subarray(0, length);
}
