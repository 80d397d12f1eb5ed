// Which workloads run, at which sizes, on which subjects.

import type { Start } from './measure.ts';
import type { Runtime } from './runtimes.ts';

export interface Row {
  workload: string;
  size: number;
  runtime: Runtime;
  start?: Start;
  /** The first is compared with the others. */
  subjects: string[];
  /** The least that the cost of the cheapest other subject over the first's should be. */
  target?: number;
}

export interface Suite {
  title: string;
  /** Part of a run that names no suite. */
  isDefault: boolean;
  /** How long to time each, for a suite of many rows. */
  milliseconds?: number;
  rows: Row[];
}

const [K, M] = [1000, 1_000_000];
const PEERS = ['cocos', 'phaser', 'colyseus', 'fake-timers'];
export const ALL_PEERS = ['tickwork', ...PEERS];
const WITH_FLOOR = [...ALL_PEERS, 'floor'];
const INTERFACES = [
  'tickwork',
  'tickwork-nodes',
  'tickwork-install',
  'tickwork-handles',
  'tickwork-timeouts',
  'tickwork-batch',
  'cocos',
];
const BUILDS = [
  'tickwork',
  'tickwork:scalar',
  'tickwork:js',
  'tickwork:exact',
  'tickwork:exact:scalar',
  'tickwork:exact:js',
  'cocos',
];
const OPERATIONS = [
  'reschedule',
  'retune',
  'isScheduled',
  'getRemaining',
  'pauseTarget',
  'scheduleUpdate',
  'nextDueIn',
  'clearTargets',
  'clearAll',
  'pauseAll',
  'wait',
];
const ENGINE_OPERATIONS = [
  ...['reschedule', 'retune', 'isScheduled', 'pauseTarget', 'scheduleUpdate'].map(
    (name) => `${name}:frame`,
  ),
  ...['clearTargets', 'clearAll', 'pauseAll'],
];

const AGAINST_ENGINE = ['tickwork', 'cocos'];
const INSTALLED = ['tickwork-install', 'cocos'];
const HANDLES = ['tickwork-handles', 'phaser', 'colyseus'];
const WITHIN_A_TENTH = 1 / 1.1;
const SWEPT_SIZES = [10, 100, K, 10 * K, 100 * K];
const SWEPT_INTERVALS = [
  ...['0', '1/60', '0.04', '0.25', '3', '300'],
  ...['0-0.05', '0.02-0.2', '0.1-2', '0-300'],
  ...['1/60:counted', '0.02-0.2:counted', '0-300:counted'],
];
const SWEPT_RATES = ['0.01-0.1:30fps', '0.01-0.1:120fps', '0.05-0.5:wobbling'];

/** `ratios` has the target for each size. */
function targets(
  workload: string,
  ratios: Record<number, number>,
  subjects = AGAINST_ENGINE,
  runtime: Runtime = 'node',
  start?: Start,
): Row[] {
  return Object.entries(ratios).map(([size, target]) => ({
    workload,
    size: Number(size),
    runtime,
    start,
    subjects,
    target,
  }));
}

function grid(
  workloads: string[],
  sizes: number[],
  subjects: string[],
  runtime: Runtime = 'node',
): Row[] {
  return workloads.flatMap((workload) =>
    sizes.map((size) => ({ workload, size, runtime, subjects })),
  );
}

