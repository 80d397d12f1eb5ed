import { Director, SceneNode } from 'tickwork';
import type { Adapter, Target } from '../driver.ts';
import { NODE_API } from './node-api.ts';

const node = (target: Target) => target as Target & SceneNode;

let director: Director | undefined;

// Nodes outlive a round, so every driver shares the director that they are on.
export default (({ timing }) => {
  director ??= new Director({ timing });
  const stage = director;
  stage.getScheduler().unscheduleAll();
  if (!stage.runningScene) stage.runScene(new SceneNode());
  stage.tick(0);
  const scene = stage.runningScene as SceneNode;
  return {
    rules: timing,
    ...NODE_API,
    createTarget: () => scene.addChild(new SceneNode()),
    update: (dt) => stage.tick(dt),
    isScheduled: (callback, target) => node(target).isScheduled(callback),
    scheduleUpdate: (target, priority) => node(target).scheduleUpdate(priority),
    wait: (seconds) => scene.wait(seconds),
    tearDown: () => stage.popScene(),
  };
}) satisfies Adapter;
