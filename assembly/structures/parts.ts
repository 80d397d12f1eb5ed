// AssemblyScript cannot put one record inside another, so a record's parts follow its fields and
// getters find them. Every structure is empty when it is zeroed.

/** Where the first part of a `T` goes. */
export function afterFields<T>(): usize {
  return (offsetof<T>() + 7) & ~7;
}

export function partOf<Part, Whole>(whole: Whole, offset: usize): Part {
  return changetype<Part>(changetype<usize>(whole) + offset);
}

export function zero<T>(record: T): void {
  for (let offset: usize = 0; offset < offsetof<T>(); offset += sizeof<u32>()) {
    store<u32>(changetype<usize>(record) + offset, 0);
  }
}
