// One model in two forms, which draw the same numbers and make the same parts.

import type { Process, Routine } from 'tickwork';
import { Resource } from 'tickwork/sim';
import type { World } from '../world.ts';

const MACHINES_PER_SHOP = 10;
const MINUTES_TO_FAILURE = 300;
const REPAIR_MINUTES = 30;
/** About how long a pending event waits. */
export const MINUTES_PER_EVENT = 25;

/** On no grid, so that no result hangs on the order of ties. */
function partMinutes(world: World): number {
  return 8 + 2 * world.exponential();
}

export function shopOfProcesses(world: World, machines: number): void {
  const { driver } = world;
  const [tally] = world.addTargets(1);
  const isBroken = new Uint8Array(machines);

  function* work(machine: number, repairman: Resource): Routine {
    for (let left = partMinutes(world); ; ) {
      const start = driver.now();
      try {
        yield left;
        tally.calls++;
        left = partMinutes(world);
      } catch {
        isBroken[machine] = 1;
        left -= driver.now() - start;
        const turn = yield* repairman.request();
        yield REPAIR_MINUTES;
        turn.release();
        tally.total++;
        isBroken[machine] = 0;
      }
    }
  }
  function* wearOut(machine: number, process: Process): Routine {
    for (;;) {
      yield MINUTES_TO_FAILURE * world.exponential();
      if (!isBroken[machine]) process.interrupt();
    }
  }

  let repairman = new Resource(1);
  for (let machine = 0; machine < machines; machine++) {
    if (machine % MACHINES_PER_SHOP === 0) repairman = new Resource(1);
    driver.spawn(wearOut(machine, driver.spawn(work(machine, repairman))));
  }
}

// An event's id is its machine above these bits. A heap cannot cancel, so a part has a version.
const KIND_BITS = 6;
const VERSIONS = 62;
const [FAILURE, REPAIRED] = [VERSIONS, VERSIONS + 1];

export function shopOfEvents(world: World, machines: number): void {
  const { driver } = world;
  const [tally] = world.addTargets(1);
  const isBroken = new Uint8Array(machines);
  const version = new Uint8Array(machines);
  const left = new Float64Array(machines);
  const start = new Float64Array(machines);
  const queues = Array.from(
    { length: Math.ceil(machines / MACHINES_PER_SHOP) },
    (): number[] => [],
  );

  const post = (delay: number, machine: number, kind: number): void =>
    postId(delay, (machine << KIND_BITS) | kind);
  const work = (machine: number, minutes: number): void => {
    left[machine] = minutes;
    start[machine] = driver.now();
    post(minutes, machine, version[machine]);
  };
  const wearOut = (machine: number): void =>
    post(MINUTES_TO_FAILURE * world.exponential(), machine, FAILURE);

  const postId = driver.events((id) => {
    const machine = id >> KIND_BITS;
    const kind = id - (machine << KIND_BITS);
    if (kind === version[machine]) {
      tally.calls++;
      work(machine, partMinutes(world));
    } else if (kind === FAILURE) {
      wearOut(machine);
      if (isBroken[machine]) return;
      isBroken[machine] = 1;
      version[machine] = (version[machine] + 1) % VERSIONS;
      left[machine] -= driver.now() - start[machine];
      const queue = queues[Math.floor(machine / MACHINES_PER_SHOP)];
      if (queue.push(machine) === 1) post(REPAIR_MINUTES, machine, REPAIRED);
    } else if (kind === REPAIRED) {
      const queue = queues[Math.floor(machine / MACHINES_PER_SHOP)];
      queue.shift();
      if (queue.length) post(REPAIR_MINUTES, queue[0], REPAIRED);
      tally.total++;
      isBroken[machine] = 0;
      work(machine, left[machine]);
    }
  });

  for (let machine = 0; machine < machines; machine++) {
    work(machine, partMinutes(world));
    wearOut(machine);
  }
}
