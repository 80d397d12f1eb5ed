// How each engine's scheduler differs from the others.

/** A target as the engines see it. */
export interface HostTarget {
  uuid?: unknown;
  id?: unknown;
  _id?: unknown;
  __instanceId?: unknown;
}

export interface Host {
  name: string;
  /** A method that this engine's scheduler has, and those listed after it lack. */
  telltale: string;
  targetKey(target: HostTarget): unknown;
  /** A target that has this has a key of its own. */
  usualId: keyof HostTarget;
  /** The engine logs an error and does nothing for a target with no key. */
  needsKey: boolean;
  /** Timers have keys, and `unschedule` takes them. */
  hasTimerKeys: boolean;
}

/** cocos2d-html5 files all targets that have no id under this one key. */
export const SHARED_KEY = 'undefined';

// Creator files targets in an object, where 1 and '1' are the same key.
export const HOSTS: Host[] = [
  {
    name: 'Creator 3.x',
    telltale: 'postUpdate',
    targetKey: (target) => {
      const id = target.uuid || target.id;
      return id ? `${id}` : undefined;
    },
    usualId: 'uuid',
    needsKey: true,
    hasTimerKeys: false,
  },
  {
    name: 'Creator 2.4',
    telltale: 'enableForTarget',
    targetKey: ({ _id }) => (_id ? `${_id}` : undefined),
    usualId: '_id',
    needsKey: false,
    hasTimerKeys: false,
  },
  {
    name: 'cocos2d-html5',
    telltale: 'scheduleCallbackForTarget',
    targetKey: (target) => target.__instanceId ?? SHARED_KEY,
    usualId: '__instanceId',
    needsKey: false,
    hasTimerKeys: true,
  },
];
