// Requests change the stack at once. The stage follows it at the end of a frame.

import type { Scheduler } from '../api/scheduler.ts';
import { doAll, forEachDespiteErrors } from '../errors.ts';
import type { StageNode } from './stage-node.ts';

export class SceneStack {
  running: StageNode | undefined;
  private readonly scenes: StageNode[] = [];
  private readonly dropped = new Set<StageNode>();

  push(scene: StageNode): void {
    this.checkIsFree(scene);
    this.scenes.push(scene);
    this.dropped.delete(scene);
    scene.isStacked = true;
  }

  replace(scene: StageNode): void {
    if (scene === this.top()) return;
    this.checkIsFree(scene);
    if (this.scenes.length) this.pop();
    this.push(scene);
  }

  pop(): void {
    const scene = this.scenes.pop();
    if (!scene) throw new Error('tickwork: there is no scene to pop');
    this.dropped.add(scene);
  }

  /** Requests that the scenes' hooks make wait for the next frame. */
  switchScenes(scheduler: Scheduler): void {
    const previous = this.running;
    const next = this.top();
    if (next === previous && !this.dropped.size) return;
    // Babel's loose mode would spread a set as one item.
    const dropped = Array.from(this.dropped);
    this.dropped.clear();
    for (const scene of dropped) scene.isStacked = false;
    this.running = next;
    doAll(
      () => next !== previous && previous?.exit(),
      () => forEachDespiteErrors(dropped, (scene) => scene.cleanUp(true)),
      () => next !== previous && next?.enter(scheduler),
    );
  }

  private top(): StageNode | undefined {
    return this.scenes[this.scenes.length - 1];
  }

  private checkIsFree(scene: StageNode): void {
    if (scene.parent) throw new Error('tickwork: a scene cannot have a parent');
    if (scene.isStacked && !this.dropped.has(scene)) {
      throw new Error("tickwork: the scene is already in a director's stack");
    }
  }
}
