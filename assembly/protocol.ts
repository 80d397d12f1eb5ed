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
/** With no interval, it is due at the end of each update. */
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
export const DESCRIPTION_DOUBLES = 14;

// A timer's description.
/** Its target, a handle's scope, or a batch's entity. */
export const TIMER_OWNER = 0;
export const TIMER_FLAGS = 1;
/** Calls left after the next one, or `FOREVER`. */
export const TIMER_REPEAT = 2;
/** The time that must pass before its next call: the delay, then the interval. */
export const TIMER_WAIT = 3;
/** A handle has its priority here. */
export const TIMER_INTERVAL = 4;
/** Exact timing: it is due so many waits after this time. A held timer's counts from its pause. */
export const TIMER_STEPS = 5;
export const TIMER_ORIGIN = 6;
/** `NaN` until it has started. Exact timing does not load it. */
export const TIMER_ELAPSED = 7;
export const TIMER_ORDER = 8;
export const TIMER_GENERATION = 9;

// Its flags. Saves store them as they are.
export const TIMER_IS_HELD = 1 << 0;
/** It is making its last call. */
export const TIMER_IS_ENDING = 1 << 1;
export const TIMER_IS_DELAYED = 1 << 3;
export const TIMER_REPEATS = 1 << 4;
export const TIMER_IS_HANDLE = 1 << 5;
export const TIMER_IS_PAUSED = 1 << 6;
export const TIMER_IS_PAUSED_IN_BULK = 1 << 7;

// A scope's.
export const SCOPE_NOW = 0;
export const SCOPE_SCALE = 1;
export const SCOPE_IS_PAUSED = 2;
export const SCOPE_RATE = 3;
/** How often it has been cleared. */
export const SCOPE_CLEARS = 4;
export const SCOPE_GENERATION = 5;
export const SCOPE_PARENT = 6;
export const SCOPE_TARGET = 7;
export const SCOPE_IS_TARGET_PAUSED = 8;
/** What its target's `dt` is multiplied by, until the next frame begins. */
export const SCOPE_TARGET_RATE = 9;
/** Four doubles, as assembly/timing/exact/clocks.ts has them: two readings, each with its time. */
export const SCOPE_ANCHORS = 10;

// A target's.
export const TARGET_ARE_TIMERS_PAUSED = 0;
export const TARGET_IS_UPDATE_PAUSED = 1;
export const TARGET_PRIORITY = 2;

// A scheduler's clock.
/** 1 once exact timing has taken it over. Until then it is a plain sum, and has only the next. */
export const CLOCK_IS_EXACT = 0;
export const CLOCK_NOW = 1;
export const CLOCK_TOTAL = 2;
export const CLOCK_TOTAL_ERROR = 3;
export const CLOCK_REWOUND = 4;

// An exact batch's.
export const BATCH_NOW = 0;
export const BATCH_LAG = 1;
/** How many calls its handler has yet to be given. */
export const BATCH_CALLS = 2;
