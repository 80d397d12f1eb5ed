// Tries the methods that a workload needs, untimed, in a process or page of its own.
// Many workloads make no calls, so their checksums cannot tell a scheduler from an empty one.

import type { Adapter, Driver, Handle, Target, Variant } from './driver.ts';
import {
  checkDriver,
  isPromise,
  type Method,
  methodsNeeded,
  type Rules,
  untimable,
} from './loading.ts';
import type { Workload } from './workloads/workload.ts';
import { byTarget, CALLBACKS, type Range, type Timer, World } from './world.ts';

export interface Trial {
  rules: Rules;
  /** The methods for lack of which the workload is skipped. */
  lacks?: Method[];
  /** The first method that did not do its job. */
  failed?: Method;
  /** Of the trial's own calls, which meet no fault of the engine. */
  checksum?: string;
  /** The workload's `meetsEngineFault`. */
  meetsEngineFault?: boolean;
}

const TIMERS = 40;
const SECONDS = 4;
const INTERVAL = 0.3;
/** Uneven, so that no result hangs on the order of ties. */
const INTERVALS: Range = [0.9 * INTERVAL, 1.1 * INTERVAL];
const [, ADDS_DT] = CALLBACKS;

class Stage extends World {
  /** Runs some seconds of uneven frames, and counts the calls that they make on `targets`. */
  play(targets: Target[]): number {
    const count = (): number => {
      this.driver.beforeReading?.();
      return targets.reduce((sum, target) => sum + target.calls, 0);
    };
    const before = count();
    for (let frame = 0; frame < 60 * SECONDS; frame++) {
      const result: unknown = this.driver.update(this.between([0.95, 1.05]) / 60);
      if (isPromise(result)) throw untimable('update');
    }
    return count() - before;
  }

  addTimers(): Timer[] {
    return this.populate(TIMERS, INTERVALS);
  }

  /** Whether the timers make about as many calls as that interval gives, under any rules. */
  repeats(targets: Target[], interval = INTERVAL): boolean {
    const share = this.play(targets) / ((TIMERS * SECONDS) / interval);
    return share > 2 / 3 && share < 3 / 2;
  }
}

function targetsOf(timers: Timer[]): Target[] {
  return byTarget(timers).map(({ target }) => target);
}

/** `stop` must silence the timers. If it returns a function, that must start them again. */
function stops(stop: (driver: Required<Driver>, timers: Timer[]) => unknown) {
  return (stage: Stage): boolean => {
    const timers = stage.addTimers();
    const targets = targetsOf(timers);
    stage.play(targets);
    const restart = stop(stage.driver, timers);
    const isSilent = stage.play(targets) === 0;
    if (typeof restart !== 'function') return isSilent;
    restart();
    return isSilent && stage.repeats(targets);
  };
}

/** `start` must lead to that many calls. It has one target, so the engine has none to skip. */
function makesCalls(count: number, start: (driver: Required<Driver>, target: Target) => void) {
  return (stage: Stage): boolean => {
    const [target] = stage.addTargets(1);
    start(stage.driver, target);
    stage.play([target]);
    return target.calls === count;
  };
}

function undoesOnce(undo: (driver: Required<Driver>, target: Target, handle: Handle) => void) {
  return makesCalls(0, (driver, target) =>
    undo(driver, target, driver.once(ADDS_DT, target, INTERVAL)),
  );
}

/** `ask` must say something of a timer that is waiting. */
function answers(ask: (driver: Required<Driver>, timer: Timer) => unknown) {
  return (stage: Stage): boolean => {
    const [timer] = stage.addTimers();
    stage.driver.update(0);
    return !!ask(stage.driver, timer);
  };
}

type Attempt = (stage: Stage) => boolean | Promise<boolean>;

