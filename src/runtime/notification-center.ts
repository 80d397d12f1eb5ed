import { checkFunction, checkTarget } from '../arguments.ts';
import { badValue, combine, forEachDespiteErrors } from '../errors.ts';
import { OwnerMap } from './owner-map.ts';

type Name = string | symbol;

interface Observer {
  /** `undefined` once it is removed, so that a post in progress passes it by. */
  callback: ((data: unknown) => void) | undefined;
  target: unknown;
  sender: unknown;
}

/** What one owner observes under one name, by callback and then by sender. */
type Group = Map<unknown, Map<unknown, Observer>>;

interface Owned {
  /** Not a Map, for the reason in owner-map.ts. */
  groups: Record<Name, Group | undefined>;
  groupCount: number;
}

/** The names that may be posted with no data. */
type BareName<Payloads> = {
  [Key in keyof Payloads]-?: undefined extends Payloads[Key] ? Key : never;
}[keyof Payloads];

interface Channel {
  /** Only ever appended to or replaced, so a post in progress can keep reading its own. */
  observers: Observer[];
  removed: number;
}

export interface NotificationCenterOptions {
  /** Takes each error that an observer throws. Without it, the post throws when it has finished. */
  onError?: (error: unknown) => void;
}

let shared: NotificationCenter | undefined;

function checkName(name: unknown): void {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw badValue(TypeError, 'name', 'a string or a symbol', name);
  }
}

/** Posts named notifications to their observers. `Payloads` maps each name to its data's type. */
export class NotificationCenter<Payloads extends object = Record<Name, unknown>> {
  /** The shared centre, made on first use. */
  static getInstance<
    Payloads extends object = Record<Name, unknown>,
  >(): NotificationCenter<Payloads> {
    shared ??= new NotificationCenter();
    return shared as NotificationCenter<Payloads>;
  }

  // Engines look up a constant name in an object several times faster than in a Map.
  private readonly channels: Record<Name, Channel | undefined> = Object.setPrototypeOf({}, null);
  private readonly byOwner = new OwnerMap<Owned>();
  private readonly onError: ((error: unknown) => void) | undefined;

  constructor(options?: NotificationCenterOptions) {
    this.onError = options?.onError;
    if (this.onError != null) checkFunction('onError', this.onError);
  }

  /**
   * With a `sender`, the observer hears only posts of that object or of nothing. With no target,
   * the callback stands in for it when it is removed. A duplicate is ignored.
   */
  addObserver<Key extends keyof Payloads & Name, Target extends object | null | undefined>(
    target: Target,
    callback: (this: Target, data: Payloads[Key]) => void,
    name: Key,
    sender?: Payloads[Key],
  ): void {
    checkFunction('callback', callback);
    checkName(name);
    const owner = target ?? callback;
    checkTarget(owner);
    const observer = { callback, target, sender: sender ?? undefined } as Observer;
    const group = this.groupFor(owner, name);
    const bySender = group.get(callback) ?? new Map<unknown, Observer>();
    if (bySender.has(observer.sender)) return;
    group.set(callback, bySender.set(observer.sender, observer));
    this.channels[name] ??= { observers: [], removed: 0 };
    this.channels[name].observers.push(observer);
  }

  /** Observes with a plain function, and returns the function that stops it. */
  subscribe<Key extends keyof Payloads & Name>(
    name: Key,
    callback: (data: Payloads[Key]) => void,
  ): () => void {
    this.addObserver(undefined, callback, name);
    const subscription = this.byOwner.get(callback)?.groups[name];
    return () => {
      if (this.byOwner.get(callback)?.groups[name] === subscription) this.remove(callback, name);
    };
  }

  removeObserver(target: object, name: keyof Payloads & Name): void {
    checkName(name);
    this.remove(target, name);
  }

  /** Returns how many it removed. */
  removeAllObservers(target: object): number {
    let count = 0;
    const groups = this.byOwner.get(target)?.groups ?? {};
    for (const name of Reflect.ownKeys(groups)) count += this.remove(target, name);
    return count;
  }

  /** Calls the name's observers in the order of adding. One added meanwhile waits for the next post. */
  postNotification<Key extends keyof Payloads & Name>(name: Key, data: Payloads[Key]): void;
  postNotification(name: BareName<Payloads> & Name): void;
  postNotification(name: Name, data?: unknown): void {
    const channel = this.channels[name];
    if (channel === undefined) {
      checkName(name);
      return;
    }
    const { observers } = channel;
    let errors: unknown[] | undefined;
    for (let index = 0, count = observers.length; index < count; index++) {
      const { callback, target, sender } = observers[index];
      if (callback === undefined) continue;
      try {
        if (sender === undefined) callback.call(target, data);
        else if (data === sender || data == null) callback.call(target, sender);
      } catch (error) {
        errors ??= [];
        errors.push(error);
      }
    }
    if (errors) this.report(errors);
  }

  private report(errors: unknown[]): void {
    if (!this.onError) throw combine(errors);
    forEachDespiteErrors(errors, this.onError);
  }

  private groupFor(owner: object, name: Name): Group {
    const owned =
      this.byOwner.get(owner) ??
      this.byOwner.add(owner, { groups: Object.create(null), groupCount: 0 });
    if (!owned.groups[name]) {
      owned.groups[name] = new Map();
      owned.groupCount++;
    }
    return owned.groups[name];
  }

  private remove(owner: object, name: Name): number {
    const owned = this.byOwner.get(owner);
    const group = owned?.groups[name];
    if (!owned || !group) return 0;
    delete owned.groups[name];
    if (!--owned.groupCount) this.byOwner.delete(owner);
    let count = 0;
    group.forEach((bySender) => {
      count += bySender.size;
      bySender.forEach((observer) => {
        observer.callback = observer.target = observer.sender = undefined;
      });
    });
    // A stop function that is kept must not keep the senders.
    group.clear();
    const channel = this.channels[name] as Channel;
    channel.removed += count;
    if (2 * channel.removed > channel.observers.length) {
      channel.observers = channel.observers.filter((observer) => observer.callback);
      channel.removed = 0;
      if (!channel.observers.length) delete this.channels[name];
    }
    return count;
  }
}
