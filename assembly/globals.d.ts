/** Defined only in the build that wasm2js turns into JavaScript. */
declare const WASM2JS: i32;
/** A hash of these sources, so that the facade can refuse a module from another release. */
declare const SOURCE_HASH: i32;
