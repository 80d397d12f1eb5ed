// Finds a method of an engine's scheduler class that other code has replaced.
//
// A patch ends in the engine's own method, which it alone can reach, so it cannot be kept. It often
// changes nothing until later, as a speed control does, so trying it shows nothing: its text does.

/** No method of an engine calls another function on `this` in this way. */
const HANDS_THIS_ON = /\.(call|apply|bind)\(\s*([\w$.]+,\s*)?this\s*[,)]/;
const USES_THIS = /\bthis\b/;

/** `lock` is the name of a field that the engine's own `update` sets, if one is known. */
export function findPatch(
  SchedulerClass: new () => object,
  methodNames: readonly string[],
  lock: string | undefined,
): string | undefined {
  const { prototype } = SchedulerClass;
  const members = Object.getOwnPropertyNames(prototype).map(
    (name) => Object.getOwnPropertyDescriptor(prototype, name)?.value,
  );
  const namesLock = (code: unknown): boolean =>
    typeof code === 'function' &&
    !!String(code)
      .match(/\.[\w$]+/g)
      ?.includes(`.${lock}`);
  // Native code and bytecode have no text to judge.
  if (!methodNames.some((name) => USES_THIS.test(prototype[name]))) return undefined;
  return methodNames.find((name) => {
    const method = prototype[name];
    return (
      HANDS_THIS_ON.test(method) ||
      !USES_THIS.test(method) ||
      // The original was kept on the prototype, under another name.
      members.some((member) => member !== method && member?.name === name) ||
      (name === 'update' && !namesLock(method) && members.some(namesLock))
    );
  });
}