export const SUITES: Record<string, Suite> = {
  small: {
    title: 'Targets: short intervals and small games',
    isDefault: true,
    rows: [
      ...['hot', 'framerate', 'counted'].flatMap((name) =>
        targets(name, { 1000: 1.7, 20000: 1.7 }),
      ),
      ...targets('hot', { 2000: 1.5 }, AGAINST_ENGINE, 'jitless'),
      ...targets('game', { 200: 1, 2000: 6, 20000: 45 }, INSTALLED, 'node', 'cold'),
      ...targets('game', { 200: 1.5, 2000: 3 }, INSTALLED, 'jitless', 'cold'),
      ...targets('empty', { 2000: 1 }, INSTALLED),
      ...targets('empty', { 2000: 1 }, INSTALLED, 'jitless'),
      ...targets('pauseAll', { 10000: 1 }),
    ],
  },
  large: {
    title: 'Targets: at scale',
    isDefault: true,
    rows: [
      ...targets('sparse', { 100: 8, 100000: 50 }),
      ...targets('sparse', { 100: 8, 100000: 50 }, AGAINST_ENGINE, 'node', 'first'),
      ...targets('idle', { 1000000: 460 }),
      ...targets('busy', { 3000: 5, 100000: 8 }),
      ...targets('dense', { 1000: WITHIN_A_TENTH, 100000: WITHIN_A_TENTH }, ['tickwork', 'floor']),
      ...targets('updates', { 10000: WITHIN_A_TENTH }, ['tickwork', 'floor']),
      ...targets('onetarget', { 20000: 10 }),
      ...targets('pauses', { 100000: 12 }),
      ...targets('oneshots', { 100000: 15 }),
      ...targets('churn', { 100: 1.5, 10000: 12 }),
      ...targets('memory', { 1000000: 2.5 }),
      ...targets('sparse', { 10000: 8 }, AGAINST_ENGINE, 'jitless'),
      ...targets('dense', { 10000: 1 }, AGAINST_ENGINE, 'jitless'),
      ...targets('sparse', { 100000: WITHIN_A_TENTH }, ['tickwork-nodes', 'tickwork']),
      ...targets('teardown', { 200000: 10 }, ['tickwork-nodes', 'cocos']),
      ...targets('post', { 1: 1, 10: 1 }, ['tickwork-notifications', 'eventemitter3']),
    ],
  },
  handles: {
    title: 'Targets: handles, scopes and simulations',
    isDefault: true,
    rows: [
      ...targets('hold', { 1000: 1.2, 100000: 2, 1000000: 3 }, [
        'tickwork-handles:exact',
        'flatqueue',
      ]),
      ...targets('hold', { 1000: 1 / 2, 1000000: 1 / 2 }, [
        'tickwork-processes:exact',
        'tickwork-handles:exact',
      ]),
      ...['phold', 'epidemic', 'machineshop'].flatMap((name) =>
        targets(name, { 100000: 1, 1000000: 1 }, ['tickwork-handles:exact', 'flatqueue']),
      ),
      ...targets('machineshop', { 100000: 1, 1000000: 1 }, [
        'tickwork-processes:exact',
        'flatqueue-processes',
      ]),
      ...['reschedule', 'retune', 'isScheduled', 'getRemaining', 'pauseTarget'].flatMap((name) =>
        targets(`${name}:frame`, { 10000: 1 }, HANDLES),
      ),
      ...['burst', 'loading', 'clearAll', 'wait'].flatMap((name) =>
        targets(name, { 10000: 1, 100000: 1 }, HANDLES),
      ),
      ...targets('sparse', { 100000: 1 / 1.5 }, ['tickwork-scopes', 'tickwork-handles']),
      ...targets('sparse', { 1000000: 2 }, ['tickwork:exact', 'flatqueue']),
      ...targets('sparse', { 100000: 10 }, ['tickwork:exact', 'fake-timers']),
      ...targets('sparse', { 1000000: 50 }, ['tickwork-ecs', 'cocos']),
      ...targets('rollback', { 10000: 1 / 6 }),
    ],
  },
  processes: {
    title: 'Processes, beside the same generators on a heap, and the same models as events',
    isDefault: false,
    rows: grid(
      ['hold', 'machineshop'],
      [K, 100 * K, M],
      ['tickwork-processes:exact', 'flatqueue-processes', 'tickwork-handles:exact', 'flatqueue'],
    ),
  },
  installed: {
    title: 'Targets: changes through `install`, with the frame that follows',
    isDefault: false,
    milliseconds: 80,
    rows: (['node', 'jitless'] as const).flatMap((runtime) =>
      ENGINE_OPERATIONS.flatMap((name) => targets(name, { 200: 1, 10000: 1 }, INSTALLED, runtime)),
    ),
  },
  rewinding: {
    title: 'Snapshots and saves',
    isDefault: false,
    milliseconds: 150,
    rows: [
      ...grid(
        ['rollback'],
        [100, 10 * K, 100 * K],
        ['tickwork', 'tickwork:exact', 'tickwork-handles', 'tickwork:js', 'cocos'],
      ),
      ...grid(
        ['saving', 'reloading'],
        [100 * K, M, 10 * M],
        ['tickwork-batch', 'tickwork-batch:exact'],
      ),
    ],
  },
  scaling: {
    title: 'From ten timers to a million',
    isDefault: true,
    rows: grid(['sparse'], [10, 100, K, 10 * K, 100 * K, M], WITH_FLOOR),
  },
  games: {
    title: 'Game workloads, with every peer',
    isDefault: false,
    rows: [
      ...grid(['idle', 'busy', 'dense'], [10, K, 100 * K], WITH_FLOOR),
      ...grid(['updates'], [10, 10 * K, M], WITH_FLOOR),
      ...grid(['onetarget', 'pauses', 'oneshots', 'churn'], [10, K, 20 * K], ALL_PEERS),
      ...grid(['memory'], [M], [...ALL_PEERS, 'tickwork:exact']),
      ...grid(['id-memory'], [10 * M], ['tickwork-batch', 'tickwork-batch:exact']),
    ],
  },
  sweep: {
    title: 'Every interval at every size',
    isDefault: false,
    milliseconds: 80,
    rows: (['node', 'jitless'] as const).flatMap((runtime) =>
      grid(
        [...SWEPT_INTERVALS, ...SWEPT_RATES].map((form) => `every:${form}`),
        SWEPT_SIZES,
        [...AGAINST_ENGINE, 'floor'],
        runtime,
      ),
    ),
  },
  shapes: {
    title: 'Awkward shapes',
    isDefault: false,
    milliseconds: 150,
    rows: [
      ...grid(['burst', 'staggered', 'emptied', 'loading', 'firstframe'], [K, M], ALL_PEERS),
      ...grid(['restless', 'shuffled', 'priorities'], [K, 50 * K], ALL_PEERS),
      ...grid(['nested'], [50 * K], ALL_PEERS),
      ...grid(['startup'], [1], [...ALL_PEERS, 'tickwork:js']),
    ],
  },
  operations: {
    title: 'Single operations',
    isDefault: false,
    milliseconds: 150,
    rows: [
      ...grid(OPERATIONS, [10, 10 * K], ALL_PEERS),
      ...grid(
        OPERATIONS.filter((name) => name !== 'wait'),
        [M],
        ['tickwork'],
      ),
    ],
  },
  interfaces: {
    title: 'Through each interface',
    isDefault: false,
    milliseconds: 150,
    rows: [
      ...grid(['sparse'], [10, 10 * K, M], INTERFACES),
      ...grid(
        ['dense', 'updates', 'pauses', 'oneshots', 'churn', ...OPERATIONS],
        [10 * K],
        INTERFACES,
      ),
    ],
  },
  builds: {
    title: 'On each build, in each timing',
    isDefault: false,
    milliseconds: 150,
    rows: [
      ...grid(['sparse'], [10, 10 * K, M], BUILDS),
      ...grid(['dense', 'updates', 'pauses', 'oneshots', 'churn', ...OPERATIONS], [10 * K], BUILDS),
    ],
  },
  chromium: {
    title: 'In Chromium',
    isDefault: false,
    rows: [
      ...grid(['sparse'], [10, 100, K, 10 * K, 100 * K, M], WITH_FLOOR, 'chromium'),
      ...grid(['idle', 'busy', 'dense', 'pauses', 'oneshots'], [100 * K], ALL_PEERS, 'chromium'),
      ...grid(['updates', 'churn', 'hot'], [10 * K], ALL_PEERS, 'chromium'),
      ...grid(['game'], [200, 2 * K, 20 * K], INSTALLED, 'chromium').map(
        (row): Row => ({ ...row, start: 'cold' }),
      ),
    ],
  },
  engine: {
    title: "Through the engine's own nodes and main loop, in Chromium",
    isDefault: false,
    rows: [
      ...grid(['game'], [200, 2 * K, 20 * K], ['engine-install', 'engine'], 'chromium').map(
        (row): Row => ({ ...row, start: 'cold' }),
      ),
      ...grid(
        ['sparse'],
        [K, 100 * K],
        ['engine-install', 'engine', 'phaser', 'colyseus'],
        'chromium',
      ),
      ...grid(['busy', 'dense', 'oneshots'], [100 * K], ['engine-install', 'engine'], 'chromium'),
      ...grid(['updates', 'churn'], [10 * K], ['engine-install', 'engine'], 'chromium'),
    ],
  },
};
