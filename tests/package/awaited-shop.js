// examples/machine-shop.js with `await` for `yield`, and a signal for `interrupt`.

import { pythonRandom } from '../../examples/random/python.js';

export function openAwaitedShop(scheduler) {
  const random = pythonRandom(42);
  const chores = { finished: 0 };
  let repairs = Promise.resolve();
  let brokenMachines = 0;

  /** Returns the time that is left, which is 0 unless the worker was stopped. */
  async function work(worker, time) {
    const end = scheduler.now + time;
    worker.job = new AbortController();
    try {
      await scheduler.wait(time, { signal: worker.job.signal });
      return 0;
    } catch (error) {
      if (error.name !== 'AbortError') throw error;
      return end - scheduler.now;
    }
  }

  async function makeParts(machine) {
    for (; ; machine.finished++) {
      let left = await work(machine, random.normalvariate(10, 2));
      while (left > 0) {
        await repair();
        left = await work(machine, left);
      }
    }
  }

  async function breakDown(machine) {
    for (;;) {
      await scheduler.wait(random.expovariate(1 / 300));
      machine.job.abort();
    }
  }

  function repair() {
    brokenMachines++;
    chores.job.abort();
    repairs = repairs.then(async () => {
      await scheduler.wait(30);
      brokenMachines--;
    });
    return repairs;
  }

  async function doChores() {
    for (; ; chores.finished++) {
      for (let left = 30; left > 0; left = await work(chores, left)) {
        while (brokenMachines) await repairs;
      }
    }
  }

  doChores();
  const machines = Array.from({ length: 10 }, () => {
    const machine = { finished: 0 };
    makeParts(machine);
    breakDown(machine);
    return machine;
  });
  return { machines, chores };
}
