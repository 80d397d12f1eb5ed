import { Pooled } from './structures/pool';

/** What one target has scheduled. It lives while it has a place or an update. */
@unmanaged
export class Target extends Pooled {
  /** The timers' flag, as users see it. */
  paused: bool;
  /** Whether the timers are frozen. It follows `paused` before the target's next turn. */
  frozen: bool;
  /** While the two flags differ: one more than its position in `Timeline.toggledTargets`. */
  toggled: u32;
  firstTimer: u32;
  /** Its place in the order of turns, or 0. It has one while it has timers or its turn. */
  place: u32;
  /** One more than the position of its per-frame update, or 0. */
  update: u32;
}
