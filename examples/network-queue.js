// A timer on a scene dies with the scene. Work that must outlive scenes gets its own scheduler.

import assert from 'node:assert/strict';
import { Director, NotificationCenter, SceneNode, Scheduler } from 'tickwork';

const director = new Director();
const events = new NotificationCenter();
const inbox = [];

const network = new Scheduler();
director.getScheduler().scheduleUpdate(network);
network.scheduleUpdate({
  update() {
    for (const message of inbox.splice(0)) events.postNotification('message', message);
  },
});

const received = [];
events.subscribe('message', (message) => received.push(message));

for (const message of ['lobby', 'match', 'results']) {
  inbox.push(message);
  director.replaceScene(new SceneNode());
  director.tick(1 / 60);
}

console.log(received);
assert.deepEqual(received, ['lobby', 'match', 'results']);
