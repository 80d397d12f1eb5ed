import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AWAITED_TIMES, awaitedTimes } from '../support/awaited-times.js';
import { PINNED_HASH, pinnedRun } from '../support/pinned-run.js';
import { SCRIPT, useChromium } from './browser.js';

const openPage = useChromium();

async function openWithTickwork() {
  const page = await openPage();
  await page.addScriptTag({ path: SCRIPT });
  return page;
}

test.each(['simd', 'scalar', 'js'])('the %s build gives the pinned hash', async (build) => {
  const page = await openWithTickwork();
  expect(
    await page.evaluate(`tickwork.useBackend('${build}'); (${pinnedRun})(tickwork.Scheduler, 60)`),
  ).toBe(PINNED_HASH);
});

test('code after an await is on time', async () => {
  const page = await openWithTickwork();
  expect(await page.evaluate(`(${awaitedTimes})(tickwork)`)).toEqual(AWAITED_TIMES);
});

test('20,000 schedulers live at once, on SIMD', async () => {
  const page = await openWithTickwork();
  const backends = await page.evaluate(() => {
    const schedulers = Array.from({ length: 20_000 }, () => new tickwork.Scheduler());
    return [...new Set(schedulers.map((scheduler) => scheduler.backend))];
  });
  expect(backends).toEqual(['simd']);
});

test('under a policy that forbids WebAssembly, it runs as JavaScript', async () => {
  const page = await openPage();
  const files = {
    '/': '<script src="/tickwork.js"></script><script src="/main.js"></script>',
    '/tickwork.js': readFileSync(SCRIPT, 'utf8'),
    '/main.js': `window.result = [new tickwork.Scheduler().backend, (${pinnedRun})(tickwork.Scheduler, 1)];`,
  };
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    const contentType = pathname === '/' ? 'text/html' : 'text/javascript';
    return route.fulfill({
      body: files[pathname],
      contentType,
      headers: { 'content-security-policy': "script-src 'self'" },
    });
  });
  await page.goto('http://localhost/');
  expect(await page.evaluate('result')).toEqual(['js', PINNED_HASH]);
});

test('a director runs on animation frames, through a pause and an error, until it stops', async () => {
  const page = await openWithTickwork();
  const result = await page.evaluate(async () => {
    const animationFrames = async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    };
    const [dts, errors] = [[], []];
    const director = new tickwork.Director({ onError: (error) => errors.push(error.message) });
    const scene = new tickwork.SceneNode();
    scene.update = (dt) => dts.push(dt);
    scene.scheduleUpdate();
    scene.scheduleOnce(() => {
      throw new Error('from a timer');
    });
    director.runScene(scene);
    director.start();
    await animationFrames(6);
    director.pause();
    await animationFrames(10);
    director.resume();
    await animationFrames(3);
    director.stop();
    await animationFrames(3);
    return { dts, errors };
  });
  expect(result.errors).toEqual(['from a timer']);
  expect(result.dts.map(Math.sign)).toEqual([1, 1, 1, 1, 1, 0, 1, 1]);
});
