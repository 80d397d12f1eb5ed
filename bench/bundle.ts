// Bundles a subject and a workload as a game would be, so that no loader is in the way.

import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Plugin, transform } from 'esbuild';
import type { Subject } from './subject.ts';

export interface Bundle {
  /** Defines the global `runJob`. */
  code: string;
  isModule: boolean;
}

const EXTERNAL = ['timers', 'timers/promises', 'util'];
const DEFINE_REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
globalThis.require = createBundleRequire(import.meta.url);`;

/** A file that reads its neighbours, such as a .wasm, must still know where it is. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const source = readFileSync(path, 'utf8');
      if (!/import\.meta\.(url|dirname|filename)|__dirname|__filename/.test(source)) return;
      const [file, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))];
      const { code } = await transform(source, {
        loader: path.endsWith('ts') ? 'ts' : 'js',
        sourcefile: path,
        define: {
          'import.meta.url': JSON.stringify(pathToFileURL(path).href),
          'import.meta.filename': file,
          'import.meta.dirname': folder,
          __filename: file,
          __dirname: folder,
        },
      });
      return { contents: code };
    });
  },
};

export async function bundle(
  { file, backend }: Subject,
  workloadFile: string | undefined,
  inBrowser: boolean,
): Promise<Bundle> {
  const contents = `
    import * as adapterModule from ${JSON.stringify(file)};
    ${workloadFile ? `import * as workloadModule from ${JSON.stringify(workloadFile)};` : 'const workloadModule = undefined;'}
    import { runJob } from './jobs.ts';
    ${backend ? `import { useBackend } from 'tickwork';` : ''}
    ${inBrowser ? 'const platform = { shortestSample: 0.5 };' : `import { platform } from './node-platform.ts';`}
    const beforeFirstDriver = () => { ${backend ? `useBackend('${backend}');` : ''} };
    globalThis.runJob = (job) =>
      runJob(job, { adapterModule, workloadModule, platform, beforeFirstDriver });`;
  const bundleAs = async (isModule: boolean): Promise<Bundle> => {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: 'bench' },
      bundle: true,
      write: false,
      format: isModule ? 'esm' : 'iife',
      banner: { js: isModule && !inBrowser ? DEFINE_REQUIRE : '' },
      platform: inBrowser ? 'browser' : 'node',
      external: EXTERNAL,
      plugins: inBrowser ? [] : [keepLocations],
      logLevel: 'silent',
    });
    return { code: outputFiles[0].text, isModule };
  };
  // Only a module can await at its top level, and only a script can hold code that is not strict.
  return bundleAs(false).catch((failure: BuildFailure) => {
    if (failure.errors?.some(({ text }) => /top-level await/i.test(text))) return bundleAs(true);
    throw failure;
  });
}
