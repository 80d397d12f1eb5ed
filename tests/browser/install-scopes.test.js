import { expect, test } from 'vitest';
import { bootEngine } from '../../scripts/chromium.ts';
import { SCRIPT, useChromium } from './browser.js';

const openPage = useChromium();

/** Runs in the page. */
function createStage() {
  const { cc, tickwork } = globalThis;
  const { director } = cc;
  const time = tickwork.install(cc);
  cc.game.pause();
  director.calculateDeltaTime = () => {
    director._deltaTime = 1 / 8;
  };
  const run = (seconds) => {
    for (let frame = 0; frame < seconds * 8; frame++) {
      director.invalid = false;
      director.mainLoop();
    }
  };
  const scene = new cc.Scene();
  director.runScene(scene);
  run(1);
  const node = (parent = scene) => {
    const made = new cc.Node();
    parent?.addChild(made);
    return made;
  };
  /** Adds up the time that reaches it by its update, a timer and an action. */
  const meter = (parent) => {
    const made = Object.assign(node(parent), { updated: 0, timed: 0 });
    made.update = (dt) => {
      made.updated += dt;
    };
    made.scheduleUpdate();
    made.schedule((dt) => {
      made.timed += dt;
    });
    made.runAction(cc.moveBy(64, 64, 0));
    return made;
  };
  /** For each, how much of a second it gets: one number, if all three ways agree. */
  const rates = (...meters) => {
    const read = (each) => [each.updated, each.timed, each.x];
    run(0.25);
    const before = meters.map(read);
    run(1);
    return meters
      .map((each, at) => read(each).map((sum, way) => +(sum - before[at][way]).toFixed(4)))
      .map((gains) => [...new Set(gains)].join('/'))
      .join(' ');
  };
  const move = (child, parent) => {
    child.removeFromParent(false);
    parent.addChild(child);
  };
  return { cc, time, scene, run, node, meter, rates, move };
}

async function play(game) {
  const page = await openPage();
  await page.addScriptTag({ path: SCRIPT });
  await bootEngine(page);
  return page.evaluate(`(${game})((${createStage})())`);
}

test('a scope reaches the timers, updates and actions below it, as nodes come and go', async () => {
  const log = await play(({ time, scene, node, meter, rates, move }) => {
    const world = node();
    const [early, hud] = [meter(node(world)), meter()];
    const log = [rates(early, hud)];
    time.scope(world).setTimeScale(0.25);
    const [late, built] = [meter(world), meter(null)];
    world.addChild(built);
    log.push(rates(early, hud, late, built));
    time.scope(world).pause();
    move(early, scene);
    log.push(rates(early, hud, late));
    time.scope(world).resume();
    move(hud, late);
    time.scope(late).setTimeScale(2);
    log.push(rates(early, hud, late));
    late.pause();
    log.push(rates(hud, late));
    return log;
  });
  expect(log).toEqual(['1 1', '0.25 1 0.25 0.25', '1 1 0', '1 0.5 0.5', '0.5 0']);
});

test('an update alone is found, and two scopes can change places off stage', async () => {
  const log = await play(({ time, scene, node, meter, rates, run }) => {
    const outer = meter();
    const [inner, bare, log] = [meter(outer), node(outer), []];
    bare.update = (dt) => log.push(dt);
    bare.scheduleUpdate();
    time.scope(outer).setTimeScale(0.5);
    time.scope(inner).setTimeScale(0.25);
    run(1 / 8);
    bare.removeFromParent();
    outer.removeFromParent(false);
    inner.removeFromParent(false);
    inner.addChild(outer);
    scene.addChild(inner);
    return [...log, rates(inner, outer)];
  });
  expect(log).toEqual([1 / 16, '0.25 0.125']);
});

test('an instant action waits out a pause, and a reused action is scaled once', async () => {
  const log = await play(({ cc, time, node, run }) => {
    const [world, log] = [node(), []];
    time.scope(world).pause();
    world.runAction(cc.callFunc(() => log.push('called')));
    run(1);
    log.push('resumed');
    time.scope(world).resume();
    time.scope(world).setTimeScale(0.5);
    const walk = world.runAction(cc.moveBy(1, 8, 0));
    run(3);
    world.runAction(cc.speed(walk, 1));
    run(1 + 1 / 8);
    return [...log, world.x];
  });
  expect(log).toEqual(['resumed', 'called', 12]);
});

test("a node's handles run only on stage, and its waits end with it or its scene", async () => {
  const log = await play(async ({ cc, time, scene, node, run }) => {
    const [pooled, removed, log] = [node(null), node(), []];
    const timer = time.scope(pooled).after(10, () => log.push('called'));
    for (const each of [pooled, removed])
      time
        .scope(each)
        .wait(5)
        .then(() => log.push('resumed'));
    for (const step of [
      () => removed.removeFromParent(),
      () => scene.addChild(pooled),
      () => pooled.removeFromParent(false),
      () => scene.addChild(pooled),
      () => cc.director.runScene(new cc.Scene()),
    ]) {
      step();
      run(1);
      log.push(timer.remaining);
    }
    run(10);
    await null;
    return [...log, time.getTimers().length];
  });
  expect(log).toEqual([10, 9, 9, 8, 0, 0]);
});

test('a node that is removed leaves the scope above it, and may become its ancestor', async () => {
  const log = await play(({ time, scene, node, meter, rates }) => {
    const top = meter();
    const middle = node(top);
    const bottom = node(middle);
    const handles = [top, middle, bottom].map((each) => time.scope(each).after(99, () => {}));
    time.scope(middle).setTimeScale(0.5);
    middle.removeFromParent(false);
    time.scope(top).clear();
    top.removeFromParent(false);
    bottom.addChild(top);
    top.schedule(() => {}, 1);
    scene.addChild(middle);
    return [...handles.map((handle) => handle.isActive), rates(top)];
  });
  expect(log).toEqual([false, true, true, '0.5']);
});
