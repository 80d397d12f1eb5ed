import { serveDemo } from './server.ts';

const { url } = await serveDemo(Number(process.env.PORT ?? 0));
console.log(`The demo is at ${url}  (Ctrl+C stops it)`);
