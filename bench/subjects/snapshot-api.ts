import type { Scheduler } from 'tickwork';

export function snapshotOf(scheduler: Scheduler): () => void {
  const snapshot = scheduler.snapshot();
  return () => scheduler.restore(snapshot);
}
