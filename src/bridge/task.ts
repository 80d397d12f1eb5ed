import { forEachDespiteErrors } from '../errors.ts';

/** The argument of a handle whose callback is `runTask`. */
export interface Task {
  /** What to name in a list or an error: the user's own function, if there is one. */
  readonly callback?: unknown;
  readonly target?: object;
  run(): void;
  /** Reading it brings what `run` will need into the cache. */
  readonly lookAhead?: unknown;
  /** Its handle's, if it can be dropped. */
  readonly generation?: number;
  /** Follows the end of its timer by a clearing. It may run the program's code, and may throw. */
  drop?(): void;
}

export function runTask(task: Task): void {
  task.run();
}

/** It comes last in a clearing, when the scheduler is whole again. */
export function dropTasks(tasks: Task[]): void {
  forEachDespiteErrors(tasks, (task) => task.drop?.());
}

/** Counts the clearings of all schedulers, so that a task can tell cheaply that there was none. */
export let clearings = 0;

export function countClearing(): void {
  clearings++;
}

/** The function that a user would know a call by. */
export function userCallback(callback: unknown, argument: unknown): unknown {
  return (callback === runTask && (argument as Task).callback) || callback;
}
