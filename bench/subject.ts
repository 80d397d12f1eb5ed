// A subject is an adapter and how to run it, named like `tickwork-batch:exact:js`.

import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import type { Variant } from './driver.ts';

const BUILDS = ['simd', 'scalar', 'js'];
const ADAPTERS = readdirSync('bench/subjects')
  .filter((file) => !file.endsWith('-api.ts'))
  .map((file) => file.replace(/\.ts$/, ''));

export interface Subject {
  file: string;
  variant: Variant;
  backend: string | undefined;
}

export function parseSubject(name: string): Subject {
  const [adapter, ...modifiers] = existsSync(name) ? [name] : name.split(':');
  const file = ADAPTERS.includes(adapter) ? `bench/subjects/${adapter}.ts` : adapter;
  if (!existsSync(file))
    throw new Error(`${adapter} is neither a file nor one of ${ADAPTERS.join(', ')}`);
  const unknown = modifiers.find((modifier) => modifier !== 'exact' && !BUILDS.includes(modifier));
  if (unknown !== undefined)
    throw new Error(`:${unknown} is not one of :exact, :${BUILDS.join(', :')}`);
  return {
    file: resolve(file),
    variant: { timing: modifiers.includes('exact') ? 'exact' : 'cocos' },
    backend: modifiers.find((modifier) => BUILDS.includes(modifier)),
  };
}

/** One script that defines `runJob`, bundled as a game would be, so that no loader is in the way. */
export async function bundleSubject(
  { file, backend }: Subject,
  inBrowser: boolean,
): Promise<string> {
  const contents = `
    import adapter from ${JSON.stringify(file)};
    import { measure } from './measure.ts';
    ${backend ? `import { useBackend } from 'tickwork';` : ''}
    ${inBrowser ? 'const platform = { shortestSample: 0.5 };' : `import { platform } from './node-platform.ts';`}
    let isReady = false;
    globalThis.runJob = (job) => measure((variant) => {
      ${backend ? `if (!isReady) useBackend('${backend}');` : ''}
      isReady = true;
      return adapter(variant);
    }, job, platform);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: 'bench' },
    bundle: true,
    write: false,
    format: 'iife',
    platform: inBrowser ? 'browser' : 'node',
    external: ['timers', 'timers/promises', 'util'],
    logLevel: 'error',
  });
  return outputFiles[0].text;
}
