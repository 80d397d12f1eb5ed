// The whole cocos2d-html5 engine, through its own nodes and main loop. Only in a browser.

import type { Adapter } from '../driver.ts';
import { NODE_API } from './node-api.ts';

// biome-ignore lint/suspicious/noExplicitAny: the engine's global has no types here
declare const cc: any;

export default (() => {
  const { director } = cc;
  cc.game.pause();
  director.calculateDeltaTime = () => {};
  return {
    rules: 'cocos',
    ...NODE_API,
    // Running, but in no scene, so that a frame does not visit them to draw nothing.
    createTarget() {
      const node = new cc.Node();
      node.onEnter();
      return node;
    },
    schedule: (callback, target, interval, repeat, delay) =>
      cc.Node.prototype.schedule.call(target, callback, interval, repeat, delay),
    isPaused: (target) => director.getScheduler().isTargetPaused(target),
    scheduleUpdate: (target, priority) =>
      cc.Node.prototype.scheduleUpdateWithPriority.call(target, priority),
    update(dt) {
      director._deltaTime = dt;
      director.mainLoop();
    },
  };
}) satisfies Adapter;
