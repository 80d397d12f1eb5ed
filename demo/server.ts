import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { context } from 'esbuild';

const HOST = '127.0.0.1';

/** A browser gives its finest clock only to a page that is cross-origin isolated. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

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
  const bundle = await bundler.serve({ host: HOST, port: 0 });
  // The bundler's own server cannot add headers. It still checks the Host that is passed on.
  const server = createServer(({ url: path, headers }, response) => {
    get({ host: HOST, port: bundle.port, path, headers }, (file) => {
      file.pipe(response.writeHead(file.statusCode ?? 502, { ...file.headers, ...ISOLATION }));
    }).on('error', () => response.destroy());
  });
  await once(server.listen(port, HOST), 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close().closeAllConnections();
      return bundler.dispose();
    },
  };
}
