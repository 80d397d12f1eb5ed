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
  /** The least that the second subject's cost over the first's should be. */
  target?: number;
}

export interface Suite {
  title: string;
  /** Part of a run that names no suite. */
  isDefault: boolean;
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

function target(
  workload: string,
  size: number,
  ratio: number,
  ours = 'tickwork',
  theirs = 'cocos',
  runtime: Runtime = 'node',
): Row {
  return { workload, size, runtime, subjects: [ours, theirs], target: ratio };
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
  targets: {
    title: 'Targets',
    isDefault: true,
    rows: [
      target('sparse', 100, 8),
      target('sparse', 100 * K, 30),
      target('idle', M, 150),
      target('busy', 100 * K, 8),
      target('dense', K, 2),
      target('dense', 100 * K, 2),
      target('updates', 10 * K, 1.5),
      target('onetarget', 20 * K, 10),
      target('pauses', 100 * K, 10),
      target('oneshots', 100 * K, 15),
      target('churn', 100, 1.5),
      target('churn', 10 * K, 12),
      target('memory', M, 2.5),
      target('sparse', 10 * K, 8, 'tickwork', 'cocos', 'jitless'),
      target('dense', 10 * K, 1, 'tickwork', 'cocos', 'jitless'),
      target('sparse', 10 * K, 1 / 1.1, 'tickwork-nodes', 'tickwork'),
      target('sparse', 100 * K, 1 / 1.1, 'tickwork-nodes', 'tickwork'),
      target('teardown', 200 * K, 10, 'tickwork-nodes'),
      target('post', 1, 1, 'tickwork-notifications', 'eventemitter3'),
      target('post', 10, 1, 'tickwork-notifications', 'eventemitter3'),
      target('sparse', M, 2, 'tickwork:exact', 'flatqueue'),
      target('sparse', 100 * K, 10, 'tickwork:exact', 'fake-timers'),
      ...[K, 100 * K, M].map((size) => target('hold', size, 1, 'tickwork:exact', 'flatqueue')),
      target('sparse', M, 50, 'tickwork-ecs'),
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
  shapes: {
    title: 'Awkward shapes',
    isDefault: false,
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
      ...grid(['updates', 'churn'], [10 * K], ALL_PEERS, 'chromium'),
    ],
  },
  engine: {
    title: "Through the engine's own nodes and main loop, in Chromium",
    isDefault: false,
    rows: [
      ...grid(
        ['sparse', 'busy', 'dense', 'oneshots'],
        [100 * K],
        ['engine-install', 'engine'],
        'chromium',
      ),
      ...grid(['updates', 'churn'], [10 * K], ['engine-install', 'engine'], 'chromium'),
    ],
  },
};
