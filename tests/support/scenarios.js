// Random programs for a scheduler, and a player that logs all that can be seen of one.

import fc from 'fast-check';
import { scopeSteps } from './scope-steps.js';

export const ROUNDING_TIMES = {
  dts: [1 / 60, 1 / 60, 0.0167, 0.05, 0.1, 0.7, 0],
  intervals: [0, 0, 0.01, 1 / 60, 0.05, 0.1, 0.3, 1, -1, Infinity],
  delays: [0, 0, 0, 0.05, 0.15, 0.5],
  scales: [1, 1, 0.3, 2, 0, -1],
};

export const BINARY_TIMES = {
  dts: [1 / 64, 1 / 16, 1 / 8, 0.75, 3, 0],
  intervals: [0, 1 / 32, 1 / 16, 3 / 32, 0.25, 1, 1.625, -1, Infinity],
  delays: [0, 0, 0, 1 / 16, 0.375, 2],
  scales: [1, 1, 0.5, 2, 0],
};

export const METHODS = {
  schedule: 30,
  unschedule: 8,
  scheduleUpdate: 8,
  unscheduleUpdate: 4,
  unscheduleAllForTarget: 3,
  unscheduleAllWithMinPriority: 1,
  pauseTarget: 8,
  resumeTarget: 12,
  pauseAllTargetsWithMinPriority: 1,
  resumeTargets: 2,
  setTimeScale: 2,
  query: 12,
  throw: 1,
};

export function scenarios({
  times,
  methods = METHODS,
  targets = 6,
  callbacks = 3,
  timers = 12,
  frames = 30,
}) {
  const of = (values) => fc.constantFrom(...values);
  const step = fc.record({
    method: fc.oneof(
      ...Object.entries(methods).map(([name, weight]) => ({
        arbitrary: fc.constant(name),
        weight,
      })),
    ),
    callback: fc.nat(callbacks - 1),
    // In a callback, an offset from its own target.
    target: fc.oneof(of([0, 0, 1, targets - 1]), fc.nat(targets - 1)),
    interval: of(times.intervals),
    repeat: of([Infinity, Infinity, 0, 0, 1, 3]),
    delay: of(times.delays),
    paused: of([false, false, false, false, true]),
    priority: of([0, 0, -1, -2.5, 1, 2]),
    scale: of(times.scales),
  });
  const list = (item, maxLength, minLength = 0) =>
    fc.array(item, { minLength, maxLength, size: 'max' });
  return fc.record({
    targets: fc.constant(targets),
    callbacks: fc.constant(callbacks),
    timers: fc.integer({ min: timers >> 1, max: timers }),
    population: list(step, 11, 1),
    frames: list(
      fc.record({ before: list(step, 3), dt: of(times.dts), times: of([1, 1, 3]) }),
      frames,
    ),
    reactions: list(list(step, 4), 13, 1),
    reactEvery: of([1, 2, 7, 50]),
  });
}

/** Every kind of key: strings whose hashes differ or collide, integers, other numbers and the object itself. */
export const KEYS = [
  (n) => ({ uuid: `n${n}` }),
  (n) => ({ _id: n + 1 }),
  () => ({ id: 7 }),
  (n) => ({ uuid: `x${n}-with-one-hash` }),
  (n) => ({ uuid: n + 0.5 }),
  (n) => ({ uuid: `x${n}-with-one-hash` }),
];

const MAX_REACTIONS = 1500;

/** `schedulers[0]` is updated. Targets are dealt among all of them, and the others are nested. */
export function play(scenario, schedulers, { onCall, sliceFrame = (dt) => [dt] } = {}) {
  const log = [];
  let calls = 0;
  let reactions = 0;
  let pausedByAll = [];

  const called = (name, self, dt) => {
    log.push(`${name}@${self.index} ${dt}`);
    onCall?.();
    if (++calls % scenario.reactEvery || reactions === MAX_REACTIONS) return;
    for (const step of scenario.reactions[reactions++ % scenario.reactions.length]) {
      if (step.method === 'throw') throw new Error('thrown by the scenario');
      run(step, self.index + step.target);
    }
  };
  const callbacks = Array.from(
    { length: scenario.callbacks },
    (_, index) =>
      function (dt) {
        called(`f${index}`, this, dt);
      },
  );
  const targets = Array.from({ length: scenario.targets }, (_, index) => ({
    ...KEYS[index % KEYS.length](index),
    index,
    update(dt) {
      called('update', this, dt);
    },
  }));

  const others = scopeSteps(schedulers[0], log, called, 60 + scenario.timers);

  const run = (step, index) => {
    const target = targets[index % targets.length];
    const scheduler = schedulers[target.index % schedulers.length];
    const callback = callbacks[step.callback % callbacks.length];
    switch (step.method) {
      case 'schedule':
        return scheduler.schedule(
          callback,
          target,
          step.interval,
          step.repeat,
          step.delay,
          step.paused,
        );
      case 'setElapsed':
        return scheduler.setElapsed(callback, target, step.delay);
      case 'unschedule':
        return scheduler.unschedule(callback, target);
      case 'scheduleUpdate':
        return scheduler.scheduleUpdate(target, step.priority, step.paused);
      case 'unscheduleAllWithMinPriority':
        return scheduler.unscheduleAllWithMinPriority(step.priority);
      case 'pauseAllTargetsWithMinPriority':
        pausedByAll = scheduler.pauseAllTargetsWithMinPriority(step.priority);
        return log.push(`paused ${[...new Set(pausedByAll.map((each) => each.index))].sort()}`);
      case 'resumeTargets':
        return scheduler.resumeTargets(pausedByAll);
      case 'setTimeScale':
        return scheduler.setTimeScale(step.scale);
      case 'query':
        return log.push(
          `? ${scheduler.isScheduled(callback, target)} ${scheduler.isTargetPaused(target)}` +
            ` ${scheduler.getRemaining(callback, target)} ${scheduler.size} ${scheduler.now}`,
        );
      case 'nextDueIn':
        return log.push(`next ${scheduler.nextDueIn()}`);
      case 'throw':
        return;
      default:
        if (step.method in others) return others[step.method](step, target);
        return scheduler[step.method](target);
    }
  };

  const [root, ...children] = schedulers;
  for (const [index, child] of children.entries()) root.scheduleUpdate(child, index - 1, false);
  for (let index = 0; index < scenario.timers; index++) {
    const step = scenario.population[index % scenario.population.length];
    const callback = Math.floor(index / targets.length);
    run({ ...step, method: step.method in others ? step.method : 'schedule', callback }, index * 7);
  }
  for (const { before, dt, times } of scenario.frames) {
    for (const step of before) run(step, step.target + calls);
    for (let frame = 0; frame < times; frame++) {
      for (const slice of sliceFrame(dt)) {
        try {
          root.update(slice);
        } catch (error) {
          if (!error.message.includes('thrown by the scenario')) throw error;
          log.push('threw');
        }
      }
      log.push('frame');
    }
  }
  return log;
}
