import { getEventListeners } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { Director, SceneNode, Scheduler } from '../src/index.ts';
import { FOREVER, isCollected } from './support/helpers.js';

function onStage() {
  const errors = [];
  const director = new Director({ onError: (error) => errors.push(error) });
  const scene = new SceneNode();
  director.runScene(scene);
  director.tick(0);
  const ticks = (count, dt = 1) => {
    for (let frame = 0; frame < count; frame++) director.tick(dt);
  };
  return { director, scheduler: director.getScheduler(), scene, ticks, errors };
}

function ticking(node = new SceneNode()) {
  node.calls = 0;
  node.schedule(function () {
    this.calls++;
  });
  return node;
}

class Logged extends SceneNode {
  constructor(name, log) {
    super();
    Object.assign(this, { name, log });
  }
  onEnter() {
    this.log.push(`enter ${this.name}`);
  }
  onExit() {
    this.log.push(`exit ${this.name}`);
  }
  cleanup() {
    this.log.push(`cleanup ${this.name}`);
    super.cleanup();
  }
}

test('four timers, the last of which makes the node inactive, call 1 2 1 2 3 1 1 1 4', () => {
  const { scene, ticks } = onStage();
  const node = scene.addChild(new SceneNode());
  const calls = [];
  node.schedule(() => calls.push(1), 0.1);
  node.schedule(() => calls.push(2), 0.1, 1);
  node.schedule(() => calls.push(3), 0, 0, 0.2);
  node.schedule(function () {
    calls.push(4);
    this.active = false;
  }, 0.5);
  ticks(200, 0.01667);
  // Timer 1's fifth call and timer 4 are both due on frame 31, as in the first conformance case.
  expect(calls).toEqual([1, 2, 1, 2, 3, 1, 1, 1, 4]);
});

test('what is scheduled off stage waits, in order, and can be changed or refused', () => {
  const { scene, ticks } = onStage();
  const calls = [];
  const [a, b, c] = ['a', 'b', 'c'].map((name) => () => calls.push(name));
  const node = Object.assign(new SceneNode(), { update: () => calls.push('update') });
  node.schedule(c, 9, 0);
  node.scheduleOnce(b);
  node.scheduleOnce(a);
  node.schedule(c, 1, FOREVER);
  node.unschedule(b);
  node.scheduleUpdate();
  expect(() => node.schedule(b, 'soon')).toThrow(/interval/);
  ticks(3);
  expect([node.isScheduled(a), node.isScheduled(b), calls]).toEqual([true, false, []]);
  scene.addChild(node);
  ticks(3);
  expect(calls).toEqual(['update', 'update', 'c', 'a', 'update']);
});

test('inactive covers a subtree, and a pause one node', () => {
  const { scene, ticks } = onStage();
  const parent = scene.addChild(ticking());
  const child = parent.addChild(ticking());
  ticks(2);
  parent.active = false;
  const late = child.addChild(ticking());
  child.resume();
  ticks(5);
  expect([parent.calls, child.calls, late.calls]).toEqual([1, 1, 0]);
  parent.pause();
  parent.active = true;
  ticks(2);
  expect([parent.calls, child.calls, late.calls]).toEqual([1, 3, 1]);
});

test('a node that its own timer pauses finishes that turn', () => {
  const { scene, ticks } = onStage();
  const node = scene.addChild(new SceneNode());
  node.schedule(() => node.pause());
  ticking(node);
  ticks(5);
  expect(node.calls).toBe(1);
});

test("cleanup removes that subtree's timers and no others, and nothing fires there after", () => {
  const { scene, scheduler, ticks } = onStage();
  const [doomed, kept] = [scene.addChild(ticking()), scene.addChild(ticking())];
  const below = doomed.addChild(ticking());
  doomed.cleanup();
  ticking(below);
  doomed.active = false;
  doomed.active = true;
  ticks(3);
  expect([doomed.calls, below.calls, kept.calls, scheduler.size]).toEqual([0, 0, 2, 1]);
});

test('hooks run parents first on the way in, and children first on the way out', () => {
  const { scene } = onStage();
  const log = [];
  const parent = new Logged('parent', log);
  parent.addChild(new Logged('child', log));
  scene.removeChild(scene.addChild(parent));
  expect(log).toEqual([
    'enter parent',
    'enter child',
    'exit child',
    'exit parent',
    'cleanup parent',
    'cleanup child',
  ]);
  expect([parent.parent, parent.isOnStage, scene.children]).toEqual([undefined, false, []]);
});

