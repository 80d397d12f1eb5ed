import { setTimersPaused } from './pauses';
import { Scheduler } from './scheduler';
import { scopeAt } from './scope';
import { refresh } from './scopes';
import { Target } from './target';
import { hasUpdate, setUpdatePaused } from './updates';

/** A target's timers, its update and its scope each have a flag. This sets those that it has. */
export function setTargetPaused(
  scheduler: Scheduler,
  id: u32,
  target: Target,
  isPaused: bool,
): void {
  setTimersPaused(scheduler, id, target, isPaused);
  if (target.update && hasUpdate(scheduler, target, -Infinity)) {
    setUpdatePaused(scheduler, target, isPaused);
  }
  if (!target.scope) return;
  scopeAt(scheduler, target.scope).isTargetPaused = isPaused;
  refresh(scheduler, target.scope);
}
