import {
  DESCRIPTION,
  DESCRIPTION_DOUBLES,
  OUT_OF_MEMORY,
  VIEW_IS_LIVE,
} from '../../assembly/protocol.ts';
import { outOfMemory } from '../errors.ts';
import type { Backend } from '../types.ts';
import { type Core, guard } from './generated/exports.ts';

export type { Core };

export interface Memory {
  readonly buffer: ArrayBuffer;
}

/** One instance of the core, whose memory many schedulers share. */
export class Instance {
  readonly core: Core;
  private wordView = new Int32Array(VIEW_IS_LIVE + 1);
  /** Covers the same memory as the last result of `words()`. */
  doubles = new Float64Array(0);
  description = this.doubles;
  /** How many timelines it holds. */
  timelines = 0;

  constructor(
    exports: Core,
    private readonly memory: Memory,
    readonly backend: Backend,
  ) {
    // The JavaScript build's memory throws the right error itself, up to its limit of 2 GB.
    this.core = backend === 'js' ? exports : guard(exports, (error) => this.explain(error));
  }

  get bytes(): number {
    return this.words().byteLength;
  }

  /** Any call into the core, by any scheduler, may outgrow a view. An outgrown one reads as blank. */
  words(): Int32Array {
    return this.wordView[VIEW_IS_LIVE] ? this.wordView : this.renewViews();
  }

  private renewViews(): Int32Array {
    const { buffer } = this.memory;
    this.doubles = new Float64Array(buffer);
    this.description = this.doubles.subarray(DESCRIPTION, DESCRIPTION + DESCRIPTION_DOUBLES);
    this.wordView = new Int32Array(buffer);
    this.wordView[VIEW_IS_LIVE] = 1;
    return this.wordView;
  }

  /** The error to throw in place of one that came out of the core. */
  private explain(error: unknown): unknown {
    const words = this.words();
    if (!words[OUT_OF_MEMORY]) return error;
    words[OUT_OF_MEMORY] = 0;
    return outOfMemory();
  }
}
