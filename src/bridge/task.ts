/** The argument of a handle whose callback is `runTask`. */
export interface Task {
  /** What to name in a list or an error: the user's own function, if there is one. */
  readonly callback?: unknown;
  run(): void;
  /** Follows the end of its timer by a clearing, which it would not otherwise hear of. */
  drop?(): void;
}

export function runTask(task: Task): void {
  task.run();
}

/** The function that a user would know a call by. */
export function userCallback(callback: unknown, argument: unknown): unknown {
  return (callback === runTask && (argument as Task).callback) || callback;
}
