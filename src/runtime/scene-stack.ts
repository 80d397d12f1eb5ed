// Requests change the stack at once. The stage follows it at the end of a frame.

import { doAll, forEachDespiteErrors } from '../errors.ts';
import type { NodeScheduler } from './node-scheduler.ts';
import type { StageNode } from './stage-node.ts';

export class SceneStack {
  running: StageNode | undefined;
  /** The running scene has replaced itself. */
  private restarts = false;
  private readonly scenes: StageNode[] = [];
  private readonly dropped = new Set<StageNode>();

  push(scene: StageNode): void {
    this.checkIsFree(scene);
    this.scenes.push(scene);
    this.dropped.delete(scene);
    scene.isStacked = true;
  }

  replace(scene: StageNode): void {
    if (scene !== this.top()) this.checkIsFree(scene);
    if (this.scenes.length) this.pop();
    this.push(scene);
    this.restarts ||= scene === this.running;
  }

  pop(): void {
    const scene = this.scenes.pop();
    if (!scene) throw new Error('tickwork: there is no scene to pop');
    this.dropped.add(scene);
  }

  /** Requests that the scenes' hooks make wait for the next frame. */
  switchScenes(scheduler: NodeScheduler): void {
    const previous = this.running;
    const next = this.top();
    const changes = next !== previous || this.restarts;
    if (!changes && !this.dropped.size) return;
    const dropped = Array.from(this.dropped);
    this.dropped.clear();
    for (const scene of dropped) scene.isStacked = false;
    if (previous && this.restarts && !dropped.includes(previous)) dropped.push(previous);
    this.restarts = false;
    this.running = next;
    doAll(
      () => changes && previous?.exit(),
      () => forEachDespiteErrors(dropped, (scene) => scene.cleanUp(true)),
      () => changes && next?.enter(scheduler),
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
