// The words of protocol.ts, as the core sees them.

import { DESCRIPTION, LIST } from './protocol';
import { Items } from './structures/items';

/** Through this, the core and the facade talk about one timeline. */
@unmanaged
export class Mailbox {
  private cursorWord: u32;
  private stopWord: u32;
  dt: f64;
  seatSlots: u32;
  seatElapsed: u32;
  news: u32;
  updateRates: u32;
  seatDt: f64;

  /** Every call before this address has been made, or begun. */
  get cursor(): usize {
    return this.cursorWord << 2;
  }
  set cursor(address: usize) {
    this.cursorWord = <u32>address >> 2;
  }

  get stop(): usize {
    return this.stopWord << 2;
  }

  postRun(first: usize, end: usize): void {
    this.cursor = first;
    this.stopWord = <u32>end >> 2;
  }

  postSeats(slots: usize, elapsed: usize, dt: f64): void {
    this.seatDt = dt;
    this.seatSlots = <u32>slots >> 2;
    this.seatElapsed = <u32>elapsed >> 3;
  }

  /** A run that has been interrupted stays so. */
  extendRun(bytes: u32): void {
    if (this.stopWord) this.stopWord += bytes >> 2;
  }

  /** Has the facade come back after the call in progress. */
  interrupt(): void {
    this.stopWord = 0;
  }
}

export const description = changetype<Items<f64>>(DESCRIPTION << 3);

let list = changetype<Items<i32>>(0);

/** The one list that bulk work passes in either direction. It keeps what it holds as it grows. */
export function sharedList(room: u32): Items<i32> {
  list = list.withRoomFor(room);
  store<u32>(LIST << 2, <u32>list.address >> 2);
  return list;
}

export function releaseSharedList(): void {
  list.destroy();
  list = changetype<Items<i32>>(0);
}
