// `npm start`: one game world on tickwork and on the real Cocos scheduler, each in its own process.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { ENTITIES, FRAMES, type Outcome } from './game-world.ts';
import { digits, duration, markdownTable } from './results.ts';

async function playOn(name: string): Promise<Outcome> {
  console.log(`Running on ${name}...`);
  const child = fork(new URL('game-process.ts', import.meta.url), [name]);
  child.on('exit', (code) => code && process.exit(code));
  return (await once(child, 'message'))[0];
}

console.log(
  `${digits(ENTITIES)} entities with cooldowns, spawns and deaths, for ${digits(FRAMES)} frames.\n`,
);
const outcomes = { tickwork: await playOn('tickwork'), cocos: await playOn('cocos') };
const { tickwork, cocos } = outcomes;

const rows = Object.entries(outcomes).map(([name, { median, p99, calls, deaths, checksum }]) => [
  name,
  duration(median),
  duration(p99),
  calls.toLocaleString('en-US'),
  deaths.toLocaleString('en-US'),
  checksum,
]);
console.log(
  `\n${markdownTable(['Scheduler', 'Median frame', 'p99', 'Calls', 'Deaths and spawns', 'Checksum'], rows)}\n`,
);
console.log(
  `tickwork is ${digits(cocos.median / tickwork.median)}× faster at the median, and ${digits(cocos.p99 / tickwork.p99)}× at p99.`,
);

const isSameWork = tickwork.checksum === cocos.checksum && tickwork.calls === cocos.calls;
console.log(
  isSameWork
    ? 'Same work: the checksums of every call, in order, with its frame, entity and dt, are equal.'
    : 'The two schedulers did DIFFERENT work.',
);
process.exitCode = isSameWork ? 0 : 1;
