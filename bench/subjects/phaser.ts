// @ts-expect-error: the clock alone is not among the package's exports
import Clock from '../../node_modules/phaser/src/time/Clock.js';
import type { Adapter, Driver, Handle } from '../driver.ts';
import { FRAME } from './web-api.ts';

function setPaused(events: Handle[], paused: boolean): void {
  for (const event of events) event.paused = paused;
}

export default ((): Driver => {
  const clock = new Clock({ sys: { events: { once() {}, on() {} } } });
  let time = 0;
  return {
    rules: 'own',
    update(dt) {
      time += 1000 * dt;
      clock.preUpdate();
      clock.update(time, 1000 * dt);
    },
    every: (callback, callbackScope, interval) =>
      clock.addEvent({
        callback,
        callbackScope,
        args: [interval],
        delay: 1000 * (interval || FRAME),
        loop: true,
      }),
    once: (callback, target, delay) => clock.delayedCall(1000 * delay, callback, [delay], target),
    cancel: (_callback, _target, event) => event.remove(),
    retune(_callback, _target, interval, event) {
      event.delay = 1000 * interval;
    },
    getRemaining: (_callback, _target, event) => event.getRemainingSeconds(),
    pause: (_target, events) => setPaused(events, true),
    resume: (_target, events) => setPaused(events, false),
    clearTarget(_target, events) {
      for (const event of events) event.remove();
    },
    clearAll: () => clock.removeAllEvents(),
    pauseAll() {
      clock.paused = true;
      return () => {
        clock.paused = false;
      };
    },
  };
}) satisfies Adapter;
