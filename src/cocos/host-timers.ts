// Timers as the engines read them: loose numbers, negative repeats, and keys.

import type { Scheduler } from '../api/scheduler.ts';
import type { AnyCallback, TimerCallback, TimerState } from '../types.ts';
import { type Host, type HostTarget, SHARED_KEY } from './hosts.ts';

/** Kept only for a timer that has a key of its own or a negative repeat, or is in a `KeyIndex`. */
interface Note {
  callback: TimerCallback;
  key: unknown;
  /** For a negative repeat: the timer, just after it, that ends it on its first counted frame. */
  end?: () => void;
}

/** One target's timers by key, oldest first. It may list some that have ended. */
interface KeyIndex {
  byKey: Map<unknown, Note[]>;
  /** Uses left until it is dropped, so that ended timers cannot pile up in it. */
  life: number;
}

/** An index of no more timers than this is not kept. */
const FEW_TIMERS = 8;

function addToIndex({ byKey }: KeyIndex, note: Note): void {
  const sameKey = byKey.get(note.key);
  if (sameKey) sameKey.push(note);
  else byKey.set(note.key, [note]);
}

/** The key that cocos2d-html5 gives a timer that was given none. A node's is a number. */
function usualKey(target: HostTarget): unknown {
  return 'scheduleOnce' in target ? target.__instanceId : `${target.__instanceId}`;
}

export class HostTimers {
  /** Weak on both, because nothing tells when a timer has ended. */
  private notes: WeakMap<object, WeakMap<object, Note>> | undefined;
  private readonly indexes = new WeakMap<object, KeyIndex>();

  constructor(
    private readonly scheduler: Scheduler,
    private readonly host: Host,
    private readonly warn: (message: string) => void,
  ) {}

  /** The engines compare without checking, so a value that is no number is never reached. */
  schedule(
    callback: TimerCallback,
    target: HostTarget,
    interval: unknown,
    repeat: unknown,
    delay: unknown,
    paused: boolean,
    key: unknown,
  ): void {
    let seconds = +(interval as number);
    if (!(seconds >= -Infinity)) {
      this.warn('schedule got an interval that is no number, so the timer is never due');
      seconds = Infinity;
    }
    const repeats = +(repeat as number);
    const isNegative = repeats < 0;
    const { scheduler, host } = this;
    const hasOddKey =
      host.hasTimerKeys &&
      ('scheduleOnce' in target
        ? key !== target.__instanceId
        : key !== undefined && key !== usualKey(target));
    const isOdd = isNegative || hasOddKey;
    const notes = this.notes && this.notesOf(target);
    const index = notes && this.indexOf(target);
    const needsNote =
      (isOdd || index || notes?.has(callback)) && !this.hasCallLeft(callback, target);
    scheduler.schedule(
      callback,
      target,
      seconds,
      isNegative ? 0 : repeats,
      +(delay as number),
      paused,
    );
    if (!needsNote) return;
    if (host.hasTimerKeys && key === undefined) key = `${target.__instanceId}`;
    const note = this.addNote(callback, target, key);
    if (index) addToIndex(index, note);
    if (isNegative) this.endEarly(note, target);
  }

  private hasCallLeft(callback: TimerCallback, target: object): boolean {
    const remaining = this.scheduler.getRemaining(callback, target);
    if (remaining !== 0) return remaining !== undefined;
    return this.scheduler
      .getTimers(target)
      .some((timer) => timer.callback === callback && timer.repeat >= 0);
  }

  /** Targets that share a key share their notes. */
  private ownerOf(target: object): object {
    return this.host.targetKey(target) === SHARED_KEY ? this : target;
  }

  private notesOf(target: object): WeakMap<object, Note> | undefined {
    return this.notes?.get(this.ownerOf(target));
  }

  private addNote(callback: TimerCallback, target: object, key: unknown): Note {
    this.notes ??= new WeakMap();
    const notes = this.notesOf(target) ?? new WeakMap<object, Note>();
    const note = { callback, key };
    this.notes.set(this.ownerOf(target), notes.set(callback, note));
    return note;
  }

  private endEarly(note: Note, target: object): void {
    this.warn('a negative repeat ends the timer on its first frame. Use REPEAT_FOREVER');
    note.end = () => {
      if (this.isCurrent(note, target)) this.scheduler.unschedule(note.callback, target);
    };
    this.addNote(note.end, target, undefined);
    this.scheduler.schedule(note.end, target, -Infinity, 0, 0, false);
  }

  private isCurrent(note: Note, target: object): boolean {
    const { callback } = note;
    return (
      this.notesOf(target)?.get(callback) === note && this.scheduler.isScheduled(callback, target)
    );
  }

  setElapsed(callback: TimerCallback, target: object, elapsed: number): void {
    const end = this.endOf(callback, target);
    this.scheduler.setElapsed(callback, target, elapsed);
    if (end) this.scheduler.setElapsed(end, target, 0);
  }

  unschedule(callback: AnyCallback, target: object): void {
    this.scheduler.unschedule(callback, target);
    this.scheduler.unschedule(this.endOf(callback, target), target);
  }

  private endOf(callback: AnyCallback, target: object): (() => void) | undefined {
    return this.notesOf(target)?.get(callback)?.end;
  }

  /** Removes the target's first timer with this key. */
  unscheduleByKey(key: unknown, target: HostTarget): void {
    const sameKey = (this.indexOf(target) ?? this.makeIndex(target)).byKey.get(key);
    let note = sameKey?.shift();
    while (note && !this.isCurrent(note, target)) note = sameKey?.shift();
    if (note) this.unschedule(note.callback, target);
  }

  /** Each use ages it. It lasts for as many uses as it had timers, which pays for making it. */
  private indexOf(target: object): KeyIndex | undefined {
    const owner = this.ownerOf(target);
    const index = this.indexes.get(owner);
    if (index && --index.life === 0) this.indexes.delete(owner);
    return index;
  }

  private makeIndex(target: HostTarget): KeyIndex {
    const timers = this.scheduler.getTimers(target) as TimerState[];
    const index: KeyIndex = { byKey: new Map(), life: timers.length };
    for (const { callback } of timers) {
      const note = this.notesOf(target)?.get(callback);
      addToIndex(index, note ?? this.addNote(callback, target, usualKey(target)));
    }
    if (timers.length > FEW_TIMERS) this.indexes.set(this.ownerOf(target), index);
    return index;
  }
}
