// Measures one workload on one scheduler, in a process or page of its own.

import { Bench } from 'tinybench';
import type { Adapter, Driver, Variant } from './driver.ts';
import { type DriverSupply, supplyAhead, supplyAtOnce } from './driver-supply.ts';
import { isPromise } from './loading.ts';
import { seededRandom } from './random.ts';
import type { Trial } from './trial.ts';
import type { Round, Workload } from './workloads/workload.ts';
import { World } from './world.ts';

/**
 * When rounds are timed: after a warm-up, from the start of the process, or from its start with
 * the caches overwritten before each, as the rest of a game's frame would.
 */
export const STARTS = ['warm', 'first', 'cold'] as const;
export type Start = (typeof STARTS)[number];

export interface Job {
  workload: string;
  size: number;
  variant: Variant;
  start: Start;
  /** How long to warm up, and then how long to time. */
  milliseconds: number;
}

export interface Measurement {
  /** Milliseconds a round, or bytes a timer. */
  median: number;
  p99?: number;
  worst?: number;
  callsPerRound?: number;
  /** After the rounds that every scheduler runs alike. */
  checksum?: string;
  /** The calls that the checksum covers. */
  checkedCalls?: number;
  isBytes?: boolean;
  /** How the subject did on the methods that the workload needs. */
  trial?: Trial;
}

/** What only the platform can do. */
export interface Platform {
  /** Collects garbage, lets finalizers run, and returns the bytes still in use. */
  weigh?(): Promise<number>;
  /** Rounds shorter than this are timed several at once, as the clock is too coarse for them. */
  shortestSample: number;
}

const CHECKED_ROUNDS = 12;
const FIRST_ROUNDS = { first: 3000, cold: 1200 };
const ROUNDS_PER_GROUP = 10;
const OTHER_BYTES = 8 << 20;

/** 1/60 s, give or take 5 %. */
function frameTimes(): () => number {
  const random = seededRandom(2);
  const times = Float64Array.from({ length: 4096 }, () => (0.95 + 0.1 * random()) / 60);
  let frame = 0;
  return () => times[frame++ & 4095];
}

async function measureMemory(
  world: World,
  round: Round,
  size: number,
  weigh: () => Promise<number>,
): Promise<Measurement> {
  const before = await weigh();
  round.step(0);
  // Enough frames for the first calls to come due, so that it is weighed while running.
  const nextDt = frameTimes();
  for (let frame = 0; frame < 40; frame++) world.driver.update(nextDt());
  const after = await weigh();
  // Used once more, so that neither is collected early.
  world.driver.update(0);
  return {
    median: (after - before) / size,
    checksum: round && world.checksum(),
    checkedCalls: world.calls(),
    isBytes: true,
  };
}

