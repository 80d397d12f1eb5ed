import { afterAll, beforeAll } from 'vitest';
import { launchChromium } from '../../scripts/chromium.ts';

/** Returns a function that opens a page. Any error that a page leaves uncaught fails the file. */
export function useChromium() {
  let browser;
  const errors = [];
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser.close();
    if (errors.length) throw errors[0];
  });
  return async (options) => {
    const page = await browser.newPage(options);
    page.on('pageerror', (error) => errors.push(error));
    return page;
  };
}

export const SCRIPT = 'dist/tickwork.min.js';
