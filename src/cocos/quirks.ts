// The rules that differ between versions of one engine, learned by trying its own class.

import { type EngineScheduler, probeTarget } from './engine.ts';

export interface Quirks {
  /** The fewest arguments with which `schedule` reads its 4th as `paused`. The most is 5. */
  shortFormFrom: number;
  /** What a missing repeat means in the long form. */
  missingRepeat: number;
  /** The lowest priority of update that `unscheduleAll` and `pauseAllTargets` reach. */
  reachOfAll: number;
}

/** Creator 3.x gives the system priority the opposite sign, which puts it above all others. */
const SYSTEM_PRIORITY = -2147483648;

export function learnQuirks(SchedulerClass: new () => object): Quirks {
  const repeats = (
    setUp: (engine: EngineScheduler, callback: () => void, target: object) => void,
  ): boolean => {
    let calls = 0;
    const count = (): void => {
      calls++;
    };
    const engine = new SchedulerClass() as EngineScheduler;
    setUp(engine, count, probeTarget(count));
    for (let frame = 0; frame < 3; frame++) engine.update(1);
    return calls > 1;
  };
  const repeatsWith = (...rest: unknown[]): boolean =>
    repeats((engine, callback, target) => engine.schedule(callback, target, ...rest));
  const updateSurvives = repeats((engine, _, target) => {
    engine.scheduleUpdate(target, 0, false);
    engine.unscheduleAll();
  });
  return {
    shortFormFrom: repeatsWith(1) ? 3 : 4,
    missingRepeat: repeatsWith(1, undefined, 0, false) ? Infinity : 0,
    reachOfAll: updateSurvives ? -SYSTEM_PRIORITY : SYSTEM_PRIORITY,
  };
}
