// Plays a random program whose whole state can be copied, so that it can be rewound or saved.

import { createTimeouts } from '../../src/index.ts';
import { KEYS, METHODS, ROUNDING_TIMES, scenarios } from './scenarios.js';
import { HANDLE_METHODS, SCOPE_METHODS } from './scope-steps.js';

const { throw: _, ...PLAIN_METHODS } = METHODS;
const MORE_METHODS = {
  setElapsed: 2,
  timeout: 4,
  newBatch: 2,
  scheduleId: 10,
  scheduleIdAt: 4,
  changeId: 8,
  pauseBatch: 2,
  disposeBatch: 1,
  run: 4,
  stop: 2,
};
const MOST_REACTIONS = 600;
const MOST_KEPT = 60;

export function programs(timing, shape) {
  const scales = ROUNDING_TIMES.scales.filter((scale) => timing === 'cocos' || scale >= 0);
  return scenarios({
    times: { ...ROUNDING_TIMES, scales },
    methods: { ...PLAIN_METHODS, ...HANDLE_METHODS, ...SCOPE_METHODS, ...MORE_METHODS },
    frames: 14,
    ...shape,
  });
}

export class Rewindable {
  log = [];
  state = { calls: 0, reactions: 0, handles: [], scopes: [], batches: [] };
  isInCall = false;

  constructor(program, scheduler) {
    this.program = program;
    this.scheduler = scheduler;
    const world = this;
    this.callbacks = Array.from(
      { length: program.callbacks },
      (_, index) =>
        function (dt) {
          world.called(`f${index}`, this.index, dt);
        },
    );
    this.targets = Array.from({ length: program.targets }, (_, index) => ({
      ...KEYS[index % KEYS.length](index),
      index,
      update: (dt) => this.called('update', index, dt),
    }));
    this.onHandle = (given) =>
      this.called('handle', given.index ?? 0, given.now ?? given.index ?? given);
    this.onBatch = (ids, elapsed, times) => {
      for (const [at, id] of ids.entries()) this.called('batch', id, `${elapsed[at]} ${times[at]}`);
    };
    this.named = [this.onHandle, this.onBatch, ...this.callbacks, ...this.targets];
    for (let index = 0; index < program.timers; index++) {
      const step = program.population[index % program.population.length];
      const method = index % 2 && step.method in HANDLE_METHODS ? step.method : 'schedule';
      this.take({ ...step, method, callback: Math.floor(index / program.targets) }, index * 7);
    }
  }

  nameOf = (value) => `n${this.named.indexOf(value)}`;
  resolve = (name) => this.named[name.slice(1)];

  called(name, index, detail) {
    const { state, program, isInCall } = this;
    this.log.push(`${name}@${index} ${detail} ${this.scheduler.now}`);
    if (++state.calls % program.reactEvery || state.reactions === MOST_REACTIONS) return;
    this.isInCall = true;
    for (const step of program.reactions[state.reactions++ % program.reactions.length]) {
      this.take(step, index + step.target);
    }
    this.isInCall = isInCall;
  }

  change({ before }) {
    for (const step of before) this.take(step, step.target + this.state.calls);
  }

  advance({ dt, times }) {
    for (let frame = 0; frame < times; frame++) this.scheduler.update(dt);
  }

  take(step, index) {
    const { scheduler, log, onHandle } = this;
    const { handles, scopes, batches } = this.state;
    const { interval, repeat, delay, paused, priority } = step;
    const target = this.targets[index % this.targets.length];
    const callback = this.callbacks[step.callback % this.callbacks.length];
    const pick = (list) => list.at(-1 - ((step.callback * 5 + step.target) % list.length));
    const keep = (list, make) => list.length < MOST_KEPT && list.push(make());
    const [handle, scope, batch] = [handles, scopes, batches].map(pick);
    const clock = (repeat !== 0 && scope) || scheduler;
    const argument = [target, index + 0.5, scope ?? 'text'][step.callback % 3];
    const period = interval > 0 ? 2 * interval : 0.5;
    const timeouts = createTimeouts(scheduler);
    const steps = {
      schedule: () => scheduler.schedule(callback, target, interval, repeat, delay, paused),
      unschedule: () => scheduler.unschedule(callback, target),
      setElapsed: () => scheduler.setElapsed(callback, target, delay),
      scheduleUpdate: () => scheduler.scheduleUpdate(target, priority, paused),
      unscheduleAllWithMinPriority: () => scheduler.unscheduleAllWithMinPriority(priority),
      pauseAllTargetsWithMinPriority: () => scheduler.pauseAllTargetsWithMinPriority(priority),
      resumeTargets: () => scheduler.resumeTargets(scheduler.pauseAllTargets()),
      setTimeScale: () => scheduler.setTimeScale(step.scale),
      query: () =>
        log.push(
          `? ${JSON.stringify(scheduler.getTimers(target))} ${scheduler.isTargetPaused(target)}` +
            ` ${scheduler.isScheduled(callback, target)} ${scheduler.size} ${scheduler.getTimeScale()}`,
        ),
      after: () =>
        keep(handles, () => clock.after(paused ? period : delay, onHandle, argument, priority)),
      at: () => keep(handles, () => clock.at(clock.now + delay, onHandle, argument, priority)),
      every: () => keep(handles, () => clock.every(period, onHandle, argument, priority)),
      timeout: () =>
        keep(handles, () =>
          timeouts[repeat ? 'setTimeout' : 'setInterval'](onHandle, 1000 * delay, argument),
        ),
      cancel: () => handle?.cancel(),
      pause: () => handle?.pause(),
      resume: () => handle?.resume(),
      restart: () => handle?.restart(delay || undefined),
      queryHandle: () =>
        log.push(`handle ${handle?.isPaused} ${handle?.remaining} ${handle?.progress}`),
      newScope: () => keep(scopes, () => clock.scope()),
      targetScope: () => keep(scopes, () => clock.scope(target)),
      scaleScope: () => scope?.setTimeScale(Math.abs(step.scale)),
      pauseScope: () => scope?.pause(),
      resumeScope: () => scope?.resume(),
      clearScope: () => scope?.clear(),
      queryScope: () => log.push(`scope ${scope?.now} ${scope?.isPaused} ${scope?.effectiveScale}`),
      newBatch: () => keep(batches, () => scheduler.createBatch(this.onBatch)),
      scheduleId: () => batch?.schedule(index % 9, interval, repeat, delay),
      scheduleIdAt: () => batch?.scheduleAt(index % 9, scheduler.now + delay),
      changeId: () =>
        log.push(
          `id ${batch?.[pick(['pause', 'resume', 'unschedule', 'getRemaining'])](index % 9)}`,
        ),
      pauseBatch: () => (batch?.isPaused() ? batch.resume() : batch?.pause()),
      disposeBatch: () => batch?.dispose(),
      run: () =>
        this.isInCall || (paused ? scheduler.step() : scheduler.run(scheduler.now + delay)),
      stop: () => scheduler.stop(),
    };
    try {
      if (step.method in steps) steps[step.method]();
      else scheduler[step.method](target);
    } catch (error) {
      if (!/below itself|batch is disposed/.test(error.message)) throw error;
      log.push(error.message);
    }
  }
}

/** Plays the whole program. `interrupt(world, index)` comes between a frame's changes and the frame. */
export function playWhole(world, interrupt) {
  for (const [index, frame] of world.program.frames.entries()) {
    world.change(frame);
    interrupt?.(world, index);
    world.advance(frame);
  }
  world.scheduler.dispose();
  return world.log;
}
