// The program whose saves are in tests/saves. It has one of everything that a save can hold.
// Those files are what users have stored, so neither they nor this may change.

import { createTimeouts } from '../../src/index.ts';

/** Without `fills`, it gives only what a load needs. */
export function buildWorld(scheduler, fills = true) {
  const log = [];
  const note = (...parts) => log.push([scheduler.now, ...parts].join(' '));
  const unit = (name, key) => ({ name, ...key, update: (dt) => note('update', name, dt) });
  const named = {
    hero: unit('hero', { uuid: 'hero' }),
    tower: unit('tower'),
    ghost: unit('ghost', { _id: 7 }),
    fire(dt) {
      note('fire', this.name, dt);
    },
    heal(dt) {
      note('heal', this.name, dt);
    },
    spawn: (...given) =>
      note('spawn', ...given.map((each) => each?.name ?? each?.now ?? String(each))),
    onDue: (...arrays) => note('due', ...arrays),
  };
  const nameOf = (value) => Object.keys(named).find((name) => named[name] === value);
  const world = { scheduler, log, nameOf, resolve: (name) => named[name] };
  if (!fills) return world;

  const { hero, tower, ghost, fire, heal, spawn, onDue } = named;
  scheduler.schedule(fire, tower, 0.3);
  scheduler.schedule(fire, hero, 0.1, 9, 0.75);
  scheduler.schedule(heal, tower, 0, 40);
  scheduler.schedule(heal, ghost, 0.2);
  scheduler.scheduleUpdate(hero, 1);
  scheduler.scheduleUpdate(ghost, -1);
  const room = scheduler.scope();
  room.scope(hero).every(0.07, spawn, 'wave', 1);
  const stunned = room.after(0.9, spawn, room);
  scheduler.at(1.3, spawn, tower);
  scheduler.every(0.1, spawn, 12.5);
  scheduler.after(Infinity, spawn, 10n);
  const ended = scheduler.after(0.1, spawn, null);
  createTimeouts(scheduler).setInterval(spawn, 450, hero, true);
  const batch = scheduler.createBatch(onDue);
  batch.scheduleMany([5, 4294967295, 2], [0.3, 0.1, 0.15], 6);
  batch.scheduleAt(9, 1.1);
  for (let frame = 0; frame < 30; frame++) {
    if (frame === 7) room.setTimeScale(0.3);
    if (frame % 10 === 3) batch[frame === 13 ? 'pause' : 'resume']();
    scheduler.update(1 / 60);
  }
  scheduler.pauseTarget(ghost);
  stunned.pause();
  batch.pause(2);
  scheduler.schedule(heal, hero, 0.25);
  scheduler.setTimeScale(1.1);
  log.length = 0;
  return { ...world, kept: { room, stunned, batch, more: [ended, 3] } };
}

export function playOn(scheduler, { room, stunned, batch, more }, log) {
  log.push(`${scheduler.size} ${stunned.remaining} ${room.now} ${more[0].isActive} ${more[1]}`);
  for (let frame = 0; frame < 40; frame++) {
    if (frame === 10) stunned.resume();
    if (frame === 15) batch.resume(2);
    if (frame === 20) scheduler.resumeTarget({ _id: 7 });
    if (frame === 25) room.setTimeScale(2);
    scheduler.update(1 / 30);
  }
  return log;
}