async function measureTime(
  world: World,
  round: Round,
  { settlesAfter = 0, isBursty }: Workload,
  job: Job,
  platform: Platform,
  restock: DriverSupply['restock'],
): Promise<Measurement> {
  const nextDt = frameTimes();
  const { prepare, step } = round;
  const run = (dt = nextDt()): void => {
    prepare?.(dt);
    step(dt);
  };

  // Long frames reach a steady state in few enough rounds for the slowest scheduler.
  for (let count = 0; settlesAfter && count < CHECKED_ROUNDS; count++) {
    if (restock) await restock();
    run(settlesAfter / CHECKED_ROUNDS);
  }
  if (restock) await restock();
  for (let count = 0; count < (prepare ? 1 : 3); count++) run();
  const checksum = world.checksum();
  const checkedCalls = world.calls();

  // Long frames also bunch timers, which would flatter tickwork, so ordinary ones spread them.
  const settleUntil = performance.now() + 2.5 * job.milliseconds;
  for (let time = 0; time < 2 * settlesAfter && performance.now() < settleUntil; time += 1 / 60) {
    if (restock) await restock();
    run();
  }
  world.driver.beforeTiming?.(run);
  let warmRounds = 0;
  for (
    const until = performance.now() + job.milliseconds / 2;
    performance.now() < until;
    warmRounds++
  ) {
    if (restock) await restock();
    run();
  }

  const roundsPerSample = prepare
    ? 1
    : Math.ceil(platform.shortestSample / (job.milliseconds / 2 / warmRounds));
  const callsBefore = world.calls();
  const bench = new Bench({ time: job.milliseconds, iterations: 3, warmup: false, throws: true });
  const sample = (): void => {
    for (let count = 0; count < roundsPerSample; count++) step(nextDt());
  };
  // Untimed preparation counts against the budget too, or it could take minutes.
  if (prepare) Object.assign(bench, { time: 0, iterations: Math.max(3, 2 * warmRounds) });
  const prepareSample = () => prepare?.(1 / 60);
  const beforeEach = restock ? () => restock().then(prepareSample) : prepareSample;
  bench.add(job.workload, sample, { async: false, beforeEach });
  const [{ result }] = restock ? await bench.run() : bench.runSync();
  if (result.state !== 'completed') throw new Error(`the run ended as ${result.state}`);
  const { mean, p50, p99, max, samplesCount } = result.latency;
  return {
    median: (isBursty ? mean : p50) / roundsPerSample,
    p99: p99 / roundsPerSample,
    worst: max / roundsPerSample,
    callsPerRound: Math.max(0, world.calls() - callsBefore) / (samplesCount * roundsPerSample),
    checksum,
    checkedCalls,
  };
}

/** Rounds are averaged in small groups, as a clock may be too coarse for one. */
async function measureFirstRounds(
  world: World,
  { prepare, step }: Round,
  job: Job,
  restock: DriverSupply['restock'],
): Promise<Measurement> {
  const nextDt = frameTimes();
  const other = new Int32Array(job.start === 'cold' ? OTHER_BYTES / 4 : 0);
  const timesEach = !!prepare || other.length > 0;
  const groups: number[] = [];
  const until = performance.now() + 10 * job.milliseconds;
  let checksum: string | undefined;
  let checkedCalls: number | undefined;
  while (groups.length * ROUNDS_PER_GROUP < FIRST_ROUNDS[job.start as 'first' | 'cold']) {
    let total = 0;
    let started = performance.now();
    for (let round = 0; round < ROUNDS_PER_GROUP; round++) {
      const dt = nextDt();
      if (timesEach) {
        if (restock) await restock();
        prepare?.(dt);
        other.fill(round + 1);
        started = performance.now();
      }
      step(dt);
      if (timesEach) total += performance.now() - started;
    }
    groups.push((timesEach ? total : performance.now() - started) / ROUNDS_PER_GROUP);
    if (groups.length === CHECKED_ROUNDS)
      [checksum, checkedCalls] = [world.checksum(), world.calls()];
    if (checksum && performance.now() > until) break;
  }
  const callsPerRound = world.calls() / (groups.length * ROUNDS_PER_GROUP);
  groups.sort((a, b) => a - b);
  const at = (share: number): number => groups[Math.floor(share * (groups.length - 1))];
  return { median: at(0.5), p99: at(0.99), worst: at(1), callsPerRound, checksum, checkedCalls };
}

/** `undefined` if the platform cannot do this workload. The subject has been through its trial. */
export async function measure(
  adapter: Adapter,
  workload: Workload,
  job: Job,
  platform: Platform,
): Promise<Measurement | undefined> {
  const create = () => adapter(job.variant);
  const started = performance.now();
  const first = create();
  // A spare driver would count towards start-up.
  const supply = isPromise(first)
    ? await supplyAhead(await first, create, workload.measures ? 0 : 1)
    : supplyAtOnce(first, create as () => Driver);
  const world = new World(supply.take);
  const round = workload.setUp(world, job.size);
  if (workload.measures === 'startup') {
    round.step(0);
    return { median: performance.now() - started };
  }
  if (workload.measures === 'memory') {
    return platform.weigh && measureMemory(world, round, job.size, platform.weigh);
  }
  const restock = round.prepare && supply.restock;
  if (job.start !== 'warm') return measureFirstRounds(world, round, job, restock);
  return measureTime(world, round, workload, job, platform, restock);
}
