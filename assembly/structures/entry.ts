import { ID_MASK, IS_HANDLE } from '../protocol';

/** One call to make. Entries order by `key`, then `rank`, then `tie`. */
@unmanaged
export class Entry {
  key: f64;
  tie: f64;
  value: f64;
  word: i32;
  /** For whoever owns the list. */
  note: u32;

  get address(): usize {
    return changetype<usize>(this);
  }

  get id(): u32 {
    return this.word & ID_MASK;
  }

  /** A handle's priority is where another call has its argument. */
  get rank(): f64 {
    return this.word & IS_HANDLE ? this.value : 0;
  }

  plus(entries: i32): Entry {
    return changetype<Entry>(this.address + entries * ENTRY_SIZE);
  }

  precedes(key: f64, rank: f64, tie: f64): bool {
    return this.key === key ? this.winsTie(rank, tie) : this.key < key;
  }

  winsTie(rank: f64, tie: f64): bool {
    return this.rank === rank ? this.tie < tie : this.rank < rank;
  }

  isBefore(other: Entry): bool {
    return this.key === other.key ? this.winsTie(other.rank, other.tie) : this.key < other.key;
  }

  fill(key: f64, tie: f64, word: i32, value: f64): void {
    this.key = key;
    this.tie = tie;
    this.word = word;
    this.value = value;
  }

  copy(from: Entry): void {
    if (ASC_FEATURE_SIMD) {
      v128.store(this.address, v128.load(from.address));
      v128.store(this.address, v128.load(from.address, 16), 16);
    } else {
      this.fill(from.key, from.tie, from.word, from.value);
      this.note = from.note;
    }
  }
}

export const ENTRY_SIZE: u32 = 32;

/** Room for the one entry that a sort or a heap is moving. */
export const spareEntry = changetype<Entry>(memory.data(ENTRY_SIZE, 16));
