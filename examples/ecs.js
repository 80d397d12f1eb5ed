// A bitECS world with a million cooldowns, and no closure or object for any of them.

import assert from 'node:assert/strict';
import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { Scheduler } from 'tickwork';

const COUNT = 1_000_000;
const SECONDS = 10;
const world = createWorld();
const Weapon = { cooldown: new Float64Array(COUNT + 1), shots: new Uint32Array(COUNT + 1) };

for (let count = 0; count < COUNT; count++) {
  const entity = addEntity(world);
  addComponent(world, entity, Weapon);
  Weapon.cooldown[entity] = 1 + (entity % 900) / 100;
}

const scheduler = new Scheduler({ timing: 'exact' });
const cooldowns = scheduler.createBatch((entities) => {
  for (const entity of entities) Weapon.shots[entity]++;
});
const armed = Uint32Array.from(query(world, [Weapon]));
cooldowns.scheduleMany(
  armed,
  Float64Array.from(armed, (entity) => Weapon.cooldown[entity]),
);

for (let frame = 0; frame < 60 * SECONDS; frame++) scheduler.update(1 / 60);

console.log(`${Weapon.shots.reduce((sum, shots) => sum + shots)} shots in ${SECONDS} s`);
assert.ok(
  armed.every((entity) => Weapon.shots[entity] === Math.floor(SECONDS / Weapon.cooldown[entity])),
);
