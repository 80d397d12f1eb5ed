import { Pooled } from '../structures/pool';

/** What one target has scheduled. One with neither a place nor an update is as good as none. */
@unmanaged
export class Target extends Pooled {
  /** Its timers are a list, newest first. `chain` leads to the older, and `key` to the newer. */
  firstTimer: u32;
  /** One more than the position of its per-frame update, or 0. */
  update: u32;
  /** While `isPaused` and `isHeld` differ: one more than its position in `Scheduler.toggled`. */
  toggled: u32;
  /** The next on the list of emptied targets. */
  nextEmptied: u32;
  /** It has timers, or has had them during the turn that it is taking. */
  hasPlace: bool;
  /** The timers' flag, as users see it. */
  isPaused: bool;
  /** Whether the timers are held. It follows `isPaused` before the target's next turn. */
  isHeld: bool;
  /** It is on that list, though it may have been given more to do since. */
  isEmptied: bool;

  get isInUse(): bool {
    return this.hasPlace || this.update !== 0;
  }
}
