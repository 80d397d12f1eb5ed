// Takes over an engine's scheduler. The engine keeps its own scheduler object, so that its order
// of systems and every cached reference hold, and that object's methods forward to a `Scheduler`.

import { Scheduler } from '../api/scheduler.ts';
import type { SchedulerOptions } from '../types.ts';
import { define, type Engine, type EngineScheduler, type Fields } from './engine.ts';
import { learnToRead } from './engine-state.ts';
import { createForwarder, FORWARDED } from './forwarder.ts';
import { HOSTS } from './hosts.ts';
import { followNodeTree } from './node-scopes.ts';
import { findPatch } from './patches.ts';
import { learnQuirks } from './quirks.ts';

export type { Engine };
export type InstallOptions = Pick<SchedulerOptions, 'onError'>;

/** On an engine's scheduler once it forwards, and on its prototype while it is waiting to. */
const INSTALLED = /* @__PURE__ */ Symbol.for('tickwork.installed');
/** On the scheduler that `install` returns: the `onError` that it was made with. */
const ON_ERROR = /* @__PURE__ */ Symbol.for('tickwork.onError');

function refusal(reason: string): Error {
  return new Error(`tickwork: cannot install, so the engine is unchanged: ${reason}`);
}

function checkOptions(options: unknown): void {
  if (options == null) return;
  if (typeof options !== 'object') throw refusal('the options are not an object');
  const unknown = Object.keys(options).find((name) => name !== 'onError');
  if (unknown !== undefined) throw refusal(`${unknown} is no option. The only one is onError`);
}

function reasonToLeaveAlone(
  engine: object,
  prototype: object,
  methodNames: string[],
): string | undefined {
  if (Object.getPrototypeOf(engine) !== prototype)
    return "the director's scheduler is of a custom class";
  if (!Object.isExtensible(engine)) return "the director's scheduler is sealed";
  const patched = Object.getOwnPropertyNames(engine).find((name) => methodNames.includes(name));
  return patched && `other code has replaced the scheduler's ${patched}`;
}

/** Runs `isDone` before each call of these methods, until it says so. */
function watch(
  prototype: Fields,
  methodNames: string[],
  isDone: (receiver: object) => boolean,
): void {
  const originals = methodNames.map((name) => prototype[name] as (...args: unknown[]) => unknown);
  const watchers = methodNames.map(
    (name, index) =>
      function (this: Fields, ...args: unknown[]): unknown {
        if (!(INSTALLED in prototype) || !isDone(this)) return originals[index].apply(this, args);
        Reflect.deleteProperty(prototype, INSTALLED);
        methodNames.forEach((each, at) => {
          if (prototype[each] === watchers[at]) prototype[each] = originals[at];
          else console.warn(`tickwork: a patch of Scheduler.prototype.${each} has no more effect`);
        });
        return (this[name] as (...args: unknown[]) => unknown)(...args);
      },
  );
  methodNames.forEach((name, index) => {
    prototype[name] = watchers[index];
  });
}

/**
 * Puts tickwork behind the scheduler of Cocos Creator 3.x, Creator 2.4 or cocos2d-html5, and
 * returns it. Before the engine has a scheduler, or inside its frame, it takes over as soon as it
 * can. If it cannot do so safely, it throws and leaves the engine as it was.
 */
export function install(cc: Engine, options?: InstallOptions): Scheduler {
  checkOptions(options);
  const onError = options?.onError;
  const current = (): object | undefined => cc?.director?.getScheduler?.() ?? undefined;
  const engine = current();
  const EngineClass = cc?.Scheduler ?? (engine?.constructor as Engine['Scheduler']);
  if (typeof EngineClass !== 'function')
    throw refusal('the argument is not the cc of a Cocos engine');
  const prototype = EngineClass.prototype as Fields;
  const installed = ((engine ?? prototype) as Record<symbol, Scheduler | undefined>)[INSTALLED];
  if (installed) {
    if (onError == null || onError === Reflect.get(installed, ON_ERROR)) return installed;
    throw refusal('it is installed already, with another onError or none');
  }

  const host = HOSTS.find(({ telltale }) => telltale in prototype);
  const reader = host && learnToRead(EngineClass);
  const methodNames = FORWARDED.filter((name) => name in prototype);
  const patched = host && findPatch(EngineClass, methodNames, reader?.lock);
  if (patched) throw refusal(`other code has patched Scheduler.prototype.${patched}`);
  if (!host || !reader) throw refusal('its scheduler is native, modified or of an unknown version');
  const reason = engine && reasonToLeaveAlone(engine, prototype, methodNames);
  if (reason) throw refusal(reason);

  const quirks = learnQuirks(EngineClass);
  const scheduler = new Scheduler({ onError, targetKey: host.targetKey });
  define(scheduler, ON_ERROR, onError);
  followNodeTree(scheduler, cc);
  const { methods, adopt } = createForwarder(scheduler, host, quirks);
  const takeOver = (receiver: object): void => {
    adopt(receiver as EngineScheduler, reader);
    for (const name of methodNames) define(receiver, name, methods[name]);
    define(receiver, INSTALLED, scheduler);
  };
  if (engine && !reader.isInFrame(engine)) {
    takeOver(engine);
    return scheduler;
  }
  let isTakingOver = false;
  define(prototype, INSTALLED, scheduler);
  watch(prototype, methodNames, (receiver) => {
    if (isTakingOver || receiver !== current() || reader.isInFrame(receiver)) return false;
    isTakingOver = true;
    const lateReason = reasonToLeaveAlone(receiver, prototype, methodNames);
    if (lateReason) console.warn(refusal(lateReason).message);
    else takeOver(receiver);
    return true;
  });
  return scheduler;
}
