// PHOLD, the usual benchmark of event simulators: a site that receives a message sends it on, to
// itself or to a random site, after a random delay. So the number in flight never changes.

import assert from 'node:assert/strict';
import { Scheduler } from 'tickwork';
import { pythonRandom } from './random/python.js';

const SITES = 1024;
const MESSAGES = 16 * SITES;
const REMOTE_CHANCE = 0.25;
const LOOKAHEAD = 0.1;
const MEAN_DELAY = 1;
const END = 100;

const random = pythonRandom(1);
const scheduler = new Scheduler();
const receivedAt = new Uint32Array(SITES);

function send(message) {
  const delay = LOOKAHEAD + random.expovariate(1 / (MEAN_DELAY - LOOKAHEAD));
  if (random.random() < REMOTE_CHANCE) message.site = random.randint(0, SITES - 1);
  message.due = scheduler.now + delay;
  scheduler.after(delay, receive, message);
}

function receive(message) {
  assert.ok(Math.abs(scheduler.now - message.due) < 1e-9, 'a message comes when it is due');
  receivedAt[message.site]++;
  send(message);
}

const messages = Array.from({ length: MESSAGES }, (_, index) => ({ site: index % SITES, due: 0 }));
messages.forEach(send);
scheduler.run(END);

const received = receivedAt.reduce((sum, count) => sum + count);
const expected = (MESSAGES * END) / MEAN_DELAY;
const lost = messages.filter((message) => message.due <= END).length;

console.log(`${received} received, about ${expected} expected`);
console.log(`${scheduler.size} of ${MESSAGES} in flight, ${lost} lost`);
assert.equal(lost, 0);
assert.equal(scheduler.size, MESSAGES);
assert.ok(Math.abs(received / expected - 1) < 0.005);