test('hooks may change the tree or throw, and the rest still enter once', () => {
  const { scene } = onStage();
  const log = [];
  const parent = new SceneNode();
  const [first, dropped] = ['first', 'dropped', 'last'].map((name) =>
    parent.addChild(new Logged(name, log)),
  );
  first.onEnter = () => {
    parent.removeChild(dropped);
    parent.addChild(new Logged('added', log));
    throw new Error('from a hook');
  };
  expect(() => scene.addChild(parent)).toThrow('from a hook');
  expect(log).toEqual(['cleanup dropped', 'enter added', 'enter last']);
});

test('each node exits and is cleaned up once, even if hooks remove or rescue it', () => {
  const { scene, ticks } = onStage();
  const log = [];
  const ship = scene.addChild(new Logged('ship', log));
  const pilot = ship.addChild(ticking(new Logged('pilot', log)));
  const seat = ship.addChild(new Logged('seat', log));
  seat.addChild(new Logged('belt', log));
  seat.onExit = () => {
    ship.removeChild(pilot, false);
    scene.addChild(pilot);
  };
  seat.cleanup = () => seat.removeChild(seat.children[0]);
  log.length = 0;
  scene.removeChild(ship);
  ticks(2);
  expect(log).toEqual([
    'exit belt',
    'exit pilot',
    'enter pilot',
    'exit ship',
    'cleanup ship',
    'cleanup belt',
  ]);
  expect(pilot.calls).toBe(1);
});

test("a subclass's ids and `active` field do not confuse it", () => {
  class Enemy extends SceneNode {
    _id = 7;
    active = true;
  }
  const { scene, ticks } = onStage();
  const [renamed, asleep, awake] = [0, 1, 2].map(() => scene.addChild(ticking(new Enemy())));
  renamed._id = 8;
  scene.removeChild(renamed);
  asleep.active = false;
  ticks(3);
  expect([renamed.calls, asleep.calls, awake.calls]).toEqual([0, 0, 2]);
});

test('undoing pauseAllTargets wakes nothing that is inactive or off stage', () => {
  const { director, scheduler, scene, ticks } = onStage();
  const top = ticking();
  const world = top.addChild(ticking());
  world.createScheduler().scheduleUpdate({ update: () => world.calls++ });
  world.active = false;
  ticking(scene);
  director.pushScene(top);
  ticks(1);
  scheduler.resumeTargets(scheduler.pauseAllTargets());
  ticks(3);
  expect([scene.calls, world.calls, top.calls]).toEqual([0, 0, 2]);
});

test('a node cannot have two parents, or be its own ancestor', () => {
  const root = new SceneNode();
  const leaf = root.addChild(new SceneNode()).addChild(new SceneNode());
  expect(() => root.addChild(leaf)).toThrow(/already has a parent/);
  expect(() => leaf.addChild(root)).toThrow(/below itself/);
  expect(() => root.addChild(root)).toThrow(/below itself/);
  expect(() => root.addChild({})).toThrow(/child must be a SceneNode/);
});

test.each(['wide', 'deep'])('a tree 100,000 nodes %s works', (shape) => {
  const { scene, scheduler, ticks } = onStage();
  const root = new SceneNode();
  let last = root;
  for (let count = 0; count < 100_000; count++)
    last = (shape === 'deep' ? last : root).addChild(ticking());
  scene.addChild(root);
  ticks(2);
  root.active = false;
  ticks(2);
  scene.removeChild(root);
  expect([last.calls, scheduler.size]).toEqual([1, 0]);
});

describe('a subtree with its own scheduler', () => {
  test('slows and pauses apart from the rest', () => {
    const { scene, scheduler, ticks } = onStage();
    const [world, ui] = [scene.addChild(new SceneNode()), scene.addChild(new SceneNode())];
    const [slow, normal] = [vi.fn(), vi.fn()];
    world.addChild(new SceneNode()).schedule(slow, 1);
    ui.schedule(normal, 1);
    world.createScheduler().setTimeScale(0.5);
    ticks(9);
    world.active = false;
    ticks(4);
    expect([slow.mock.calls.length, normal.mock.calls.length]).toEqual([4, 12]);
    scene.removeChild(world);
    expect(scheduler.size).toBe(1);
  });

  test('is emptied by cleanup', () => {
    const world = onStage().scene.addChild(new SceneNode());
    world.createScheduler().schedule(() => {}, {});
    world.cleanup();
    expect(world.getScheduler().size).toBe(0);
  });

  test('has the timing of the one above it, or says that it has not', () => {
    const scene = onStage().scene;
    scene.createScheduler({ timing: 'exact' });
    expect(scene.addChild(new SceneNode()).createScheduler().timing).toBe('exact');
    const early = new SceneNode();
    early.createScheduler();
    expect(() => scene.addChild(early)).toThrow(/timing: 'exact'/);
  });

  test("takes over a moved node's timers with their progress", () => {
    const { scene, scheduler, ticks } = onStage();
    const world = scene.addChild(new SceneNode());
    const own = world.createScheduler();
    const node = scene.addChild(new SceneNode());
    const callback = vi.fn();
    node.schedule(callback, 3, 1);
    ticks(6);
    scene.removeChild(node, false);
    ticks(5);
    world.addChild(node);
    expect([own.getRemaining(callback, node), scheduler.isScheduled(callback, node)]).toEqual([
      1,
      false,
    ]);
    ticks(9);
    expect(callback).toHaveBeenCalledTimes(2);
  });
});

