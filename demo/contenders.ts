// The two schedulers, each with its own way to slow the outer half.

import { Scheduler } from 'tickwork';
import { loadEngine } from '../build/baseline.js';

export const NAMES = ['stock', 'tickwork'] as const;
export type SchedulerName = (typeof NAMES)[number];
export type PerScheduler<Value> = Record<SchedulerName, Value>;

export const TITLES: PerScheduler<string> = { stock: 'Stock Cocos', tickwork: 'tickwork' };

type CocosScheduler = Pick<Scheduler, 'schedule' | 'scheduleUpdate' | 'setTimeScale' | 'update'>;

export interface Contender {
  scheduler: CocosScheduler;
  /** Returns the scheduler that takes this target's timers. */
  joinOuterHalf(target: object): CocosScheduler;
  setOuterScale(scale: number): void;
  dispose?(): void;
}

const cc = loadEngine();

/** It has no scopes, so a game nests a second scheduler with a time scale of its own. */
export function createStock(): Contender {
  const scheduler: CocosScheduler = new cc.Scheduler();
  const outer: CocosScheduler = new cc.Scheduler();
  scheduler.scheduleUpdate(outer, 0, false);
  return {
    scheduler,
    joinOuterHalf: () => outer,
    setOuterScale: (scale) => outer.setTimeScale(scale),
  };
}

export function createTickwork(): Contender {
  const scheduler = new Scheduler();
  const outer = scheduler.scope();
  return {
    scheduler,
    joinOuterHalf(target) {
      outer.scope(target);
      return scheduler;
    },
    setOuterScale: (scale) => outer.setTimeScale(scale),
    dispose: () => scheduler.dispose(),
  };
}
