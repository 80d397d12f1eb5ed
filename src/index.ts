export type { Batch } from './api/batch.ts';
export { Interrupt } from './api/interrupt.ts';
export type { Process, Routine, Yielded } from './api/process.ts';
export {
  PRIORITY_NON_SYSTEM,
  PRIORITY_SYSTEM,
  REPEAT_FOREVER,
  Scheduler,
} from './api/scheduler.ts';
export type { Scope } from './api/scope.ts';
export type { Snapshot } from './api/snapshot.ts';
export {
  clearInterval,
  clearTimeout,
  createTimeouts,
  type Timeout,
  type Timeouts,
} from './api/timeouts.ts';
export type { Timer } from './api/timer.ts';
export { Waitable, type Waiter } from './api/waitable.ts';
export { Director, type DirectorOptions } from './runtime/director.ts';
export {
  NotificationCenter,
  type NotificationCenterOptions,
} from './runtime/notification-center.ts';
export { SceneNode } from './runtime/scene-node.ts';
export { setInterval, setTimeout } from './runtime/shared-timeouts.ts';
export type * from './types.ts';
export { useBackend } from './wasm/current.ts';
