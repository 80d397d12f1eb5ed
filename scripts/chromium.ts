// Starts the installed Chromium, for the browser tests and benchmarks.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const ENGINE_SCRIPT = 'node_modules/cocos-html5-ts/lib/cocos2d-3.17.js';

export function launchChromium(args: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath =
    process.env.CHROMIUM ??
    folders.flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync);
  if (!executablePath)
    throw new Error('No chromium on PATH. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });
}

/** Loads and starts cocos2d-html5. `beforeStart` is a script to run between the two. */
export async function bootEngine(page: Page, beforeStart = ''): Promise<void> {
  await page.setContent('<canvas id="game" width="64" height="64"></canvas>');
  await page.addScriptTag({ path: ENGINE_SCRIPT });
  await page.evaluate(`${beforeStart};
    new Promise((resolve) => cc.game.run({ id: 'game', renderMode: 1, frameRate: 60 }, () => resolve()))`);
}
