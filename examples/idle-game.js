// An idle game saves to a string, comes back an hour later, and catches up.

import assert from 'node:assert/strict';
import { Scheduler } from 'tickwork';
import { load, save } from 'tickwork/save';

class Game {
  scheduler = new Scheduler();
  gold = 0;
  actions = {
    earn: (amount) => {
      this.gold += amount;
    },
    endBoost: (mine) => mine.setTimeScale(1),
  };

  start() {
    const { earn, endBoost } = this.actions;
    const mine = this.scheduler.scope();
    mine.every(0.7, earn, 1);
    mine.setTimeScale(2);
    this.scheduler.after(600, endBoost, mine);
    this.timers = { mine, ship: this.scheduler.every(1500, earn, 1000) };
    return this;
  }

  toText() {
    const nameOf = (value) =>
      Object.keys(this.actions).find((name) => this.actions[name] === value);
    const bytes = save(this.scheduler, nameOf, this.timers);
    return JSON.stringify({ gold: this.gold, timers: Buffer.from(bytes).toString('base64') });
  }

  static fromText(text) {
    const { gold, timers } = JSON.parse(text);
    const game = Object.assign(new Game(), { gold });
    game.timers = load(game.scheduler, Buffer.from(timers, 'base64'), (name) => game.actions[name]);
    return game;
  }
}

const neverClosed = new Game().start();
for (let frame = 0; frame < 5000; frame++) neverClosed.scheduler.update(1 / 60);
const text = neverClosed.toText();

const reopened = Game.fromText(text);
reopened.scheduler.update(3600);
for (let frame = 0; frame < 60 * 3600; frame++) neverClosed.scheduler.update(1 / 60);

const { gold, timers } = reopened;
console.log(`${gold} gold from a save of ${text.length} characters`);
console.log(`The next ship is in ${timers.ship.remaining.toFixed(0)} s`);
assert.equal(gold, neverClosed.gold);
