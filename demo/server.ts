import { context } from 'esbuild';

/** Serves the demo on this machine only. Port 0 takes any that is free. */
export async function serveDemo(port: number): Promise<{ url: string; close(): Promise<void> }> {
  const bundler = await context({
    entryPoints: ['demo/main.ts', 'demo/index.html'],
    loader: { '.html': 'copy' },
    bundle: true,
    outdir: 'build/demo',
    write: false,
    // The engine's class system holds an eval that it does not use.
    logOverride: { 'direct-eval': 'silent' },
  });
  const server = await bundler.serve({ host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${server.port}/`, close: () => bundler.dispose() };
}
