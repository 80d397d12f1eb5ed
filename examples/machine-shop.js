// Ten machines make parts, and break down now and then. One repairman mends them, and puts his
// chores aside to do so. The scenario is SimPy's "Machine Shop", and so are the results.
// Times are in minutes.

import { Interrupt, Scheduler } from 'tickwork';
import { Resource } from 'tickwork/sim';
import { pythonRandom } from './random/python.js';

const MACHINES = 10;
const PART_TIME = { mean: 10, deviation: 2 };
const MEAN_TIME_TO_FAILURE = 300;
const REPAIR = { time: 30, priority: 1 };
const CHORE = { time: 30, priority: 2 };
export const FOUR_WEEKS = 4 * 7 * 24 * 60;

export function openShop(scheduler) {
  const random = pythonRandom(42);
  const repairman = new Resource(1);

  function partTime() {
    const time = random.normalvariate(PART_TIME.mean, PART_TIME.deviation);
    return time > 0 ? time : partTime();
  }

  /** Returns the time that is left, which is 0 unless the worker was interrupted. */
  function* work(worker, time) {
    const end = scheduler.now + time;
    worker.isWorking = true;
    try {
      yield time;
      return 0;
    } catch (error) {
      if (!(error instanceof Interrupt)) throw error;
      return end - scheduler.now;
    } finally {
      worker.isWorking = false;
    }
  }

  function* makeParts(machine) {
    for (; ; machine.finished++) {
      let left = yield* work(machine, partTime());
      while (left > 0) {
        yield* repair();
        left = yield* work(machine, left);
      }
    }
  }

  function* breakDown(machine) {
    for (;;) {
      yield random.expovariate(1 / MEAN_TIME_TO_FAILURE);
      if (machine.isWorking) machine.process.interrupt();
    }
  }

  function* repair() {
    if (chores.isWorking) chores.process.interrupt();
    const turn = yield repairman.request(REPAIR.priority);
    yield REPAIR.time;
    turn.release();
  }

  function* doChores(chores) {
    for (; ; chores.finished++) {
      for (let left = CHORE.time; left > 0; ) {
        const turn = yield repairman.request(CHORE.priority);
        left = yield* work(chores, left);
        turn.release();
      }
    }
  }

  function start(routine) {
    const worker = { finished: 0, isWorking: false };
    worker.process = scheduler.spawn(routine(worker));
    return worker;
  }

  const chores = start(doChores);
  const machines = Array.from({ length: MACHINES }, () => {
    const machine = start(makeParts);
    scheduler.spawn(breakDown(machine));
    return machine;
  });
  return { machines, chores };
}

const scheduler = new Scheduler();
const { machines, chores } = openShop(scheduler);
scheduler.run(FOUR_WEEKS);

for (const [number, { finished }] of machines.entries()) {
  console.log(`machine ${number}: ${finished} parts`);
}
console.log(`repairman: ${chores.finished} chores`);
