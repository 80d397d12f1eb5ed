// Two peers play one game. Each guesses that the other does nothing, and when an input arrives late,
// goes back to that frame and plays on from there.

import assert from 'node:assert/strict';
import { Scheduler } from 'tickwork';

const FRAMES = 600;

class Peer {
  scheduler = new Scheduler();
  game = { health: [1000, 1000], poison: [] };
  inputs = Array.from({ length: FRAMES }, () => []);
  history = [];
  rollbacks = 0;

  hurt = (player) => {
    this.game.health[player] -= 1 + (Math.floor(this.scheduler.now * 10) % 3);
  };

  act(player, action) {
    const { scheduler, game } = this;
    const other = 1 - player;
    if (action === 'shoot') scheduler.after(0.25, this.hurt, other);
    if (action === 'poison') game.poison[other] ??= scheduler.every(0.1, this.hurt, other);
    if (action !== 'cure') return;
    game.poison[player]?.cancel();
    game.poison[player] = undefined;
  }

  playFrame() {
    const { health, poison } = this.game;
    const inputs = this.inputs[this.history.length];
    // The handles in the game's own copy are good again once the snapshot is restored.
    this.history.push([this.scheduler.snapshot(), { health: [...health], poison: [...poison] }]);
    for (const player of [0, 1]) this.act(player, inputs[player]);
    this.scheduler.update(1 / 60);
  }

  receive({ frame, player, action }) {
    this.inputs[frame][player] = action;
    const present = this.history.length;
    if (frame >= present) return;
    const [[snapshot, game]] = this.history.splice(frame);
    this.scheduler.restore(snapshot);
    this.game = game;
    this.rollbacks++;
    while (this.history.length < present) this.playFrame();
  }
}

const inputs = Array.from({ length: 80 }, (_, index) => ({
  frame: 7 * index,
  player: index % 2,
  action: ['shoot', 'poison', 'shoot', 'cure', 'poison'][index % 5],
  lag: 3 + ((index * 5) % 17),
}));

const [referee, ...peers] = [new Peer(), new Peer(), new Peer()];
for (const input of inputs) referee.receive(input);
for (let frame = 0; frame < FRAMES; frame++) {
  for (const [player, peer] of peers.entries()) {
    const arrival = (input) => input.frame + (input.player === player ? 0 : input.lag);
    for (const input of inputs) if (arrival(input) === frame) peer.receive(input);
  }
  for (const each of [referee, ...peers]) each.playFrame();
}

for (const { game, rollbacks } of peers) {
  console.log(`Health ${game.health.join(' and ')}, after ${rollbacks} rollbacks`);
  assert.deepEqual(game.health, referee.game.health);
}
