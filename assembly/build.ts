// Facts about the build that is being compiled.

/** The debug build asserts, and reaches its rare upkeep early so that tests meet it. */
export const DEBUG = !ASC_NO_ASSERT;

/** The build that wasm2js translates. It is mostly run by interpreters. */
export const IS_JAVASCRIPT = isDefined(WASM2JS);
