import { Pooled } from '../structures/pool';

const HAS_PLACE: u32 = 1 << 24;
const IS_PAUSED: u32 = 1 << 25;
const IS_SCOPE_HELD: u32 = 1 << 26;
const IS_HELD: u32 = 1 << 27;
const IS_EMPTIED: u32 = 1 << 28;
const IS_RESCALED: u32 = 1 << 29;
const HOLDS: u32 = IS_PAUSED | IS_SCOPE_HELD;
const SCOPE: u32 = HAS_PLACE - 1;

/** What one target has scheduled. One with no place, update or scope is as good as none. */
@unmanaged
export class Target extends Pooled {
  /** Its timers are a list, newest first. */
  firstTimer: u32;
  /** One more than the position of its per-frame update, or 0. */
  update: u32;
  /** The next on the list of emptied targets. */
  nextEmptied: u32;
  /** Its scope under its flags. */
  private bits: u32;

  reset(): void {
    this.firstTimer = this.update = this.bits = 0;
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

  /** Returns whether it is held. */
  takePlace(isPaused: bool): bool {
    let bits = this.bits | HAS_PLACE;
    if (isPaused) bits |= IS_PAUSED;
    const isHeld = (bits & HOLDS) !== 0;
    this.bits = isHeld ? bits | IS_HELD : bits;
    return isHeld;
  }

  leavePlace(): void {
    this.bits &= ~(HAS_PLACE | IS_PAUSED | IS_HELD);
  }

  /** The timers' flag, as users see it. Only a target with a place has it. */
  get isPaused(): bool {
    return (this.bits & IS_PAUSED) !== 0;
  }

  /** Returns whether that has changed `wantsHold`. */
  setPaused(isPaused: bool): bool {
    const bits = this.bits;
    if ((bits & (HAS_PLACE | IS_PAUSED)) !== (isPaused ? HAS_PLACE : HAS_PLACE | IS_PAUSED)) {
      return false;
    }
    this.bits = bits ^ IS_PAUSED;
    return !(bits & IS_SCOPE_HELD);
  }

  /** Cocos timing: its scope's clock is stopped. In exact timing, that is the clock of its timers. */
  get isScopeHeld(): bool {
    return (this.bits & IS_SCOPE_HELD) !== 0;
  }
  set isScopeHeld(is: bool) {
    this.put(IS_SCOPE_HELD, is ? IS_SCOPE_HELD : 0);
  }

  get wantsHold(): bool {
    return (this.bits & HOLDS) !== 0;
  }

  /** Its timers have yet to follow `wantsHold`, as they will before its next turn. */
  get isToggled(): bool {
    const bits = this.bits;
    return (bits & HAS_PLACE) !== 0 && !(bits & HOLDS) !== !(bits & IS_HELD);
  }

  /** Whether its timers are held. */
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
