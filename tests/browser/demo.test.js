import { expect, onTestFinished, test } from 'vitest';
import { serveDemo } from '../../demo/server.ts';
import { useChromium } from './browser.js';

const openPage = useChromium();

test('the demo runs its swarm on either scheduler, and follows its controls', async () => {
  const server = await serveDemo(0);
  onTestFinished(server.close);
  const page = await openPage({ viewport: { width: 1100, height: 860 } });
  await page.goto(server.url);
  const picture = () => page.locator('#swarm').evaluate((canvas) => canvas.toDataURL());

  for (const name of ['stock', 'tickwork']) {
    await page.check(`input[value=${name}]`);
    await page.locator(`#${name}-time`, { hasText: 'ms' }).waitFor();
    const before = await picture();
    await page.waitForTimeout(2500);
    expect(await picture()).not.toBe(before);
  }
  await page.screenshot({ path: 'build/demo.png' });

  await page.selectOption('#count', '1000');
  await page.fill('#scale', '0');
  await page.locator('#calls', { hasText: /^0$/ }).waitFor();
  await page.fill('#scale', '4');
  await page.fill('#interval', '0.1');
  await page.locator('#calls', { hasText: /^\d{3}$/ }).waitFor();
  await page.setViewportSize({ width: 390, height: 800 });
  await page.waitForTimeout(300);
  await page.screenshot({ path: 'build/demo-narrow.png', fullPage: true });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
