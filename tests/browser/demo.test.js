import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { formatDuration } from '../../demo/format.ts';
import { Measurement } from '../../demo/measurement.ts';
import { serveDemo } from '../../demo/server.ts';
import { useChromium } from './browser.js';

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const MILLISECONDS_IN = { ms: 1, µs: 1e-3, ns: 1e-6 };
const SLIDERS = ['Mean interval', 'Time scale', 'Outer half speed'];

const openPage = useChromium();
let server;
beforeAll(async () => {
  server = await serveDemo(0);
});
afterAll(() => server.close());

async function openDemo(device, prepare) {
  const page = await openPage(device);
  onTestFinished(() => page.close());
  await prepare?.(page);
  await page.goto(server.url);
  return page;
}

/** Reads the page at one instant, as it changes on every frame. */
const readPage = (page) =>
  page.evaluate(() => {
    const text = (id) => document.getElementById(id).textContent;
    const number = (id) => Number(text(id).replaceAll(',', ''));
    return {
      verdict: text('verdict'),
      detail: text('detail'),
      stock: text('stock-time'),
      tickwork: text('tickwork-time'),
      innerCalls: number('inner-calls'),
      outerCalls: number('outer-calls'),
      plotted: Number(document.getElementById('plot').ariaLabel.match(/\d+/)),
    };
  });

async function readResult(page) {
  await page.locator('#detail', { hasText: /./ }).waitFor();
  return readPage(page);
}

function millisecondsIn(figure) {
  const [number, unit] = figure.split(' ');
  return number * MILLISECONDS_IN[unit];
}

/** The figures have two digits, and the calls are a sample. */
function expectAbout(actual, expected) {
  expect(actual / expected).toBeGreaterThan(0.8);
  expect(actual / expected).toBeLessThan(1.25);
}

/** The share of a canvas's pixels that are opaque and bright. */
const litShare = (page, selector) =>
  page.locator(selector).evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let lit = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 200 && Math.max(data[at], data[at + 1], data[at + 2]) > 190) lit++;
    }
    return lit / (data.length / 4);
  });

async function expectOnFirstScreen(page, selectors) {
  for (const selector of selectors) {
    const { y, height } = await page.locator(selector).boundingBox();
    expect(y + height, selector).toBeLessThanOrEqual(page.viewportSize().height);
  }
}

/** Runs in the page. Calls into the core take 1 ms on a made-up clock, and one may be ignored. */
function tamperWithCore(ignoredExport) {
  let now = 0;
  performance.now = () => (now += 1 / 64);
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, parts) {
      const exports = { ...new Instance(...parts).exports };
      for (const [name, real] of Object.entries(exports)) {
        if (typeof real !== 'function') continue;
        exports[name] = (...values) => {
          now += 1;
          return name === ignoredExport ? undefined : real(...values);
        };
      }
      return { exports };
    },
  });
}

