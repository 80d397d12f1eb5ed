import { beforeAll, expect, test } from 'vitest';
import { bootEngine } from '../../scripts/chromium.ts';
import { SCRIPT, useChromium } from './browser.js';
import { playGame } from './game.js';

const openPage = useChromium();

async function play(moment) {
  const page = await openPage();
  await page.addScriptTag({ path: SCRIPT });
  const install = 'window.installed = tickwork.install(cc)';
  await bootEngine(page, moment === 'before the engine starts' ? install : '');
  if (moment === 'at start-up') await page.evaluate(`${install}; null`);
  return page.evaluate(`({
    trace: (${playGame})((moment) => { if (moment === '${moment}') ${install}; }),
    timeOnTickwork: window.installed?.now,
  })`);
}

let stock;
beforeAll(async () => {
  stock = await play('never');
});

test('the game uses timers, actions and every scene', () => {
  for (const call of [
    'first keyed',
    'first arrived',
    'second thrice',
    'third walk',
    'restarted walk',
    'cached',
  ]) {
    expect(stock.trace.join()).toContain(call);
  }
});

test.each(['before the engine starts', 'at start-up', 'inside a frame', 'between frames'])(
  'installed %s, it has the same trace as on the stock engine',
  async (moment) => {
    const { trace, timeOnTickwork } = await play(moment);
    expect(trace).toEqual(stock.trace);
    expect(timeOnTickwork).toBeGreaterThan(2);
  },
);
