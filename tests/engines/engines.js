// Each function runs one script that calls `print`, and returns the engine's output.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../package/run.js';

const FIREFOX_PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'dom.max_script_run_time': 0,
  // A new profile would otherwise call Mozilla's services.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

export function runInFirefox(script, folder) {
  const [profile, page] = [join(folder, 'profile'), join(folder, 'page.html')];
  mkdirSync(profile);
  const preferences = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  );
  writeFileSync(join(profile, 'user.js'), preferences.join(''));
  writeFileSync(
    page,
    `<!doctype html><meta charset="utf-8">
    <script>print = (line) => dump(line + '\\n'); onerror = (message) => print(message);</script>
    <script src="${pathToFileURL(script)}"></script>`,
  );
  // Taking a screenshot makes it exit once the page has loaded, so no driver is needed.
  const exitOnLoad = ['--screenshot', join(folder, 'page.png')];
  const options = ['--headless', '--no-remote', '--offline', '--profile', profile, ...exitOnLoad];
  return run(process.env.FIREFOX ?? 'firefox-esr', [...options, pathToFileURL(page).href], {
    env: { ...process.env, HOME: folder },
    maxBuffer: 1 << 26,
  });
}

export const runInJsc = (script, flags) =>
  run(process.env.JSC ?? 'jsc', [...flags, script], { maxBuffer: 1 << 26 });
