// Puts a scheduler of your own in the benchmark:
//   npm run bench -- --peer examples/own-scheduler.adapter.js
// bench/driver.ts lists every method. Workloads that need a missing one are skipped.

export default function createDriver() {
  const timers = new Set();
  return {
    every(callback, target, interval) {
      const timer = { callback, target, interval, elapsed: 0 };
      timers.add(timer);
      return timer;
    },
    cancel: (_callback, _target, timer) => timers.delete(timer),
    update(dt) {
      for (const timer of timers) {
        timer.elapsed += dt;
        if (timer.elapsed < timer.interval) continue;
        timer.callback.call(timer.target, timer.elapsed);
        timer.elapsed = 0;
      }
    },
  };
}
