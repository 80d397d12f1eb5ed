// A copy of a large array that changes little. It shares what it can with the copy before it, so a
// history of them costs the garbage collector little more than one.

const CHUNK = 256;

function isSame(chunk: unknown[], array: unknown[], start: number): boolean {
  if (chunk.length !== Math.min(CHUNK, array.length - start)) return false;
  for (let index = 0; index < chunk.length; index++) {
    if (!Object.is(chunk[index], array[start + index])) return false;
  }
  return true;
}

export class ArrayCopy {
  private readonly chunks: unknown[][] = [];
  private readonly length: number;

  constructor(array: unknown[], earlier: ArrayCopy | undefined) {
    this.length = array.length;
    for (let start = 0; start < array.length; start += CHUNK) {
      const known = earlier?.chunks[start / CHUNK];
      this.chunks.push(
        known && isSame(known, array, start) ? known : array.slice(start, start + CHUNK),
      );
    }
  }

  /** `onChange` hears of each element that it replaces or removes, with what that was. */
  restore(array: unknown[], onChange?: (index: number, replaced: unknown) => void): void {
    for (let index = this.length; onChange && index < array.length; index++)
      onChange(index, array[index]);
    if (array.length > this.length) array.length = this.length;
    this.chunks.forEach((chunk, number) => {
      const start = number * CHUNK;
      if (isSame(chunk, array, start)) return;
      for (let index = 0; index < chunk.length; index++) {
        if (array[start + index] !== chunk[index]) onChange?.(start + index, array[start + index]);
        array[start + index] = chunk[index];
      }
    });
  }
}
