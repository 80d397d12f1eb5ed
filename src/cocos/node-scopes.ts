// Has `scheduler.scope(node)` reach what is below the node. Until the first such call, nothing is
// patched and no method does any more than it did.

import type { Scheduler } from '../api/scheduler.ts';
import { define, type Engine } from './engine.ts';
import { type ActionManager, scaleActions } from './scaled-calls.ts';
import { SceneGraph } from './scene-graph.ts';
import { ScopeTree } from './scope-tree.ts';

interface WithActions {
  TweenSystem?: { instance?: { ActionManager?: ActionManager } };
  director?: { getActionManager?(): ActionManager | undefined };
}

function startTree(scheduler: Scheduler, graph: SceneGraph, cc: WithActions): ScopeTree {
  const tree = new ScopeTree(scheduler, graph);
  // Every engine resumes a target as it enters, which is how one that comes later is found.
  for (const name of ['resumeTarget', 'schedule', 'scheduleUpdate'] as const) {
    const method = scheduler[name] as (...args: unknown[]) => void;
    define(scheduler, name, (...args: unknown[]) => {
      const target = args[typeof args[0] === 'function' ? 1 : 0];
      if (graph.has(target)) tree.follow(target, name !== 'resumeTarget');
      method.apply(scheduler, args);
    });
  }

  define(scheduler, '_placeInTree', (target: object) => {
    if (graph.has(target)) tree.placeAfresh(target);
    return graph.has(target);
  });

  if (!graph.tellsOfRemovals) {
    const { pauseTarget } = scheduler;
    define(scheduler, 'pauseTarget', (target: object) => {
      if (graph.has(target)) tree.notePause(target);
      pauseTarget.call(scheduler, target);
    });
  }

  // The engine may have no action manager yet, and may make another when it restarts.
  let known: ActionManager | undefined;
  const findActions = (): void => {
    const manager = cc.TweenSystem?.instance?.ActionManager ?? cc.director?.getActionManager?.();
    if (!manager || manager === known) return;
    known = manager;
    scaleActions(manager, (target) => tree.scaleOf(target));
  };
  findActions();
  const { update } = scheduler;
  define(scheduler, 'update', (dt: number) => {
    findActions();
    tree.followDeparted();
    // What the scheduler gives to a component's `update` is scaled already.
    tree.updates.run(update, scheduler, dt);
  });
  return tree;
}

export function followNodeTree(scheduler: Scheduler, cc: Engine): void {
  const graph = new SceneGraph(cc);
  const { scope } = scheduler;
  let tree: ScopeTree | undefined;
  define(scheduler, 'scope', (target?: object) => {
    if (!graph.has(target)) return scope.call(scheduler, target);
    tree ??= startTree(scheduler, graph, cc as WithActions);
    return tree.scopeOf(target);
  });
}
