import { ClockTimer } from '@colyseus/timer';
import type { Adapter } from '../driver.ts';
import { driveWebApi } from './web-api.ts';

export default (() => {
  let time = 0;
  const clock = Object.assign(new ClockTimer(), {
    now: () => time,
    clearTimeout: (timer: { clear(): void }) => timer.clear(),
  });
  clock.start();
  return {
    rules: 'own',
    ...driveWebApi(clock, 0),
    update(dt) {
      time += 1000 * dt;
      clock.tick();
    },
    retune(_callback, _target, interval, timer) {
      timer.time = 1000 * interval;
    },
    isScheduled: (_callback, _target, timer) => timer.active,
    getRemaining: (_callback, _target, timer) => timer.time - timer.elapsedTime,
    pause(_target, timers) {
      for (const timer of timers) timer.pause();
    },
    resume(_target, timers) {
      for (const timer of timers) timer.resume();
    },
    clearAll: () => clock.clear(),
    wait: (seconds) => clock.duration(1000 * seconds),
  };
}) satisfies Adapter;