/** These need no other method's timers. */
const STARTERS: Partial<Record<Method, Attempt>> = {
  every: (stage) => stage.repeats(targetsOf(stage.addTimers())),
  once: makesCalls(1, (driver, target) => driver.once(ADDS_DT, target, INTERVAL)),
  schedule: makesCalls(3, (driver, target) => driver.schedule(ADDS_DT, target, INTERVAL, 2, 1)),
  after: makesCalls(1, (driver, target) => driver.after(INTERVAL, (its) => its.calls++, target)),
  events: makesCalls(7, (driver, target) => driver.events((id) => (target.calls += id))(1, 7)),
  scheduleUpdate: makesCalls(60 * SECONDS, (driver, target) => {
    target.update = ADDS_DT;
    driver.scheduleUpdate(target, 0);
  }),
  unscheduleUpdate: makesCalls(0, (driver, target) => {
    driver.scheduleUpdate?.(target, 0);
    driver.unscheduleUpdate(target);
  }),
  post: makesCalls(1, (driver, target) => {
    driver.observe(target, ADDS_DT, 'trial');
    driver.post('trial', 1);
  }),
  async wait(stage) {
    let hasEnded = false;
    const settle = () => new Promise((resolve) => setTimeout(resolve));
    stage.driver.wait(INTERVAL)?.then?.(() => {
      hasEnded = true;
    });
    await settle();
    const wasEarly = hasEnded;
    stage.play([]);
    await settle();
    return hasEnded && !wasEarly;
  },
};

/** These act on timers that `every` made. */
const CONTROLS: Partial<Record<Method, Attempt>> = {
  cancel: stops((driver, timers) => {
    for (const { callback, target, handle } of timers) driver.cancel(callback, target, handle);
  }),
  clearTarget: stops((driver, timers) => {
    for (const { target, handles } of byTarget(timers)) driver.clearTarget(target, handles);
  }),
  clearAll: stops((driver) => void driver.clearAll()),
  pauseAll: stops((driver) => driver.pauseAll()),
  pause: stops((driver, timers) => {
    const pairs = byTarget(timers);
    for (const { target, handles } of pairs) driver.pause(target, handles);
    return () => {
      for (const { target, handles } of pairs) driver.resume(target, handles);
    };
  }),
  retune(stage) {
    const timers = stage.addTimers();
    for (const { callback, target, handle } of timers)
      stage.driver.retune(callback, target, 3 * INTERVAL, handle);
    return stage.repeats(targetsOf(timers), 3 * INTERVAL);
  },
  setTimeScale(stage) {
    stage.driver.setTimeScale(2);
    const isFaster = stage.repeats(targetsOf(stage.addTimers()), INTERVAL / 2);
    stage.driver.setTimeScale(1);
    return isFaster;
  },
  nest(stage) {
    const targets = stage.addTargets(TIMERS / 2);
    stage.schedulePairs(targets, INTERVALS, stage.driver.nest());
    return stage.repeats(targets);
  },
  isScheduled: answers((driver, { callback, target, handle }) =>
    driver.isScheduled(callback, target, handle),
  ),
  getRemaining: answers((driver, { callback, target, handle }) =>
    driver.getRemaining(callback, target, handle),
  ),
  nextDueIn: answers((driver) => driver.nextDueIn() !== undefined),
};

/** For a workload that has no `every`. */
const ONE_SHOT_CONTROLS: Partial<Record<Method, Attempt>> = {
  cancel: undoesOnce((driver, target, handle) => driver.cancel(ADDS_DT, target, handle)),
  clearTarget: undoesOnce((driver, target, handle) => driver.clearTarget(target, [handle])),
  clearAll: undoesOnce((driver) => driver.clearAll()),
  pause: undoesOnce((driver, target, handle) => driver.pause(target, [handle])),
};

export async function runTrial(
  adapter: Adapter,
  workload: Workload,
  variant: Variant,
): Promise<Trial> {
  const driver = await adapter(variant);
  const needed = methodsNeeded(workload);
  const lacks = checkDriver(driver, needed);
  const rules = driver.rules ?? 'cocos';
  const stage = new Stage(() => driver);
  stage.play([]);
  if (lacks.length) return { rules, lacks };
  const oneShotControls = needed.includes('once') ? ONE_SHOT_CONTROLS : {};
  const attempts = { ...STARTERS, ...(needed.includes('every') ? CONTROLS : oneShotControls) };
  for (const [method, attempt] of Object.entries(attempts) as [Method, Attempt][]) {
    if (needed.includes(method) && !(await attempt(stage))) return { rules, failed: method };
  }
  return { rules, checksum: stage.checksum(), meetsEngineFault: workload.meetsEngineFault };
}
