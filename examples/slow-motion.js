// A world that runs at quarter speed under a user interface that does not.

import assert from 'node:assert/strict';
import { Director, SceneNode } from 'tickwork';

const scene = new SceneNode();
const world = scene.addChild(new SceneNode());
const menu = scene.addChild(new SceneNode());
world.scope.setTimeScale(0.25);

const counts = { steps: 0, blinks: 0 };
world.addChild(new SceneNode()).schedule(() => counts.steps++, 1);
menu.schedule(() => counts.blinks++, 1);

const director = new Director();
director.runScene(scene);
for (let frame = 0; frame < 10; frame++) director.tick(1);

console.log(counts);
assert.deepEqual(counts, { steps: 2, blinks: 8 });
