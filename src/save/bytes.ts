// The envelope of a save, and the numbers and text inside it. docs/saves.md gives the format.

import { MAX_TIMERS } from '../../assembly/protocol.ts';
import { badValue } from '../errors.ts';

const VERSION = 1;
/** "TICKWORK". */
const MAGIC = [0x4b434954, 0x4b524f57];
const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, HEADER_BYTES] = [8, 12, 16, 24];

export function damaged(what: string): Error {
  return new Error(`tickwork: the save is damaged: ${what}`);
}

/** Each step can be undone, so a change to any one word changes the result. */
function checksumOf(view: DataView): number {
  let sum = 0;
  for (let at = LENGTH_AT, end = view.byteLength; at < end; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

export class Writer {
  view = new DataView(new ArrayBuffer(0));
  length = 0;
  private room = 0;

  /** Makes room, and returns the offset at which it begins. */
  take(bytes: number): number {
    const at = this.length;
    if (at + bytes > this.room) this.reserve(bytes + at);
    this.length += bytes;
    return at;
  }

  /** Leaves exactly this much room. */
  reserve(bytes: number): void {
    const larger = new Uint8Array(this.length + bytes);
    larger.set(this.bytes);
    this.view = new DataView(larger.buffer);
    this.room = larger.length;
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.length);
  }

  word(value: number): void {
    const at = this.take(4);
    this.view.setUint32(at, value, true);
  }

  double(value: number): void {
    const at = this.take(8);
    // There are many NaNs, and builds differ in which they make.
    if (Number.isNaN(value)) this.view.setUint32(at + 4, 0x7ff80000, true);
    else this.view.setFloat64(at, value, true);
  }

  text(value: string): void {
    this.word(value.length);
    const at = this.take(4 * Math.ceil(value.length / 2));
    for (let index = 0; index < value.length; index++) {
      this.view.setUint16(at + 2 * index, value.charCodeAt(index), true);
    }
  }

  append(other: Writer): void {
    const at = this.take(other.length);
    this.bytes.set(other.bytes, at);
  }
}

/** A writer that has room for a header before so many bytes. */
export function openSave(bytes: number): Writer {
  const writer = new Writer();
  writer.reserve(HEADER_BYTES + bytes);
  for (const word of MAGIC) writer.word(word);
  writer.word(VERSION);
  writer.take(HEADER_BYTES - writer.length);
  return writer;
}

export function closeSave({ view, length, bytes }: Writer): Uint8Array {
  view.setFloat64(LENGTH_AT, length, true);
  view.setUint32(CHECKSUM_AT, checksumOf(view), true);
  return bytes;
}

function viewOf(bytes: unknown): DataView {
  if (ArrayBuffer.isView(bytes))
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Not `instanceof`, as it may come from a worker or a frame.
  if (Object.prototype.toString.call(bytes) === '[object ArrayBuffer]') {
    return new DataView(bytes as ArrayBuffer);
  }
  const hint = typeof bytes === 'string' ? ' (decode the text first)' : '';
  throw badValue(TypeError, 'bytes', `a Uint8Array or an ArrayBuffer${hint}`, bytes);
}

function checkEnvelope(view: DataView): void {
  const size = view.byteLength;
  const truncated = (whole: string) =>
    new Error(`tickwork: the save is truncated: it has ${size} bytes of ${whole}`);
  for (let at = 0; at < Math.min(size, VERSION_AT); at++) {
    if (view.getUint8(at) === ((MAGIC[at >> 2] >> (8 * (at & 3))) & 0xff)) continue;
    throw new Error(
      'tickwork: the bytes are not a save, or are damaged: they do not begin with TICKWORK',
    );
  }
  if (size < HEADER_BYTES) throw truncated(`at least ${HEADER_BYTES}`);
  const version = view.getUint32(VERSION_AT, true);
  if (version > VERSION) {
    throw new Error(
      `tickwork: the save has version ${version}, which is newer than this release's ${VERSION}`,
    );
  }
  const length = view.getFloat64(LENGTH_AT, true);
  if (version < 1 || length % 4 !== 0) throw damaged('its header is wrong');
  if (length > size) throw truncated(`${length}`);
  if (length < size) throw damaged(`it has ${size} bytes, and should have ${length}`);
  if (checksumOf(view) !== view.getUint32(CHECKSUM_AT, true))
    throw damaged('its checksum is wrong');
}

/** It trusts nothing that it reads, as a checksum can be made to fit. */
export class Reader {
  private readonly view: DataView;
  private readonly size: number;
  private at = HEADER_BYTES;

  constructor(bytes: unknown) {
    this.view = viewOf(bytes);
    this.size = this.view.byteLength;
    checkEnvelope(this.view);
  }

  private take(bytes: number): number {
    const { at } = this;
    this.at += bytes;
    if (this.at > this.size) throw damaged('it ends too soon');
    return at;
  }

  word(): number {
    return this.view.getUint32(this.take(4), true);
  }

  /** A word that is less than `limit`. */
  below(limit: number, what: string): number {
    const value = this.word();
    if (value >= limit) throw damaged(`${what} is ${value}`);
    return value;
  }

  /** The number of rows that follow, each of at least so many bytes. */
  count(rowBytes: number, what: string, limit = MAX_TIMERS): number {
    const count = this.word();
    if (count > limit) {
      throw new RangeError(`tickwork: the save has ${count} ${what}, over the limit of ${limit}`);
    }
    if (count * rowBytes > this.size - this.at) {
      throw damaged(`it is too short for its ${count} ${what}`);
    }
    return count;
  }

  /** Gives the first word of any of the rows that have just been counted, without moving on. */
  column(rowBytes: number): (row: number) => number {
    const { view, at } = this;
    return (row) => view.getInt32(at + row * rowBytes, true);
  }

  double(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  /** A double that is finite, and not below `least`. */
  finite(what: string, least = -Infinity): number {
    const value = this.double();
    if (!(Number.isFinite(value) && value >= least)) throw damaged(`${what} is ${value}`);
    return value;
  }

  text(): string {
    const length = this.count(2, 'characters', Infinity);
    const at = this.take(4 * Math.ceil(length / 2));
    let text = '';
    for (let index = 0; index < length; index++) {
      text += String.fromCharCode(this.view.getUint16(at + 2 * index, true));
    }
    return text;
  }

  checkEnd(): void {
    if (this.at !== this.size) throw damaged('it goes on after its end');
  }
}
