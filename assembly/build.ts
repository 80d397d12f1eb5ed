// Facts about the build that is being compiled.

/** The debug build asserts, and reaches its rare upkeep early so that tests meet it. */
export const DEBUG = !ASC_NO_ASSERT;

/** The JavaScript build grows its memory by copying all of it. */
export const GROWS_BY_COPYING = isDefined(WASM2JS);
