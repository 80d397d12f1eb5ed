// AssemblyScript cannot put one record inside another, so a record's parts follow its fields and
// getters find them. Offsets must be plain expressions, or the compiler makes variables of them.
// A structure is empty when it is zeroed, unless it says otherwise.

export function partOf<Part, Whole>(whole: Whole, offset: usize): Part {
  return changetype<Part>(changetype<usize>(whole) + offset);
}

export function zero<T>(record: T): void {
  for (let offset: usize = 0; offset < offsetof<T>(); offset += sizeof<u32>()) {
    store<u32>(changetype<usize>(record) + offset, 0);
  }
}