describe('the page', () => {
  test('compares both schedulers without a click, on the first screen of a laptop', async () => {
    const page = await openDemo(LAPTOP);
    await page.locator('#verdict', { hasText: 'as fast' }).waitFor();
    const { verdict, detail, stock, tickwork, plotted } = await readPage(page);
    const times = { 'Stock Cocos': millisecondsIn(stock), tickwork: millisecondsIn(tickwork) };
    const [, winner, ratio] = verdict.match(/^(.+) is ([\d.]+)× as fast$/);
    expect(times[winner]).toBeGreaterThan(0);
    expectAbout(ratio, Math.max(...Object.values(times)) / times[winner]);
    expect(detail).toContain('identical calls');
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);

    expect(plotted).toBeGreaterThan(1);
    expect(await litShare(page, '#plot canvas')).toBeGreaterThan(0);
    const legend = await page.locator('.u-legend .u-label').allTextContents();
    expect(legend).toEqual(['Stock Cocos', 'tickwork']);
    await expectOnFirstScreen(page, ['#scoreboard', '#controls', '#swarm', '.u-legend']);

    const picture = () => page.locator('#swarm').evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await expect.poll(picture, { timeout: 30_000 }).not.toBe(before);
    await page.screenshot({ path: 'build/demo.png' });
  });

  test('names the stock scheduler when that is the faster', async () => {
    const page = await openDemo(LAPTOP, (page) => page.addInitScript(tamperWithCore));
    await page.selectOption('#count', '100');
    expect((await readResult(page)).verdict).toMatch(/^Stock Cocos is [\d,]+× as fast$/);
  });

  test('gives no figures when the schedulers make different calls', async () => {
    const page = await openDemo(LAPTOP, (page) =>
      page.addInitScript(tamperWithCore, 'setScopeScale'),
    );
    await page.selectOption('#count', '1000');
    await page.fill('#outer-scale', '0.5');
    await page.locator('#verdict', { hasText: 'No fair comparison' }).waitFor();
    expect(await readPage(page)).toMatchObject({ stock: '–', tickwork: '–' });
  });

  test('slows the outer half alone, with the same calls on both schedulers', async () => {
    const page = await openDemo(LAPTOP);
    await page.selectOption('#count', '10000');
    const before = await readResult(page);
    expectAbout(before.outerCalls, before.innerCalls);

    await page.fill('#outer-scale', '0.25');
    const slowed = await readResult(page);
    expect(slowed.detail).toContain('identical calls');
    expectAbout(slowed.innerCalls, before.innerCalls);
    expectAbout(slowed.outerCalls, before.outerCalls / 4);
    await page.screenshot({ path: 'build/demo-slowed.png' });

    await page.fill('#scale', '0');
    expect(await readResult(page)).toMatchObject({ innerCalls: 0, outerCalls: 0 });
  });

  test('drops old figures and lines while a slider is held, and keeps it still', async () => {
    const page = await openDemo(LAPTOP);
    await page.selectOption('#count', '10000');
    const before = await readResult(page);
    const slider = page.locator('#interval');
    const box = await slider.boundingBox();
    // It looks straight after the page's own listener, before any new figure can exist.
    await page.evaluate(() => {
      addEventListener('input', () => {
        window.figuresOnInput = document.getElementById('figures').textContent;
        window.plotOnInput = document.getElementById('plot').ariaLabel;
      });
    });
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 3 });
    await page.locator('#interval-value', { hasText: '10.0 s' }).waitFor();
    expect(await page.evaluate(() => figuresOnInput)).not.toMatch(/\d/);
    expect(await page.evaluate(() => plotOnInput)).toContain(' 0 samples');
    expect(await slider.boundingBox()).toEqual(box);

    expectAbout((await readResult(page)).innerCalls, before.innerCalls / 5);
    expect(await slider.boundingBox()).toEqual(box);
  });

  test('loads a million timers over many frames, with progress and an empty plot', async () => {
    const page = await openDemo(LAPTOP);
    await page.waitForFunction(() => /[2-9]/.test(document.getElementById('plot').ariaLabel));
    const progress = await page.evaluate(async () => {
      const count = document.getElementById('count');
      count.value = '1000000';
      count.dispatchEvent(new Event('input', { bubbles: true }));
      const shown = [];
      while (document.getElementById('verdict').textContent === 'Loading 1,000,000 timers…') {
        const bar = document.getElementById('progress');
        if (bar.checkVisibility()) shown.push(bar.value);
        await new Promise(requestAnimationFrame);
      }
      return shown;
    });
    expect(new Set(progress).size).toBeGreaterThan(2);
    expect(progress).toEqual(progress.toSorted((one, other) => one - other));
    expect(await litShare(page, '#plot canvas')).toBe(0);
  });

  test('runs what the controls show after Back', async () => {
    const page = await openDemo(LAPTOP);
    await page.selectOption('#count', '10000');
    await page.fill('#scale', '2');
    const before = await readResult(page);
    await page.goto(`${server.url}main.css`);
    await page.goBack();
    await page.locator('#scale-value', { hasText: '2.00×' }).waitFor();
    expect(await page.inputValue('#count')).toBe('10000');
    expect(await page.inputValue('#scale')).toBe('2');
    expectAbout((await readResult(page)).innerCalls, before.innerCalls);
  });

  test('has named controls large enough to touch, and a visible small swarm, on a phone', async () => {
    const page = await openDemo(PHONE);
    const controls = [
      page.getByRole('combobox', { name: 'Timers', exact: true }),
      ...SLIDERS.map((name) => page.getByRole('slider', { name, exact: true })),
    ];
    for (const control of controls) {
      const { width, height } = await control.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    }
    await page.selectOption('#count', '1000');
    await readResult(page);
    expect(await litShare(page, '#swarm')).toBeGreaterThan(0.03);
    await expectOnFirstScreen(page, ['#scoreboard', '#controls', '#swarm']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await page.screenshot({ path: 'build/demo-narrow.png', fullPage: true });
  });
});

describe('the statistic', () => {
  function measure(frames, timesOf, clockTick = 0.005) {
    const measurement = new Measurement(clockTick);
    const samples = Array.from({ length: frames }, (_, frame) =>
      measurement.addFrame(timesOf(frame)),
    );
    return { ...measurement.result(), samples: samples.filter(Boolean) };
  }

  test('leaves out the warm-up', () => {
    const { samples } = measure(200, (frame) => ({ stock: 2, tickwork: frame < 30 ? 90 : 1 }));
    expect(new Set(samples.map(({ tickwork }) => tickwork))).toEqual(new Set([1]));
  });

  test('is not turned by a stall or by the latest frames', () => {
    const result = measure(600, (frame) => ({
      stock: 2,
      tickwork: frame === 300 || frame > 570 ? 500 : 0.5,
    }));
    expect(result).toMatchObject({ winner: 'tickwork', ratio: 4 });
  });

  test('finds times that are far below the step of the clock', () => {
    const tick = 0.125;
    const onceIn = (frames, frame) => (frame % frames ? 0 : tick);
    const { winner, medians } = measure(
      3000,
      (frame) => ({ stock: onceIn(40, frame), tickwork: onceIn(20, frame) }),
      tick,
    );
    expect(winner).toBe('stock');
    expectAbout(medians.stock, tick / 40);
    expectAbout(medians.tickwork, tick / 20);
  });

  test('names no winner between schedulers that trade the lead', () => {
    const result = measure(660, (frame) => ({ stock: 2, tickwork: frame % 120 < 60 ? 1 : 5 }));
    expect(result.ratio).toBeGreaterThan(1.2);
    expect(result.winner).toBeUndefined();
  });

  test.each([
    [21.4, '21 ms'],
    [0.9996, '1 ms'],
    [0.0237, '24 µs'],
    [0.00042, '420 ns'],
  ])('shows %f ms as %s', (milliseconds, text) => {
    expect(formatDuration(milliseconds)).toBe(text);
  });
});
