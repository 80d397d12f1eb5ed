// Stands in for `TextDecoder` in the bundled loader, which makes one as it loads and so would
// throw where there is none. It decodes only the messages of the debug build.

function Unused(): void {}

export { Unused as TextDecoder };
