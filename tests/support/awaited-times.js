// A program that is sent, as text, to each platform that waits for promises in its own way.

export const AWAITED_TIMES = [1, 2, 3, 4, 5];

export async function awaitedTimes({ Scheduler }) {
  const scheduler = new Scheduler();
  const times = [];
  (async () => {
    for (;;) {
      await scheduler.wait(1);
      for (let depth = 0; depth < 100; depth++) await undefined;
      times.push(scheduler.now);
    }
  })();
  await scheduler.updateAsync(2.5);
  await scheduler.runAsync(5);
  return times;
}
