import { expect, test } from 'vitest';
import { runModule } from './run.js';

const run = (body, flags = []) =>
  runModule(
    `import { Scheduler } from 'tickwork';
    const refusal = (act) => { try { act(); } catch (error) { console.log(String(error)); } };
    ${body}`,
    ['--max-old-space-size=4096', ...flags],
  ).split('\n');

const AT_LIMIT = 'RangeError: tickwork: the limit of 16000000 timers is reached';

test('a scheduler refuses a timer past its limit, and still works', () => {
  const lines = run(`
    const scheduler = new Scheduler();
    let calls = 0;
    const callbacks = Array.from({ length: 8 }, () => () => calls++);
    for (let id = 1; id <= Scheduler.MAX_TIMERS / 8; id++) {
      const target = { _id: id };
      for (const callback of callbacks) scheduler.schedule(callback, target, id === 7 ? 1 : 100);
    }
    refusal(() => scheduler.schedule(callbacks[0], {}));
    scheduler.unschedule(callbacks[0], { _id: 1 });
    scheduler.schedule(callbacks[0], {});
    scheduler.update(0);
    scheduler.update(1);
    console.log(calls, scheduler.size);`);
  expect(lines).toEqual([AT_LIMIT, '9 16000000']);
});

test('a batch refuses a bulk call that would pass its limit, and keeps none of it', () => {
  const lines = run(`
    const batch = new Scheduler().createBatch(() => {});
    batch.scheduleMany(new Uint32Array(Scheduler.MAX_TIMERS - 1).map((_, id) => id), 1);
    refusal(() => batch.scheduleMany([0, 2e9, 3e9], 1));
    batch.scheduleMany([0, 1, 4e9], 1);
    console.log(batch.isScheduled(2e9), batch.size);`);
  expect(lines).toEqual([AT_LIMIT, 'false 16000000']);
});

test('an update with more batch calls than fit in one array loses none', () => {
  const lines = run(`
    const scheduler = new Scheduler({ timing: 'exact' });
    let calls = 0;
    scheduler.createBatch((ids) => { calls += ids.length; }).scheduleMany([...Array(1000).keys()], 1);
    scheduler.update(20000);
    console.log(calls);`);
  expect(lines).toEqual(['20000000']);
});

test('when memory runs out, schedule says so and nothing is lost', () => {
  const lines = run(
    `const scheduler = new Scheduler();
    let scheduled = 0;
    const callback = () => {};
    refusal(() => { for (;; scheduled++) scheduler.schedule(callback, { _id: scheduled + 1 }, 1); });
    console.log(scheduler.size === scheduled, scheduler.isScheduled(callback, { _id: scheduled + 1 }));
    scheduler.unscheduleAll();
    scheduler.schedule((dt) => console.log(dt), {});
    scheduler.update(0);
    scheduler.update(2);`,
    ['--wasm-max-mem-pages=64'],
  );
  expect(lines).toEqual(['RangeError: tickwork: out of memory', 'true false', '2']);
});

test('running out of memory anywhere is named at once, and never by another scheduler', () => {
  const lines = run(
    `const [scheduler, other] = [new Scheduler(), new Scheduler()];
    try { for (let id = 1; ; id++) scheduler.schedule(run, { uuid: 'N.' + id }, 1); } catch {}
    try { for (;;) scheduler.after(1, run); } catch {}
    refusal(() => scheduler.pauseAllTargets());
    refusal(() => other.schedule(run, {}, 'x'));
    function run() {}`,
    ['--wasm-max-mem-pages=300'],
  );
  expect(lines).toEqual([
    'RangeError: tickwork: out of memory',
    'TypeError: tickwork: interval must be a number, got "x"',
  ]);
});

test('8.5 million targets that are plain objects can keep changing', () => {
  const lines = run(`
    const scheduler = new Scheduler();
    const callback = () => {};
    const targets = Array.from({ length: 8_500_000 }, () => ({}));
    for (const target of targets) scheduler.schedule(callback, target, 1);
    for (let index = 0; index < targets.length; index++) {
      scheduler.unschedule(callback, targets[index]);
      scheduler.schedule(callback, (targets[index] = {}), 1);
    }
    console.log(scheduler.size);`);
  expect(lines).toEqual(['8500000']);
});

test("a large simulation gives its memory back, and leaves the program's finalizers running", () => {
  const lines = run(
    `const collect = async () => {
      for (let round = 0; round < 4; round++) await new Promise((resolve) => setTimeout(resolve, 20)).then(gc);
    };
    const simulate = (count) => {
      const scheduler = new Scheduler();
      for (let timer = 0; timer < count; timer++) scheduler.after(1, simulate);
      return scheduler;
    };
    simulate(10);
    simulate(4e6);
    const last = simulate(1e6);
    last.dispose();
    await collect();
    let finalized = 0;
    const registry = new FinalizationRegistry(() => finalized++);
    for (let count = 0; count < 100; count++) registry.register({}, 0);
    await collect();
    console.log(finalized > 90, process.memoryUsage().external < 10e6, last.size, !registry);`,
    ['--expose-gc'],
  );
  expect(lines).toEqual(['true true 0 false']);
});

test("two copies of the package give different ids, and know each other's timeouts and nodes", () => {
  const lines = run(`
    const [one, other] = [await import('tickwork'), (await import('node:module')).createRequire(import.meta.url)('tickwork')];
    const [a, b, scheduler] = [{}, {}, new Scheduler()];
    one.Scheduler.enableForTarget(a);
    other.Scheduler.enableForTarget(b);
    for (const milliseconds of [0, 5]) other.clearInterval(one.createTimeouts(scheduler).setInterval(() => {}, milliseconds));
    const scene = new one.SceneNode();
    console.log(a.uuid === b.uuid, scheduler.size, scene.addChild(new other.SceneNode()).parent === scene);`);
  expect(lines).toEqual(['false 0 true']);
});
