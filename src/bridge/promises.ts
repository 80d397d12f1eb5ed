// Waiting for promises to finish. The language has no way to, so each platform's own is used.

declare const process: { nextTick(callback: () => void): void; versions?: { v8?: string } };
declare function setImmediate(callback: () => void): void;

/** Other platforms imitate `process`, with a `nextTick` that does not wait for promises. */
function isNode(): boolean {
  return typeof window === 'undefined' && typeof process === 'object' && !!process.versions?.v8;
}

const waiting: (() => void)[] = [];
let channel: MessageChannel | undefined;

/** Calls back in a task of its own, so that the event loop takes a turn too. */
export function inNextTask(callback: () => void): void {
  if (typeof setImmediate === 'function') {
    setImmediate(callback);
  } else if (typeof MessageChannel === 'function') {
    // A timeout would take 4 ms.
    channel ??= new MessageChannel();
    channel.port1.onmessage ??= () => waiting.shift()?.();
    waiting.push(callback);
    channel.port2.postMessage(0);
  } else {
    setTimeout(callback, 0);
  }
}

let onNode: boolean | undefined;

/** Calls back once every chain of promises has gone as far as it can. */
export function afterPromises(callback: () => void): void {
  onNode ??= isNode();
  // A tick that a promise asks for comes when no promise is left.
  if (onNode) void Promise.resolve().then(() => process.nextTick(callback));
  else inNextTask(callback);
}

/** Calls `proceed` each time that `wait` calls back, until it returns true or throws. */
export function repeatAfter(
  wait: (callback: () => void) => void,
  proceed: () => boolean,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const goOn = (): void => {
      try {
        if (proceed()) resolve();
        else wait(goOn);
      } catch (error) {
        reject(error);
      }
    };
    wait(goOn);
  });
}
