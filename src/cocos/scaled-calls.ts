// Scales the calls that do not go through the scheduler: components' updates, and actions' steps.

import { define, type Fields } from './engine.ts';

type Timed = (this: object, dt: number) => void;

interface Action {
  step: Timed;
  isDone(): boolean;
  getOriginalTarget(): unknown;
}

export interface ActionManager {
  addAction(action: Action | null, ...rest: unknown[]): unknown;
}

/** A call that is made from inside another of its kind has a `dt` that is scaled already. */
export class ScaledCalls {
  private isInside = false;

  run(method: Timed, self: object, dt: number): void {
    const wasInside = this.isInside;
    this.isInside = true;
    try {
      method.call(self, dt);
    } finally {
      this.isInside = wasInside;
    }
  }

  /** Has the object's method, if it has one, take `dt` times the scale, and be skipped at 0. */
  wrap(
    object: object,
    name: string,
    getScale: () => number,
    onCall?: (ran: boolean) => void,
  ): void {
    const method = (object as Fields)[name] as Timed;
    if (typeof method !== 'function') return;
    define(object, name, (dt: number) => {
      const scale = this.isInside ? 1 : getScale();
      onCall?.(scale !== 0);
      if (scale !== 0) this.run(method, object, scale === 1 ? dt : dt * scale);
    });
  }
}

/** The objects in an object's arrays. Release builds mangle the names of those. */
function listed(owner: object): Fields[] {
  const lists: Fields[][] = Object.values(owner).filter(Array.isArray);
  return ([] as Fields[]).concat(...lists).filter(Boolean);
}

/** Scales the actions that a manager has and will have, each by its target's scale at the time. */
export function scaleActions(manager: ActionManager, scaleOf: (target: unknown) => number): void {
  const steps = new ScaledCalls();
  const wrapped = new WeakSet<Action>();
  const wrap = (action: Action | null): void => {
    if (typeof action?.step !== 'function' || wrapped.has(action)) return;
    wrapped.add(action);
    let hasStepped = true;
    steps.wrap(
      action,
      'step',
      () => scaleOf(action.getOriginalTarget()),
      (ran) => {
        hasStepped = ran;
      },
    );
    // An instant action always says that it is done, and would be dropped without having run.
    const { isDone } = action;
    define(action, 'isDone', () => hasStepped && isDone.call(action));
  };
  for (const entry of listed(manager)) {
    for (const action of listed(entry)) wrap(action as unknown as Action);
  }
  const { addAction } = manager;
  define(manager, 'addAction', (action: Action | null, ...rest: unknown[]) => {
    wrap(action);
    return addAction.call(manager, action, ...rest);
  });
}
