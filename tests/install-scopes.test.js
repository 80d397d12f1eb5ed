import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { install } from '../src/cocos/index.ts';
import { load, save } from '../src/save/index.ts';
import { cases, createStage, readRecipes, recipeCases } from './support/creator-scope-cases.js';
import { isCollected } from './support/helpers.js';
import { creatorWithScenes } from './support/stand-in-scenes.js';

function newStage() {
  const cc = creatorWithScenes();
  return createStage(cc, install(cc), (actual, expected) => expect(actual).toEqual(expected));
}

test.each(Object.entries(cases))('%s', (_, play) => play(newStage()));

const recipes = readRecipes(readFileSync('docs/cocos.md', 'utf8'));

test('every recipe in the guide has a case', () => {
  expect(Object.keys(recipes)).toEqual(Object.keys(recipeCases));
});

test.each(Object.entries(recipeCases))('the recipe "%s" works', (title, play) => {
  const stage = newStage();
  return play(stage, recipes[title](stage.cc, stage.time));
});

test('after any moves, each node runs at the product of the scales above it', async () => {
  const step = fc.tuple(fc.nat(5), fc.nat(6), fc.constantFrom('move', 'move', 0, 0.5, 1, 2));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), async (steps) => {
      const { time, scene, meter, expectRates } = newStage();
      const meters = Array.from({ length: 6 }, () => meter());
      const nodes = [...meters.map(({ node }) => node), scene];
      const scales = new Map();
      const pathOf = (node) => (node ? [node, ...pathOf(node.parent)] : []);
      for (const [one, other, action] of steps) {
        if (action !== 'move') {
          time.scope(nodes[other]).setTimeScale(action);
          scales.set(nodes[other], action);
        } else if (!pathOf(nodes[other]).includes(nodes[one])) nodes[one].parent = nodes[other];
      }
      const rateOf = (node) =>
        pathOf(node).reduce((rate, each) => rate * (scales.get(each) ?? 1), 1);
      await expectRates(...meters.map((each) => [each, +rateOf(each.node).toFixed(4)]));
    }),
  );
});

test('after snapshots and restores in any order, each node runs at the scales of that time', async () => {
  const step = fc.tuple(fc.nat(3), fc.constantFrom('snapshot', 'restore', 'restore', 0, 0.5, 2));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 20, size: 'max' }), async (steps) => {
      const { time, meter, expectRates } = newStage();
      const meters = [meter()];
      while (meters.length < 4) meters.push(meter(meters.at(-1).node));
      let scales = [1, 1, 1, 1];
      await expectRates([meters[0], 1]);
      const snapshots = [[time.snapshot(), [...scales]]];
      for (const [index, action] of steps) {
        if (action === 'snapshot') {
          snapshots.push([time.snapshot(), [...scales]]);
        } else if (action === 'restore') {
          const [snapshot, then] = snapshots[index % snapshots.length];
          time.restore(snapshot);
          scales = [...then];
        } else {
          time.scope(meters[index].node).setTimeScale(action);
          scales[index] = action;
        }
      }
      const rateAt = (depth) => scales.slice(0, depth + 1).reduce((rate, scale) => rate * scale);
      await expectRates(...meters.map((each, depth) => [each, rateAt(depth)]));
    }),
  );
});

test('a save names only what the game made, and the tree governs what is loaded', () => {
  const { cc, time, scene, node } = newStage();
  const world = node();
  const component = node(world).addComponent(cc.Component);
  let calls = 0;
  const values = [world, component, () => calls++];
  const nameOf = (value) => {
    if (!values.includes(value)) calls = NaN;
    return values.indexOf(value);
  };
  const callsInAFrame = () => {
    cc.director.tick(1);
    const before = calls;
    cc.director.tick(1);
    return calls - before;
  };
  component.schedule(values[2]);
  const saves = [save(time, nameOf)];
  time.scope(world);
  saves.push(save(time, nameOf));
  for (const bytes of saves) {
    time.scope(scene).pause();
    time.unscheduleAll();
    load(time, bytes, (name) => values[name]);
    expect(callsInAFrame()).toBe(1);
    time.scope(scene).pause();
    expect(callsInAFrame()).toBe(0);
  }
});

test('nodes that are destroyed, or dropped with no timers, are collected', async () => {
  const { cc, time, node, meter } = newStage();
  const world = node();
  time.scope(world).setTimeScale(0.5);
  const areCollected = await isCollected(() => {
    const [destroyed, dropped] = [meter(world), node(world).addComponent(cc.Component)];
    const members = [destroyed, destroyed.node, dropped, dropped.node];
    const scopes = members.map((member) => time.scope(member));
    for (const scope of scopes.slice(0, 2)) scope.every(1, () => members);
    destroyed.node.destroy();
    dropped.node.parent = null;
    cc.director.tick(1);
    cc.director.tick(1);
    return [...members, ...scopes];
  });
  expect([areCollected, time.size, time.scope(world).effectiveScale]).toEqual([true, 0, 0.5]);
});