describe('scenes', () => {
  test('switch at the end of the next frame; push only pauses, and pop cleans up', () => {
    const { director, scheduler, scene, ticks } = onStage();
    const menu = ticking();
    ticking(scene);
    ticks(1);
    director.pushScene(menu);
    expect(director.runningScene).toBe(scene);
    ticks(4);
    director.popScene();
    ticks(3);
    expect([scene.calls, menu.calls, scheduler.size, director.runningScene]).toEqual([
      3,
      3,
      1,
      scene,
    ]);
  });

  test('leak nothing when several are asked for in one frame', () => {
    const { director, scheduler, scene, ticks } = onStage();
    const log = [];
    const [a, b, c] = ['a', 'b', 'c'].map((name) => ticking(new Logged(name, log)));
    ticking(scene);
    director.replaceScene(a);
    director.pushScene(b);
    director.popScene();
    director.runScene(c);
    ticks(1);
    expect([log, scheduler.size]).toEqual([['cleanup b', 'cleanup a', 'enter c'], 1]);
    director.popScene();
    ticks(1);
    expect([director.runningScene, scheduler.size]).toEqual([undefined, 0]);
    expect(() => director.popScene()).toThrow(/no scene/);
  });

  test('restart, once, when the running one is run again', () => {
    const { director, scheduler, ticks } = onStage();
    const log = [];
    const level = new Logged('level', log);
    director.runScene(level);
    director.runScene(level);
    ticks(1);
    ticking(level).scheduleOnce(() => director.runScene(level));
    ticks(4);
    expect(log).toEqual(['enter level', 'exit level', 'cleanup level', 'enter level']);
    expect(scheduler.size).toBe(0);
  });

  test('report a hook that throws, and still switch', () => {
    const { director, scene, ticks, errors } = onStage();
    const next = new SceneNode();
    scene.onExit = () => {
      throw new Error('from onExit');
    };
    director.replaceScene(next);
    ticks(1);
    expect([errors.map(String), next.isOnStage]).toEqual([['Error: from onExit'], true]);
  });

  test('end a timer that was set on them, but not one on a scheduler of its own', () => {
    const { director, scheduler, scene, ticks } = onStage();
    const network = new Scheduler();
    const [inbox, handled] = [[], []];
    network.schedule(() => handled.push(...inbox.splice(0)), inbox);
    scheduler.scheduleUpdate(network);
    ticking(scene);
    for (let message = 0; message < 6; message++) {
      inbox.push(message);
      director.replaceScene(new SceneNode());
      ticks(1);
    }
    expect([scene.calls, handled]).toEqual([0, [0, 1, 2, 3, 4, 5]]);
  });
});

describe("a node's wait", () => {
  test('follows its time', async () => {
    const { scene, ticks } = onStage();
    const done = vi.fn();
    scene.wait(2).then(done);
    scene.pause();
    ticks(5);
    scene.resume();
    ticks(1);
    await new Promise(setImmediate);
    expect(done).not.toHaveBeenCalled();
    ticks(1);
    await new Promise(setImmediate);
    expect(done).toHaveBeenCalledOnce();
  });

  test('does not go on if the node is cleaned up in the frame that ends it', async () => {
    const { director, scene, ticks } = onStage();
    const done = vi.fn();
    scene.wait(1).then(done);
    ticks(1);
    director.replaceScene(new SceneNode());
    ticks(1);
    await new Promise(setImmediate);
    expect(done).not.toHaveBeenCalled();
  });

  test('once the node is cleaned up, settles only if it has a signal, and holds on to nothing', async () => {
    const { scene, scheduler, ticks } = onStage();
    const { signal } = new AbortController();
    const settled = vi.fn();
    const collected = await isCollected(() => {
      const node = scene.addChild(new SceneNode());
      const waits = [node.wait(1), node.wait(1, { signal })];
      for (const wait of waits) wait.then(settled, ({ name }) => settled(name));
      scene.removeChild(node);
      ticks(3);
      return [node, ...waits];
    });
    expect([
      collected,
      settled.mock.calls,
      scheduler.size,
      getEventListeners(signal, 'abort'),
    ]).toEqual([true, [['AbortError']], 0, []]);
  });
});
