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
/** Cocos timers, whose objects are worth prefetching. `LIST` has the target of each. */
export const CALL_COLD_TIMERS = 5;

// Why the core refused something. Nothing has changed.
export const TOO_MANY_TIMERS = -1;
export const ENDLESS_CHAIN = -2;
export const IN_THE_PAST = -3;
export const NO_INTERVAL = -4;
export const BELOW_ITSELF = -5;
export const CLOCK_OVERFLOW = -6;
/** The last frame was left off, as by a stack overflow in the facade. `nextStep` goes on with it. */
export const FRAME_UNFINISHED = -7;

// The kinds of handle.
export const AFTER = 0;
export const AT = 1;
export const EVERY = 2;
/** Due once, at the end of the next update, or at once in a leg of a run. */
export const NEXT_FRAME = 3;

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
/** ...and here, at an address in doubles, a time to which its argument adds `SEAT_DT`. */
export const SEAT_ELAPSED = 5;
/** What the facade has yet to deal with, as the flags below. It resets the runaways. */
export const NEWS = 6;
/** 0, or the address in doubles of what each target's update has `DT` multiplied by. */
export const UPDATE_RATES = 7;
/** A double. */
export const SEAT_DT = 8;

/** `takeEndedTimers` has something to list. */
export const TIMERS_ENDED = 1 << 0;
/** A timer was ended because its interval cannot move the clock. */
export const TIMER_STALLED = 1 << 1;
/** A chain of timers, or of a batch's deliveries, was cut short. */
export const CHAIN_CUT = 1 << 2;

// Words that belong to the whole instance. The optimiser owns the kilobyte below them, and
// asconfig.json's `memoryBase` keeps the compiler above them.
/** The facade sets it. A view in which it is not set has been outgrown. */
export const VIEW_IS_LIVE = 256;
/** Set just before the core traps for want of memory. The facade resets it. */
export const OUT_OF_MEMORY = 257;
/** The address of the list that the last export to return a count has left. */
export const LIST = 258;

/** The address, in doubles, at which a `describe` export leaves a record, and a `load` reads one. */
export const DESCRIPTION = 130;
export const DESCRIPTION_DOUBLES = 8;

// A scheduled timer's description.
export const TIMER_INTERVAL = 0;
/** -1 during its last call. */
export const TIMER_REPEAT = 1;
export const TIMER_DELAY = 2;
/** `NaN` until it has started. */
export const TIMER_ELAPSED = 3;

// A handle's or a scope's. The facade passes the rest along unread.
export const RECORD_GENERATION = 0;
/** A handle's scope, or a scope's parent. */
export const RECORD_SCOPE = 1;
export const HANDLE_ORDER = 2;
export const HANDLE_WAIT = 3;
/** 1 if it repeats. */
export const HANDLE_REPEATS = 4;

// What `readScope` can say.
export const SCOPE_NOW = 0;
export const SCOPE_SCALE = 1;
export const SCOPE_IS_PAUSED = 2;
export const SCOPE_RATE = 3;
/** How often it has been cleared. */
export const SCOPE_CLEARS = 4;
