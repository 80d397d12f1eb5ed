// Timers as the engines read them: loose numbers, negative repeats, and keys.

import type { Scheduler } from '../api/scheduler.ts';
import type { AnyCallback, TimerCallback } from '../types.ts';
import { type Host, type HostTarget, SHARED_KEY } from './hosts.ts';

/** Kept only for the rare timer that has a key of its own or a negative repeat. */
interface Note {
  key: unknown;
  /** For a negative repeat: the timer, just after it, that ends it on its first counted frame. */
  end?: () => void;
}

/** The key that cocos2d-html5 gives a timer that was given none. A node's is a number. */
function usualKey(target: HostTarget): unknown {
  return 'scheduleOnce' in target ? target.__instanceId : `${target.__instanceId}`;
}

export class HostTimers {
  /** Weak on both, because nothing tells when a timer has ended. */
  private notes: WeakMap<object, WeakMap<object, Note>> | undefined;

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
    const { scheduler, host } = this;
    const hasOddKey =
      host.hasTimerKeys &&
      ('scheduleOnce' in target
        ? key !== target.__instanceId
        : key !== undefined && key !== usualKey(target));
    const isOdd = repeats < 0 || hasOddKey;
    const notes = this.notes && this.notesOf(target);
    const needsNote = (isOdd || notes?.has(callback)) && !this.hasCallLeft(callback, target);
    scheduler.schedule(
      callback,
      target,
      seconds,
      repeats < 0 ? 0 : repeats,
      +(delay as number),
      paused,
    );
    if (!needsNote) return;
    if (host.hasTimerKeys && key === undefined) key = `${target.__instanceId}`;
    this.addNote(callback, target, { key }, repeats < 0);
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

  private addNote(callback: TimerCallback, target: object, note: Note, endsEarly: boolean): void {
    this.notes ??= new WeakMap();
    const notes = this.notesOf(target) ?? new WeakMap<object, Note>();
    this.notes.set(this.ownerOf(target), notes.set(callback, note));
    if (!endsEarly) return;
    this.warn('a negative repeat ends the timer on its first frame. Use REPEAT_FOREVER');
    note.end = () => {
      if (notes.get(callback) === note) this.scheduler.unschedule(callback, target);
    };
    notes.set(note.end, { key: undefined });
    this.scheduler.schedule(note.end, target, -Infinity, 0, 0, false);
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
    const notes = this.notesOf(target);
    const found = this.scheduler
      .getTimers(target)
      .find(({ callback }) => (notes?.get(callback) ?? { key: usualKey(target) }).key === key);
    if (found) this.unschedule(found.callback, target);
  }
}
