export type { Batch } from './batch.ts';
export { useBackend } from './core/backends.ts';
export { Director, type DirectorOptions } from './runtime/director.ts';
export {
  NotificationCenter,
  type NotificationCenterOptions,
} from './runtime/notification-center.ts';
export { SceneNode } from './runtime/scene-node.ts';
export {
  clearInterval,
  clearTimeout,
  createTimeouts,
  setInterval,
  setTimeout,
  type Timeout,
  type Timeouts,
} from './runtime/timeouts.ts';
export { PRIORITY_NON_SYSTEM, PRIORITY_SYSTEM, REPEAT_FOREVER, Scheduler } from './scheduler.ts';
export type * from './types.ts';
