// The scheduler on its own: a repeating timer, a one-shot and a pause.

import assert from 'node:assert/strict';
import { Scheduler } from 'tickwork';

const scheduler = new Scheduler();
const hero = { uuid: 'hero', shots: 0 };

function shoot() {
  this.shots++;
}
function stun() {
  scheduler.pauseTarget(this);
}

scheduler.schedule(shoot, hero, 0.5);
scheduler.schedule(stun, hero, 0, 0, 2);
for (let frame = 0; frame < 40; frame++) scheduler.update(0.125);

console.log(`${hero.shots} shots before the stun`);
assert.equal(hero.shots, 4);
