// Reads what an engine's scheduler holds.
//
// Release builds mangle the private names, so none is written here. They are learned by giving
// a scratch scheduler of the same class some unmistakable values, and seeing where they land.

import type { TimerCallback, TimerState } from '../types.ts';
import { type EngineScheduler, type Fields, probeTarget } from './engine.ts';

export interface EngineTimer extends TimerState {
  target: object;
  paused: boolean;
  key: unknown;
}

export interface EngineUpdate {
  target: object;
  priority: unknown;
  paused: boolean;
}

export interface StateReader {
  /** The name of the field that holds the time scale. */
  timeScale: string;
  /** The name of the field that `update` sets for the length of a frame. */
  lock: string;
  isInFrame(scheduler: object): boolean;
  timers(scheduler: object): EngineTimer[];
  updates(scheduler: object): EngineUpdate[];
}

// Fractions, so that none can equal an id, which the engines start at random.
const [INTERVAL, REPEAT, DELAY, PRIORITY, TIME_SCALE, ELAPSED] = [
  11.5, 12.5, 13.5, 14.5, 15.5, 7.5,
];
const KEY = 'tickwork';
const NOT_STARTED = -1;

function nameOf(object: Fields, matches: (value: unknown, name: string) => unknown): string {
  const names = Object.keys(object).filter((name) => matches(object[name], name));
  if (names.length !== 1) throw new Error('no single field matches');
  return names[0];
}

function holding(object: Fields, wanted: unknown): string {
  return nameOf(object, (value) => value === wanted);
}

function changed(before: Fields, after: Fields, from: unknown, to: unknown): string {
  return nameOf(after, (value, name) => value === to && before[name] === from);
}

function listsOf(object: Fields): Fields[][] {
  return Object.values(object).filter(Array.isArray);
}

function hasValue(object: unknown, value: unknown): boolean {
  return Object.values(object ?? {}).includes(value);
}

function probe(engine: EngineScheduler & Fields): StateReader {
  let inFrame: Fields = {};
  const callback = (): void => {};
  const update = (): void => {
    inFrame = { ...engine };
  };
  const target = probeTarget(update);
  engine.schedule(callback, target, INTERVAL, REPEAT, DELAY, false, KEY);
  const groupsName = nameOf(engine, (value) => Array.isArray(value) && value.length);
  const [group] = engine[groupsName] as Fields[];
  const timersName = nameOf(group, Array.isArray);
  const [timer] = group[timersName] as Fields[];
  engine.scheduleUpdate(target, PRIORITY, false);
  const updatesOf = (scheduler: Fields): Fields[] =>
    ([] as Fields[]).concat(...listsOf(scheduler).filter((list) => list !== scheduler[groupsName]));
  const [entry] = updatesOf(engine);

  engine.update(0);
  engine.update(ELAPSED);
  const [waitingTimer, runningGroup, runningEntry] = [{ ...timer }, { ...group }, { ...entry }];
  engine.update(DELAY);
  engine.pauseTarget(target);
  engine.setTimeScale(TIME_SCALE);

  const names = {
    locked: changed(engine, inFrame, false, true),
    groupPaused: changed(runningGroup, group, false, true),
    target: holding(timer, target),
    callback: holding(timer, callback),
    interval: holding(timer, INTERVAL),
    repeat: holding(timer, REPEAT),
    delay: holding(timer, DELAY),
    key: hasValue(timer, KEY) ? holding(timer, KEY) : '',
    elapsed: holding(waitingTimer, ELAPSED),
    usesDelay: changed(waitingTimer, timer, true, false),
    calls: changed(waitingTimer, timer, 0, 1),
    updater: holding(entry, target),
    priority: holding(entry, PRIORITY),
    updatePaused: changed(runningEntry, entry, false, true),
  };
  const readTimer = (each: Fields, paused: boolean): EngineTimer => ({
    target: each[names.target] as object,
    callback: each[names.callback] as TimerCallback,
    interval: each[names.interval] as number,
    repeat: (each[names.repeat] as number) - (each[names.calls] as number),
    delay: each[names.usesDelay] ? (each[names.delay] as number) : 0,
    elapsed: each[names.elapsed] === NOT_STARTED ? undefined : (each[names.elapsed] as number),
    key: each[names.key],
    paused,
  });
  return {
    timeScale: holding(engine, TIME_SCALE),
    lock: names.locked,
    isInFrame: (scheduler) => !!(scheduler as Fields)[names.locked],
    timers(scheduler) {
      const timers: EngineTimer[] = [];
      for (const each of (scheduler as Fields)[groupsName] as Fields[]) {
        for (const one of each[timersName] as Fields[]) {
          timers.push(readTimer(one, !!each[names.groupPaused]));
        }
      }
      return timers;
    },
    updates: (scheduler) =>
      updatesOf(scheduler as Fields).map((each) => ({
        target: each[names.updater] as object,
        priority: each[names.priority],
        paused: !!each[names.updatePaused],
      })),
  };
}

/** `undefined` if this class keeps its state in some other way than the known engines do. */
export function learnToRead(SchedulerClass: new () => object): StateReader | undefined {
  try {
    return probe(new SchedulerClass() as EngineScheduler & Fields);
  } catch {
    return undefined;
  }
}
