import { Pooled } from '../structures/pool';

const HAS_PLACE: u32 = 1 << 24;
const IS_PAUSED: u32 = 1 << 25;
const IS_SCOPE_HELD: u32 = 1 << 26;
const IS_HELD: u32 = 1 << 27;
const IS_EMPTIED: u32 = 1 << 28;
const IS_RESCALED: u32 = 1 << 29;
const SCOPE: u32 = HAS_PLACE - 1;

/** What one target has scheduled. One with no place, update or scope is as good as none. */
@unmanaged
export class Target extends Pooled {
  /** Its timers are a list, newest first. */
  firstTimer: u32;
  /** One more than the position of its per-frame update, or 0. */
  update: u32;
  /** While its timers have yet to follow its flags: one more than its position in `toggled`. */
  toggled: u32;
  /** The next on the list of emptied targets. */
  nextEmptied: u32;
  /** Its scope under its flags. */
  private bits: u32;

  reset(): void {
    this.firstTimer = this.update = this.toggled = this.bits = 0;
  }

  private put(mask: u32, bits: u32): void {
    this.bits = (this.bits & ~mask) | bits;
  }

  get scope(): u32 {
    return this.bits & SCOPE;
  }
  set scope(id: u32) {
    this.put(SCOPE, id);
  }

  get isInUse(): bool {
    return ((this.bits & (HAS_PLACE | SCOPE)) | this.update) !== 0;
  }

  /** It has timers, or has had them during the turn that it is taking. */
  get hasPlace(): bool {
    return (this.bits & HAS_PLACE) !== 0;
  }
  set hasPlace(is: bool) {
    this.put(HAS_PLACE, is ? HAS_PLACE : 0);
  }

  /** The timers' flag, as users see it. */
  get isPaused(): bool {
    return (this.bits & IS_PAUSED) !== 0;
  }
  set isPaused(is: bool) {
    this.put(IS_PAUSED, is ? IS_PAUSED : 0);
  }

  /** Its scope's clock is stopped. */
  get isScopeHeld(): bool {
    return (this.bits & IS_SCOPE_HELD) !== 0;
  }
  set isScopeHeld(is: bool) {
    this.put(IS_SCOPE_HELD, is ? IS_SCOPE_HELD : 0);
  }

  /** Whether the timers are held. It follows those two before the target's next turn. */
  get isHeld(): bool {
    return (this.bits & IS_HELD) !== 0;
  }
  set isHeld(is: bool) {
    this.put(IS_HELD, is ? IS_HELD : 0);
  }

  /** It is on the list of emptied targets, though it may have been given more to do since. */
  get isEmptied(): bool {
    return (this.bits & IS_EMPTIED) !== 0;
  }
  set isEmptied(is: bool) {
    this.put(IS_EMPTIED, is ? IS_EMPTIED : 0);
  }

  /** It is on the list of rescaled targets. */
  get isRescaled(): bool {
    return (this.bits & IS_RESCALED) !== 0;
  }
  set isRescaled(is: bool) {
    this.put(IS_RESCALED, is ? IS_RESCALED : 0);
  }
}
