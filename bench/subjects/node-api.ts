import type { SceneNode } from 'tickwork';
import type { Driver, Target } from '../driver.ts';

const node = (target: Target) => target as Target & SceneNode;

/** Drives nodes that have the Cocos node's scheduling methods. */
export const NODE_API: Omit<Driver, 'update'> = {
  every: (callback, target, interval) => node(target).schedule(callback, interval),
  retune: (callback, target, interval) => node(target).schedule(callback, interval),
  once: (callback, target, delay) => node(target).scheduleOnce(callback, delay),
  cancel: (callback, target) => node(target).unschedule(callback),
  pause: (target) => node(target).pause(),
  resume: (target) => node(target).resume(),
  clearTarget: (target) => node(target).unscheduleAllCallbacks(),
  unscheduleUpdate: (target) => node(target).unscheduleUpdate(),
};
