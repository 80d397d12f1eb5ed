// A world in which entities attack, heal, get poisoned, die and are replaced.

import type { Adapter, Callback, Driver, Target } from './driver.ts';
import { seededRandom } from './random.ts';

export const ENTITIES = 100_000;
export const FRAMES = 1200;
/** The frames before the slowest cooldown has come round are not timed. */
const WARM_UP_FRAMES = 600;

export interface Outcome {
  median: number;
  p99: number;
  calls: number;
  deaths: number;
  checksum: string;
}

interface Entity extends Target {
  __instanceId: number;
  slot: number;
  health: number;
}

export function playGame(adapter: Adapter): Outcome {
  const scheduler = adapter({ timing: 'cocos' }) as Required<Driver>;
  const random = seededRandom(1);
  const entities: Entity[] = [];
  const dead: Entity[] = [];
  const dtBits = new Float64Array(1);
  const dtWords = new Int32Array(dtBits.buffer);
  let [frame, calls, hash, born] = [0, 0, 0, 0];

  const action = (kind: number, act: (entity: Entity) => void): Callback =>
    function (dt) {
      dtBits[0] = dt;
      hash = Math.imul(hash ^ ((this as Entity).__instanceId * 4 + kind), 0x01000193) ^ dtWords[0];
      hash = Math.imul(hash ^ frame, 0x01000193) ^ dtWords[1];
      calls++;
      act(this as Entity);
    };
  const hurt = (entity: Entity, damage: number): void => {
    if (entity.health > 0 && entity.health <= damage) dead.push(entity);
    entity.health -= damage;
  };
  const poison = action(0, (entity) => hurt(entity, 10));
  const heal = action(1, (entity) => {
    if (entity.health > 0) entity.health = Math.min(entity.health + 10, 100);
  });
  const attack = action(2, (entity) => {
    const victim = entities[Math.floor(random() * ENTITIES)];
    hurt(victim, 2 + Math.floor(random() * 12));
    if (random() < 0.05 && victim !== entity) scheduler.once(poison, victim, 1);
  });

  const spawn = (slot: number): void => {
    const id = ++born;
    const health = 10 + Math.floor(random() * 90);
    const entity = { uuid: `Node.${id}`, __instanceId: id, slot, health } as Entity;
    entities[slot] = entity;
    scheduler.every(attack, entity, 0.5 + 9.5 * random());
    scheduler.every(heal, entity, 0.5 + 9.5 * random());
  };

  for (let slot = 0; slot < ENTITIES; slot++) spawn(slot);
  const times: number[] = [];
  for (; frame < FRAMES; frame++) {
    const started = performance.now();
    scheduler.update((0.95 + 0.1 * random()) / 60);
    // As in Cocos, destruction waits for the end of the frame.
    for (const entity of dead.splice(0)) {
      scheduler.clearTarget(entity, []);
      spawn(entity.slot);
    }
    if (frame >= WARM_UP_FRAMES) times.push(performance.now() - started);
  }
  times.sort((a, b) => a - b);
  return {
    median: times[times.length >> 1],
    p99: times[Math.floor(0.99 * times.length)],
    calls,
    deaths: born - ENTITIES,
    checksum: (hash >>> 0).toString(16).padStart(8, '0'),
  };
}
