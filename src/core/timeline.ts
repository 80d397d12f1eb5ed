import { STALLED } from '../../assembly/protocol.ts';
import { engineForNewScheduler } from './backends.ts';
import type { Core, Engine } from './engine.ts';

/** The core's state for one scheduler or batch. It refers to nothing of its owner's. */
export class Timeline {
  readonly engine: Engine;
  readonly core: Core;
  /** What the core knows it by. 0 once it is destroyed. */
  handle: number;
  /** A word address. */
  readonly mailbox: number;

  /** It is destroyed when `owner` is collected, if not before. */
  constructor(owner: object, isExact: boolean, parent?: Timeline) {
    const engine = parent?.engine ?? engineForNewScheduler();
    this.engine = engine;
    this.core = engine.core;
    try {
      this.handle = this.core.create(+isExact, parent ? parent.handle : 0);
    } catch (error) {
      throw engine.explain(error);
    }
    this.mailbox = this.core.mailbox(this.handle);
    engine.finalizers?.register(owner, this);
  }

  /** Whether the core has ended a timer as a runaway since this was last asked. */
  hasStalled(): boolean {
    const words = this.engine.words();
    const stalled = words[this.mailbox + STALLED];
    words[this.mailbox + STALLED] = 0;
    return stalled !== 0;
  }

  destroy(): void {
    if (this.handle) this.core.destroy(this.handle);
    this.handle = 0;
  }
}
