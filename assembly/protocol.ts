// Everything the core and the facade must agree on. Both compilers read this file.

/** Live timers in one scheduler or batch. Ids must fit in `ID_MASK`. */
export const MAX_TIMERS = 16_000_000;
/** Zero-delay timers that may beget one another at one instant of exact time. */
export const MAX_CHAIN = 1_000_000;

/** The repeat count of a timer that never ends. */
export const FOREVER = -1;
/** The hash of a target that the facade finds by other means. Real hashes are not negative. */
export const UNHASHED = -1;

// What a frame needs next from the facade.
export const FRAME_DONE = 0;
export const CALL_TIMERS = 1;
/** The same, for timers that all get the frame's `dt` and go on as they were. */
export const CALL_STEADY_TIMERS = 2;
export const CALL_UPDATES = 3;
export const FORGET_ENDED = 4;

// Why the core refused something.
export const TOO_MANY_TIMERS = -1;
export const ENDLESS_CHAIN = -2;

// An entry is one call to make. Offsets are in 32-bit words.
export const ENTRY_KEY = 0;
export const ENTRY_TIE = 2;
export const ENTRY_WORD = 3;
export const ENTRY_VALUE = 4;
export const ENTRY_WORDS = 6;
/** An entry's word is an id under flags. Id 0 is a call that was withdrawn. */
export const ID_MASK = 0xffffff;

// Every timeline has a mailbox. Offsets are in 32-bit words.
/** The word address of the entry being called. The facade moves it. */
export const CURSOR = 0;
/** The word address at which the current run ends. The core zeroes it if the run has changed. */
export const STOP = 1;
/** A timer that has just ended, and its target. The facade resets `ENDED_TIMER`. */
export const ENDED_TIMER = 2;
export const ENDED_TIMER_TARGET = 3;
/** A target that has nothing left. The facade resets it. */
export const ENDED_TARGET = 4;
/** Set when a timer was ended because its interval cannot move the clock. */
export const STALLED = 5;
export const MAILBOX_WORDS = 6;

// Words at the very start of memory, which the allocator never hands out.
/** The facade sets it. A view in which it is not set has been outgrown. */
export const VIEW_IS_LIVE = 0;
/** Set just before the core traps for want of memory. */
export const OUT_OF_MEMORY = 1;

// Where `describe` leaves a timer's state, just after those words. Offsets are in doubles.
export const DESCRIBED_INTERVAL = 1;
export const DESCRIBED_REPEAT = 2;
export const DESCRIBED_DELAY = 3;
/** `NaN` for a timer that has not started. */
export const DESCRIBED_ELAPSED = 4;
