// The loader makes a `TextDecoder` as it loads, and mini games have none. The core has no strings
// to decode, so the bundler gives it this one instead.

export class TextDecoder {}
