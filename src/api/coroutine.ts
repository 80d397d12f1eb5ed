// Drives one generator.
//
// While it is suspended it has exactly one handle on its clock, which is never due if it waits for
// something other than time. So whatever pauses, moves or clears handles does the same to it, and
// waking it is a restart with no delay.

import { AFTER, NEXT_FRAME, SCOPE_CLEARS } from '../../assembly/protocol.ts';
import { currentId, lastGeneration } from '../bridge/handles.ts';
import { clearings, runTask, type Task } from '../bridge/task.ts';
import { badValue, disposed } from '../errors.ts';
import type { Clock } from './clock.ts';
import { Ending } from './ending.ts';
import { Interrupt } from './interrupt.ts';
import { Subscription } from './subscription.ts';
import { badWaitable, isWaitable, type Waiter } from './waitable.ts';

const IS_SPAWNED = Symbol('isSpawned');

type Steps = Generator<unknown, unknown, unknown> & { [IS_SPAWNED]?: true };

// What it is doing.
const RUNNING = 0;
const WAITING = 1;
const AWAITS_FRAME = 2;
const ENDED = 3;

/** The innermost coroutine whose generator is running. */
export let running: Coroutine | undefined;

function claimGenerator(value: unknown): void {
  const given = value as Partial<Steps> | undefined;
  if (given?.[IS_SPAWNED]) throw new Error('tickwork: the generator has been spawned already');
  const hasMethods = given?.next && given.throw && given.return;
  if (hasMethods && !(Symbol.asyncIterator && Symbol.asyncIterator in given)) {
    given[IS_SPAWNED] = true;
    return;
  }
  const hint = typeof value === 'function' ? ', so call the function*' : ' that is not async';
  throw badValue(TypeError, 'generator', `a generator${hint}`, value);
}

function cannotWait(): Error {
  return new Error('tickwork: a process that is cancelled cannot yield in a finally block');
}

export class Coroutine implements Task {
  private state = RUNNING;
  private id = 0;
  generation = 0;
  private subscription: Subscription | undefined = undefined;
  /** Those that it has yet to be thrown. */
  private interrupts: Interrupt[] | undefined = undefined;
  private isCancelled = false;
  /** Children that failed before their first `yield`. It may yet wait for them. */
  private failedChildren: Ending[] | undefined = undefined;
  private usedEnding: Ending | undefined = undefined;
  /** How often its clock had been cleared when it began. */
  private readonly clears: number;
  result: unknown = undefined;

  constructor(
    readonly clock: Clock,
    private generator: Steps,
  ) {
    claimGenerator(generator);
    if (clock._handles.registry.isClosed) throw disposed('scheduler');
    this.clears = this.readClears();
  }

  get isActive(): boolean {
    return this.state !== ENDED && !this.isCancelled;
  }

  get target(): object {
    return this.generator;
  }

  /** The mark lies at the far end of the generator, so reading it loads the whole. */
  get lookAhead(): unknown {
    return this.failedChildren ?? this.subscription ?? this.generator[IS_SPAWNED];
  }

  get ending(): Ending {
    if (this.usedEnding) return this.usedEnding;
    this.usedEnding = new Ending((error) => this.report(error));
    if (this.state === ENDED) this.usedEnding.end(this.result, false);
    return this.usedEnding;
  }

  start(): void {
    const { closures } = this.clock._handles.registry;
    closures.hasDroppable = closures.mayHaveWaits = true;
    this.resume(undefined, false);
    this.throwOutsideFrame();
  }

  /** Its handle has come due. */
  run(): void {
    const { state, subscription } = this;
    this.subscription = undefined;
    if (this.interrupts) this.resume(this.takeInterrupt(this.interrupts), true);
    else if (subscription) this.resume(subscription.outcome, subscription.isRejected);
    else if (state !== AWAITS_FRAME || !this.clock._handles.registry.isInRun) {
      this.resume(undefined, false);
    } else {
      const message = 'tickwork: a bare yield waits for a frame, and a run has none. Yield seconds';
      this.resume(new Error(message), true);
    }
  }

  drop(): void {
    this.cancel();
  }

  wake(): void {
    if (this.state === RUNNING) return;
    const { timeline, whereabouts } = this.clock._handles;
    const id = currentId(whereabouts, this.id, this.generation);
    if (timeline.core.restartHandle(timeline.address, id, this.generation, 0) === 0) return;
    this.clock._handles.registry.errors.reportRunaway();
    this.cancel();
  }

  interrupt(cause: unknown): void {
    if (!this.isActive) return;
    const isFirst = !this.interrupts;
    this.interrupts ??= [];
    this.interrupts.push(new Interrupt(cause));
    if (isFirst) this.wake();
    this.withdraw();
    this.throwOutsideFrame();
  }

  cancel(): void {
    if (!this.isActive) return;
    this.isCancelled = true;
    if (this.state === RUNNING) return;
    const handles = this.clock._handles;
    handles.cancel(currentId(handles.whereabouts, this.id, this.generation), this.generation);
    this.withdraw();
    this.resume(undefined, false);
    this.throwOutsideFrame();
  }

