// Gives both schedulers the same timers and the same frames, and times each.

import { REPEAT_FOREVER } from 'tickwork';
import { seededRandom } from '../bench/random.ts';
import { CallLog } from './call-log.ts';
import { createStock, createTickwork, NAMES, type PerScheduler } from './contenders.ts';

/** A target that owns the timers of a run of dots, so that a half needs few scopes. */
interface Squad {
  __instanceId: number;
  _id: number;
  firstDot: number;
  log: CallLog;
}

const LARGEST_SQUAD = 50;
/** A fixed step gives the same work however slowly the page runs. */
const FRAME_SECONDS = 1 / 60;

/** A target's timers are told apart by their callbacks. */
const CALLBACKS = Array.from(
  { length: LARGEST_SQUAD },
  (_, member) =>
    function (this: Squad, elapsed: number): void {
      this.log.add(this.firstDot + member, elapsed);
    },
);

/** A nested scheduler runs before its parent's timers, so this keeps the order of calls equal. */
export const isOuter = (dot: number, count: number) => dot < count / 2;

export class Race {
  readonly logs: PerScheduler<CallLog>;
  loaded = 0;
  /** Whether every frame so far has had the same calls, in the same order, with the same `dt`. */
  isWorkEqual = true;
  private readonly contenders = { stock: createStock(), tickwork: createTickwork() };
  private readonly random = seededRandom(2);
  private readonly order = [...NAMES];

  constructor(
    readonly count: number,
    private readonly meanInterval: number,
  ) {
    this.logs = { stock: new CallLog(count), tickwork: new CallLog(count) };
  }

  loadSquad(): void {
    const firstDot = this.loaded;
    const size = Math.min(LARGEST_SQUAD, this.count / 2);
    const timers = CALLBACKS.slice(0, size).map((callback) => {
      const interval = this.meanInterval * (0.5 + this.random());
      // The delay spreads the first calls, so that the swarm does not start in step.
      return { callback, interval, delay: interval * this.random() };
    });
    for (const name of NAMES) {
      const contender = this.contenders[name];
      const id = firstDot + 1;
      const squad: Squad = { __instanceId: id, _id: id, firstDot, log: this.logs[name] };
      const scheduler = isOuter(firstDot, this.count)
        ? contender.joinOuterHalf(squad)
        : contender.scheduler;
      for (const { callback, interval, delay } of timers) {
        scheduler.schedule(callback, squad, interval, REPEAT_FOREVER, delay, false);
      }
    }
    this.loaded += size;
  }

  setScales(timeScale: number, outerScale: number): void {
    for (const contender of Object.values(this.contenders)) {
      contender.scheduler.setTimeScale(timeScale);
      contender.setOuterScale(outerScale);
    }
  }

  /** Returns the milliseconds that each took. */
  runFrame(): PerScheduler<number> {
    const times = { stock: 0, tickwork: 0 };
    // They take turns to go first, as the second finds the caches as the first left them.
    for (const name of this.order.reverse()) {
      const { scheduler } = this.contenders[name];
      this.logs[name].length = 0;
      const started = performance.now();
      scheduler.update(FRAME_SECONDS);
      times[name] = performance.now() - started;
    }
    this.isWorkEqual &&= this.logs.stock.equals(this.logs.tickwork);
    return times;
  }

  dispose(): void {
    for (const contender of Object.values(this.contenders)) contender.dispose?.();
  }
}
