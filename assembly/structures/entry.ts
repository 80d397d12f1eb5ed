import { ENTRY_KEY, ENTRY_TIE, ENTRY_VALUE, ENTRY_WORD, ENTRY_WORDS, ID_MASK } from '../protocol';

export const ENTRY_SIZE: u32 = ENTRY_WORDS * sizeof<u32>();

/** One call to make. Entries order by `key`, then `tie`. The facade reads `word` and `value`. */
@unmanaged
export class Entry {
  @inline get address(): usize {
    return changetype<usize>(this);
  }
  @inline get key(): f64 {
    return load<f64>(this.address, ENTRY_KEY * 4);
  }
  set key(key: f64) {
    store<f64>(this.address, key, ENTRY_KEY * 4);
  }
  @inline get tie(): u32 {
    return load<u32>(this.address, ENTRY_TIE * 4);
  }
  set tie(tie: u32) {
    store<u32>(this.address, tie, ENTRY_TIE * 4);
  }
  @inline get word(): i32 {
    return load<i32>(this.address, ENTRY_WORD * 4);
  }
  set word(word: i32) {
    store<i32>(this.address, word, ENTRY_WORD * 4);
  }
  @inline get value(): f64 {
    return load<f64>(this.address, ENTRY_VALUE * 4);
  }
  set value(value: f64) {
    store<f64>(this.address, value, ENTRY_VALUE * 4);
  }
  @inline get id(): u32 {
    return this.word & ID_MASK;
  }

  @inline plus(entries: i32): Entry {
    return changetype<Entry>(this.address + entries * ENTRY_SIZE);
  }

  precedes(key: f64, tie: u32): bool {
    // Without branches, which would be mispredicted.
    return <bool>(i32(this.key < key) | (i32(this.key === key) & i32(this.tie < tie)));
  }

  isBefore(other: Entry): bool {
    return this.precedes(other.key, other.tie);
  }

  fill(key: f64, tie: u32, word: i32, value: f64): void {
    this.key = key;
    this.tie = tie;
    this.word = word;
    this.value = value;
  }

  copy(from: Entry): void {
    this.fill(from.key, from.tie, from.word, from.value);
  }
}
