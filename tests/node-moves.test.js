// A node keeps its timers, their progress and its scope, wherever and whenever it moves.

import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Director, SceneNode } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { isCollected } from './support/helpers.js';

const settle = () => new Promise(setImmediate);

function move(node, parent) {
  node.parent?.removeChild(node, false);
  parent.addChild(node);
}

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  function onStage() {
    const onError = (error) => expect.unreachable(error);
    const errors = [];
    const director = new Director({ timing, onError: (error) => errors.push(error) });
    const scene = new SceneNode();
    director.runScene(scene);
    director.tick(0);
    const ticks = (count, dt = 1) => {
      for (let frame = 0; frame < count; frame++) withInvariants(() => director.tick(dt));
      errors.forEach(onError);
    };
    const add = (parent = scene) => parent.addChild(new SceneNode());
    return { director, scheduler: director.getScheduler(), scene, ticks, add };
  }

  test('any moves, in or between frames, leave every count as if the node had stayed', () => {
    const step = fc.tuple(
      fc.nat(7),
      fc.nat(4),
      fc.constantFrom('between', 'handle', 'timer', 'update'),
    );
    const play = (steps) => {
      const { scene, ticks, add } = onStage();
      const homes = [scene, add(), add()];
      homes.push(add(homes[1]), add(homes[2]));
      for (const index of [1, 3]) homes[index].createScheduler();
      const counts = { timer: 0, handle: 0, nested: 0, time: 0 };
      const node = add(add());
      node.schedule(() => counts.timer++, 3);
      node.scope.every(0.75, () => counts.handle++);
      node.scope.scope().every(2.5, () => counts.nested++);
      node.update = (dt) => (counts.time += dt);
      node.scheduleUpdate();
      ticks(1);
      for (const [choice, place, when] of steps) {
        const mover = homes[choice % homes.length];
        const act = () => {
          if (choice === 7 && homes[2].getScheduler() === scene.getScheduler())
            homes[2].createScheduler();
          else move(node, homes[place]);
        };
        mover.update = () => mover.unscheduleUpdate(act());
        if (when === 'between') act();
        else if (when === 'handle') mover.scope.after(0.625, act);
        else if (when === 'timer') mover.scheduleOnce(act, 0.375);
        else mover.scheduleUpdate(choice - 3);
        ticks(1);
      }
      ticks(30 - steps.length);
      return counts;
    };
    const expected = play([]);
    expect(expected).toMatchObject({ handle: 41, nested: 12, time: 31 });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
        expect(play(steps)).toEqual(expected);
      }),
    );
  });

  test('a node that was removed without cleanup holds its own timers, and is freed with them', async () => {
    const { scene, scheduler, add } = onStage();
    const collected = await isCollected(() => {
      const [node, child] = [add(), new SceneNode()];
      node.addChild(child).schedule(() => child, 1);
      node.scheduleUpdate();
      node.wait(1).then(() => node);
      child.scope.every(1, () => child);
      scene.removeChild(node, false);
      expect(scheduler.size).toBe(0);
      return [node, child];
    });
    expect(collected).toBe(true);
  });

  test('a child that is rescued outlives the scheduler that it left, even within one frame', () => {
    const { scene, ticks, add } = onStage();
    const world = add();
    world.createScheduler();
    const player = add(world);
    const callback = vi.fn();
    const timer = player.scope.after(5, callback);
    player.scheduleOnce(callback, 4);
    scene.scheduleOnce(() => {
      move(player, scene);
      scene.removeChild(world);
    }, 1);
    ticks(3);
    expect([timer.remaining, player.isScheduled(callback)]).toEqual([2, true]);
    ticks(2);
    expect(callback).toHaveBeenCalledTimes(2);
  });

  test("a node's scope slows and holds the nodes below it, as they come and go", () => {
    const { scene, ticks, add } = onStage();
    const [world, menu] = [add(), add()];
    const timed = (node) => {
      Object.assign(node, { time: 0, update: (dt) => (node.time += dt) }).scheduleUpdate();
      return node;
    };
    const [early, outside, nested] = [timed(add(add(world))), timed(add(menu)), add(world)];
    nested.createScheduler();
    const inNested = timed(add(nested));
    world.scope.setTimeScale(0.25);
    const late = timed(add(early));
    ticks(4);
    move(early, scene);
    move(outside, world);
    ticks(4);
    world.scope.pause();
    ticks(4);
    expect([early, late, outside, inNested].map(({ time }) => time)).toEqual([9, 9, 5, 2]);
  });

  test('a scope works off stage, keeps its scale through a cleanup, and is what scope(node) gives', () => {
    const { scene, scheduler, ticks } = onStage();
    const node = new SceneNode();
    const callback = vi.fn();
    node.scope.setTimeScale(2);
    const timer = node.scope.after(4, callback);
    ticks(3);
    scene.addChild(node);
    ticks(1);
    expect([timer.remaining, scheduler.scope(node) === node.scope]).toEqual([2, true]);
    scene.removeChild(node);
    node.scope.after(2, callback, 'later');
    expect([timer.isActive, scheduler.size]).toEqual([false, 0]);
    scene.addChild(node);
    ticks(1);
    expect(callback.mock.calls).toEqual([['later']]);
  });

  test("unscheduleAll leaves a subtree's scheduler running, and rejects a wait's signal", async () => {
    const { scheduler, scene, ticks, add } = onStage();
    const world = add();
    world.createScheduler();
    const waiting = scene.wait(1, new AbortController());
    const moved = Object.assign(add(), { update: vi.fn() });
    moved.scheduleUpdate();
    scheduler.unscheduleAll();
    move(moved, world);
    const callback = vi.fn();
    world.scheduleOnce(callback, 1);
    ticks(3);
    expect([callback.mock.calls.length, moved.update.mock.calls]).toEqual([1, []]);
    await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('the code after a wait does not run once an earlier wait has cleaned its node up', async () => {
    const { scene, ticks, add } = onStage();
    const nodes = [add(), add(), add()];
    const ran = [];
    for (const [index, node] of nodes.entries()) {
      node.wait(1).then(() => [ran.push(index), scene.removeChild(nodes[1])]);
    }
    ticks(1);
    await settle();
    expect(ran).toEqual([0, 2]);
  });

  test('5,000 nested schedulers each get every frame', () => {
    const { scene, ticks, add } = onStage();
    let node = scene;
    for (let depth = 0; depth < 5000; depth++) {
      node = add(node);
      node.createScheduler();
    }
    const callback = vi.fn();
    node.scope.every(1, callback);
    for (let frame = 0; frame < 3; frame++) scene.getScheduler().update(1);
    ticks(0);
    expect(callback).toHaveBeenCalledTimes(3);
  });
});
