import { OUT_OF_MEMORY, VIEW_IS_LIVE } from '../../assembly/protocol.ts';
import type { Backend } from '../types.ts';
import type * as Exports from './generated/exports.js';

/** The raw exports of assembly/index.ts. */
export type Core = Omit<typeof Exports, 'validate' | 'bytesInUse'>;

const MEGABYTE = 1 << 20;

/** One instance of the core, whose memory many schedulers share. */
export class Engine {
  private wordView = new Int32Array(1);
  /** Covers the same memory as the last result of `words()`. */
  doubles = new Float64Array(0);

  /** Its own, so that an engine whose schedulers are all dropped needs no callback to be freed. */
  readonly finalizers =
    typeof FinalizationRegistry === 'function'
      ? new FinalizationRegistry<{ destroy(): void }>((dropped) => dropped.destroy())
      : undefined;

  constructor(
    readonly core: Core,
    readonly backend: Backend,
  ) {}

  /**
   * Whether new schedulers should go to a new engine. Finalizers may be missing, and never run
   * inside a loop, so this bounds what dropped schedulers can hold.
   */
  isFull(): boolean {
    return this.words().byteLength > (this.finalizers ? 256 : 16) * MEGABYTE;
  }

  /** Any call into the core, by any scheduler, may outgrow a view. An outgrown one reads as blank. */
  words(): Int32Array {
    return this.wordView[VIEW_IS_LIVE] ? this.wordView : this.renewViews();
  }

  private renewViews(): Int32Array {
    const { buffer } = this.core.memory;
    this.wordView = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.wordView[VIEW_IS_LIVE] = 1;
    return this.wordView;
  }

  /** The error to throw in place of one that came out of the core. */
  explain(error: unknown): unknown {
    const words = this.words();
    if (!words[OUT_OF_MEMORY]) return error;
    words[OUT_OF_MEMORY] = 0;
    return new RangeError('tickwork: out of memory');
  }
}
