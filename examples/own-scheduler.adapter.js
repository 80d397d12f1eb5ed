// Puts a scheduler of your own in the benchmark:
//   npm run bench -- --peer examples/own-scheduler.adapter.js
// bench/driver.ts lists every method. Workloads that need a missing one are skipped.

export default function createDriver() {
  const timers = new Set();
  return {
    // It must then make tickwork's calls, with the same `dt`. The others are 'exact' and 'own'.
    rules: 'cocos',
    every(callback, target, interval) {
      const timer = { callback, target, interval, elapsed: 0, hasStarted: false };
      timers.add(timer);
      return timer;
    },
    cancel: (_callback, _target, timer) => timers.delete(timer),
    update(dt) {
      for (const timer of timers) {
        // In Cocos, a timer's first frame only starts it.
        if (!timer.hasStarted) {
          timer.hasStarted = true;
          continue;
        }
        timer.elapsed += dt;
        if (timer.elapsed < timer.interval) continue;
        timer.callback.call(timer.target, timer.elapsed);
        timer.elapsed = 0;
      }
    },
  };
}
