// Waiting for several things at once.

import type { Timer } from '../api/timer.ts';
import { badWaitable, isWaitable, Waitable, type Waiter } from '../api/waitable.ts';
import { badValue, forEachDespiteErrors } from '../errors.ts';

/** Seconds, or a process or another `Waitable`. */
export type Member = number | Waitable<unknown>;
export type ValueOf<Kind> = Kind extends Waitable<infer Value> ? Value : undefined;

/** One member's wait, on behalf of the process. */
class MemberWaiter implements Waiter<unknown> {
  private undo: (() => void) | undefined = undefined;
  private isWithdrawn = false;

  constructor(
    private readonly outer: Waiter<never>,
    public isWaiting: boolean,
    private readonly onEnded: (outcome: unknown, isError: boolean) => void,
  ) {}

  begin(member: Member): void {
    if (typeof member !== 'number') {
      this.undo = member.subscribe(this);
    } else if (this.isWaiting) {
      const timer = this.after(member, () => this.resolve(undefined));
      this.undo = () => timer.cancel();
    }
    if (this.isWithdrawn) this.withdraw();
  }

  withdraw(): void {
    const { undo } = this;
    this.isWaiting = false;
    this.isWithdrawn = true;
    this.undo = undefined;
    undo?.();
  }

  resolve(value: unknown): void {
    this.end(value, false);
  }

  reject(error: unknown): void {
    this.end(error, true);
  }

  after(delay: number, callback: () => void): Timer {
    return this.outer.after(delay, callback);
  }

  onEnd(cleanUp: () => void): () => void {
    return this.outer.onEnd(cleanUp);
  }

  private end(outcome: unknown, isError: boolean): void {
    if (!this.isWaiting) return;
    this.isWaiting = false;
    this.onEnded(outcome, isError);
  }
}

/** None is left waiting while another gives back what it had. */
function withdrawAll(waiters: MemberWaiter[]): void {
  for (const waiter of waiters) waiter.isWaiting = false;
  forEachDespiteErrors(waiters, (waiter) => waiter.withdraw());
}

class Combination<Value> extends Waitable<Value> {
  constructor(
    private readonly members: Member[],
    private readonly needsAll: boolean,
  ) {
    super();
  }

  subscribe(outer: Waiter<Value>): () => void {
    const { members, needsAll } = this;
    const values: unknown[] = members.map(() => undefined);
    let left = members.length;
    const onEnded = (index: number, outcome: unknown, isError: boolean): void => {
      values[index] = outcome;
      if (needsAll && !isError && --left > 0) return;
      if (isError) outer.reject(outcome);
      else outer.resolve((needsAll ? values : { index, value: outcome }) as Value);
      if (isError || !needsAll) withdrawAll(waiters.filter((_, other) => other !== index));
    };
    const waiters: MemberWaiter[] = members.map(
      (_, index) =>
        new MemberWaiter(outer, outer.isWaiting, (outcome, isError) =>
          onEnded(index, outcome, isError),
        ),
    );
    // Those that have lost already begin too, so that a `put` among them is withdrawn.
    try {
      for (let index = 0; index < members.length; index++) waiters[index].begin(members[index]);
    } catch (error) {
      withdrawAll(waiters);
      throw error;
    }
    if (!members.length) outer.resolve(values as Value);
    return () => withdrawAll(waiters);
  }
}

function readMembers(method: string, given: unknown[]): Member[] {
  const members = given.length === 1 && Array.isArray(given[0]) ? given[0].slice() : given;
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    if (typeof member === 'number' ? member >= 0 : isWaitable(member)) continue;
    const name = `member ${index} of ${method}`;
    if (typeof member !== 'number') throw badWaitable(name, member);
    throw badValue(RangeError, name, 'at least 0', member);
  }
  return members;
}

/** Waits for the first to end, and withdraws the others. It takes one array too. */
export function race<Members extends Member[]>(
  ...members: Members
): Waitable<{ index: number; value: ValueOf<Members[number]> }>;
export function race<Kind extends Member>(
  members: readonly Kind[],
): Waitable<{ index: number; value: ValueOf<Kind> }>;
export function race(...given: unknown[]): Waitable<unknown> {
  const members = readMembers('race', given);
  if (!members.length) throw new RangeError('tickwork: race needs something to wait for');
  return new Combination(members, false);
}

/** Waits for every one to end, and gives their values. It takes one array too. */
export function all<Members extends Member[]>(
  ...members: Members
): Waitable<{ [Index in keyof Members]: ValueOf<Members[Index]> }>;
export function all<Kind extends Member>(members: readonly Kind[]): Waitable<ValueOf<Kind>[]>;
export function all(...given: unknown[]): Waitable<unknown> {
  return new Combination(readMembers('all', given), true);
}