  subscribe(waiter: Waiter<unknown>): () => void {
    if (this === running) throw new Error('tickwork: a process cannot wait for itself');
    return this.ending.subscribe(waiter);
  }

  /** Runs the generator until it waits for something or ends. */
  private resume(sent: unknown, isError: boolean): void {
    const outer = running;
    const { generator } = this;
    this.state = RUNNING;
    running = this;
    try {
      for (let returns = 0; ; ) {
        const clearingsBefore = clearings;
        let step: IteratorResult<unknown>;
        if (!this.isCancelled) step = isError ? generator.throw(sent) : generator.next(sent);
        // A `finally` block that yields is told why it cannot, once.
        else step = returns++ === 1 ? generator.throw(cannotWait()) : generator.return(undefined);
        if (step.done) {
          sent = this.isCancelled ? undefined : step.value;
          isError = false;
          break;
        }
        if (clearings !== clearingsBefore && this.readClears() !== this.clears) {
          this.isCancelled = true;
        }
        try {
          if (this.suspend(step.value)) break;
        } catch (error) {
          sent = error;
          isError = true;
        }
      }
    } catch (error) {
      sent = error;
      isError = true;
    }
    running = outer;
    if (this.state === RUNNING) this.end(sent, isError, outer);
    if (this.failedChildren) this.reportChildren(this.failedChildren);
  }

  /** Returns false if it is cancelled, and throws if it cannot wait for this. */
  private suspend(yielded: unknown): boolean {
    let state = WAITING;
    let seconds = 0;
    if (typeof yielded === 'number') {
      if (!(yielded >= 0)) throw badValue(RangeError, 'a yielded time', 'at least 0', yielded);
      seconds = yielded + 0;
    } else if (yielded == null) {
      state = AWAITS_FRAME;
    } else if (this.subscribeTo(yielded).isWaiting) {
      seconds = Infinity;
    }
    if (this.interrupts) {
      state = WAITING;
      seconds = 0;
    }
    let id = 0;
    try {
      if (!this.isCancelled)
        id = this.addHandle(state === AWAITS_FRAME ? NEXT_FRAME : AFTER, seconds);
    } finally {
      if (id === 0 || this.interrupts) this.withdraw();
    }
    if (id === 0) {
      this.isCancelled = true;
      return false;
    }
    this.state = state;
    return true;
  }

  private addHandle(kind: number, seconds: number): number {
    const { clock } = this;
    const handles = clock._handles;
    this.id = handles.add(handles.clockId(clock), kind, seconds, runTask, this, 0);
    this.generation = lastGeneration;
    return this.id;
  }

  private subscribeTo(yielded: unknown): Subscription {
    if (!isWaitable(yielded)) throw badWaitable('what is yielded', yielded);
    const subscription = new Subscription(this, !this.interrupts && !this.isCancelled);
    try {
      subscription.undo = yielded.subscribe(subscription);
    } catch (error) {
      subscription.isWaiting = false;
      throw error;
    }
    this.subscription = subscription;
    return subscription;
  }

  private withdraw(): void {
    const { subscription } = this;
    if (!subscription) return;
    this.subscription = undefined;
    subscription.isWaiting = false;
    try {
      subscription.undo?.();
    } catch (error) {
      this.report(error);
    }
  }

  private takeInterrupt(interrupts: Interrupt[]): Interrupt | undefined {
    if (interrupts.length === 1) this.interrupts = undefined;
    return interrupts.shift();
  }

  private end(outcome: unknown, hasFailed: boolean, parent: Coroutine | undefined): void {
    const ending = hasFailed ? this.ending : this.usedEnding;
    const hasYielded = this.generation !== 0;
    this.state = ENDED;
    this.result = hasFailed ? undefined : outcome;
    this.interrupts = undefined;
    ending?.end(outcome, hasFailed);
    if (!hasFailed) {
      this.generator = undefined as never;
      return;
    }
    if (!hasYielded && parent && this.isBeside(parent)) {
      parent.failedChildren ??= [];
      parent.failedChildren.push(this.ending);
    } else {
      this.ending.reportIfUnheard();
    }
  }

  private reportChildren(children: Ending[]): void {
    this.failedChildren = undefined;
    for (const child of children) child.reportIfUnheard();
  }

  private report(error: unknown): void {
    this.clock._handles.registry.errors.report(error, {
      callback: undefined,
      target: this.generator,
    });
  }

  /** With no frame to throw what was reported, the call that the program made does. */
  private throwOutsideFrame(): void {
    const { errors, timeline } = this.clock._handles.registry;
    if (errors.isInUse && !timeline.isInFrame && !(running && this.isBeside(running)))
      errors.endFrame();
  }

  private isBeside(other: Coroutine): boolean {
    return other.clock._handles.registry === this.clock._handles.registry;
  }

  private readClears(): number {
    const { clock } = this;
    return clock._id
      ? clock._handles.readScope(clock, SCOPE_CLEARS)
      : clock._handles.registry.clears;
  }
}
