// Everything that the core and the facade must agree on. Both compilers read this file.
// Offsets and addresses are in 32-bit words.

/** Live timers in one scheduler or batch. Ids must fit in `ID_MASK`. */
export const MAX_TIMERS = 16_000_000;
/** Timers that may beget one another without time passing. */
export const MAX_CHAIN = 1_000_000;

/** The repeat count of a timer that never ends. */
export const FOREVER = -1;
/** The hash of a target that the facade finds by other means. Real hashes are not negative. */
export const UNHASHED = -1;

// What a frame needs next from the facade.
export const FRAME_DONE = 0;
export const CALL_UPDATES = 1;
export const CALL_COCOS_TIMERS = 2;
/** The same, for timers that have all waited no time before this frame. */
export const CALL_STEADY_TIMERS = 3;
export const CALL_EXACT_TIMERS = 4;

// Why the core refused something. Nothing has changed.
export const TOO_MANY_TIMERS = -1;
export const ENDLESS_CHAIN = -2;
export const IN_THE_PAST = -3;
export const NO_INTERVAL = -4;
export const CLOCK_OVERFLOW = -5;
/** The last frame was cut short, as by a stack overflow in the facade. `nextStep` goes on with it. */
export const FRAME_UNFINISHED = -6;

// The kinds of handle.
export const AFTER = 0;
export const AT = 1;
export const EVERY = 2;

// What `handleState` says.
export const HAS_ENDED = 0;
export const IS_RUNNING = 1;
export const IS_PAUSED = 2;

// An entry is one call of an update or an exact timer.
/** A double: the callback's argument, unless the entry `IS_HANDLE`. */
export const ENTRY_VALUE = 4;
/** An id under the flags below. Id 0 is a call that was withdrawn. An update's has no flags. */
export const ENTRY_WORD = 6;
export const ENTRY_WORDS = 8;

export const ID_MASK = 0xffffff;
/** The callback takes its argument from the facade, and no `this`. */
export const IS_HANDLE = 1 << 24;
/** The facade lets go of this handle before the call. The core will not list it as ended. */
export const IS_ONE_SHOT = 1 << 25;
/** For the core alone: the entry's time is within rounding of a later one's. */
export const IS_NEAR_NEXT = 1 << 26;
/** The facade ends its run after this call. It is the highest flag. */
export const ENDS_RUN = 1 << 27;

// Every timeline starts with a mailbox.
/** The address of the next call of the run. The facade moves it on before it makes each call. */
export const CURSOR = 0;
/** The address at which the run ends. The core lowers it if the rest of the run has changed. */
export const STOP = 1;
/** A double: the frame's `dt`, scaled. */
export const DT = 2;
/** A run of Cocos timers is a list of seats. By seat, here is twice the id of its timer... */
export const SEAT_SLOTS = 4;
/** ...and here, at an address in doubles, the time that the timer had waited before this frame. */
export const SEAT_ELAPSED = 5;
/** What the facade has yet to deal with, as the flags below. It resets the runaways. */
export const NEWS = 6;

/** `takeEndedTimers` has something to list. */
export const TIMERS_ENDED = 1 << 0;
/** A timer was ended because its interval cannot move the clock. */
export const TIMER_STALLED = 1 << 1;
/** A chain of timers was cut short. */
export const CHAIN_CUT = 1 << 2;

// Words that belong to the whole instance. The optimiser owns the kilobyte below them, and
// asconfig.json's `memoryBase` keeps the compiler above them.
/** The facade sets it. A view in which it is not set has been outgrown. */
export const VIEW_IS_LIVE = 256;
/** Set just before the core traps for want of memory. The facade resets it. */
export const OUT_OF_MEMORY = 257;
/** The address of the list that the last export to return a count has left. */
export const LIST = 258;

// Where `describeTimer` leaves a timer's state. These addresses are in doubles.
export const DESCRIBED_INTERVAL = 130;
export const DESCRIBED_REPEAT = 131;
export const DESCRIBED_DELAY = 132;
/** `NaN` for a timer that has not started. */
export const DESCRIBED_ELAPSED = 133;
