// What the layers must share with the scheduler, in every format of the package.

export { Batch } from './api/batch.ts';
export { Scope } from './api/scope.ts';
export { checkRewindable } from './api/snapshot.ts';
export { TimeoutTask } from './api/timeouts.ts';
export { Timer } from './api/timer.ts';
export { PausedHandles } from './bridge/bulk-pause.ts';
export { newGeneration } from './bridge/handles.ts';
export { loadHandle } from './bridge/load-handle.ts';
export { runTask } from './bridge/task.ts';
