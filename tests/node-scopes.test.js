// A node's scope governs its subtree, through pooling, nested schedulers, pauses and restores.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Director, SceneNode } from '../src/index.ts';
import { load, save } from '../src/save/index.ts';
import { withInvariants } from './support/debug-core.js';
import { isCollected } from './support/helpers.js';

const DT = 1 / 8;

describe.each(['cocos', 'exact'])('with %s timing', (timing) => {
  function onStage() {
    const errors = [];
    const director = new Director({ timing, onError: (error) => errors.push(error) });
    const scene = new SceneNode();
    director.runScene(scene);
    const tick = () => {
      withInvariants(() => director.tick(DT));
      expect(errors).toEqual([]);
    };
    tick();
    /** A node that adds up the time that its update is given. */
    const meter = (parent = scene) => {
      const node = Object.assign(parent.addChild(new SceneNode()), { time: 0 });
      node.update = (dt) => (node.time += dt);
      node.scheduleUpdate();
      return node;
    };
    /** How much of a frame's time each gets, once changes have settled. */
    const rates = (...meters) => {
      tick();
      for (const each of meters) each.time = 0;
      tick();
      return meters.map(({ time }) => time / DT);
    };
    const pool = (node, parent = node.parent) => {
      node.parent.removeChild(node, false);
      parent.addChild(node);
    };
    return { scheduler: director.getScheduler(), scene, tick, meter, rates, pool };
  }

  const SCALES = [0, 0.5, 1, 2];
  const step = (...more) =>
    fc.tuple(fc.nat(4), fc.nat(5), fc.constantFrom(...SCALES, ...more), fc.boolean());
  const pathOf = (node) => (node ? [node, ...pathOf(node.parent)] : []);
  const rateOf = (scales) => (node) =>
    pathOf(node).reduce((rate, each) => rate * (scales.get(each) ?? 1), 1);

  test('after any moves and nesting, in or between frames, rates are products down the tree', () => {
    const steps = fc.array(step('move', 'move', 'move', 'nest'), { maxLength: 30, size: 'max' });
    const property = fc.property(steps, (changes) => {
      const { scheduler, scene, tick, meter, rates, pool } = onStage();
      const meters = Array.from({ length: 5 }, () => meter());
      const [scales, nested] = [new Map(), new Set()];
      for (const [one, other, action, isInFrame] of changes) {
        const [node, parent] = [meters[one], meters[other] ?? scene];
        const change = () => {
          if (action === 'move') {
            if (!pathOf(parent).includes(node)) pool(node, parent);
          } else if (action === 'nest') {
            if (nested.size < nested.add(node).size) node.createScheduler();
          } else {
            parent.scope.setTimeScale(action);
            scales.set(parent, action);
          }
        };
        if (isInFrame) {
          scheduler.after(0, change);
        } else {
          tick();
          change();
        }
      }
      tick();
      expect(rates(...meters)).toEqual(meters.map(rateOf(scales)));
    });
    fc.assert(property);
  });

  const REWINDS = {
    restores: (scheduler) => {
      const snapshot = scheduler.snapshot();
      return () => scheduler.restore(snapshot);
    },
    loads: (scheduler, nodes) => {
      const bytes = save(scheduler, (node) => nodes.indexOf(node));
      return () => {
        scheduler.unscheduleAll();
        load(scheduler, bytes, (name) => nodes[name]);
      };
    },
  };

  test.each(Object.keys(REWINDS))('after %s in any order, rates are those of that time', (way) => {
    const steps = fc.array(step('snapshot', 'restore', 'restore'), { maxLength: 30, size: 'max' });
    const property = fc.property(steps, (changes) => {
      const { scheduler, scene, meter, rates } = onStage();
      const meters = [meter()];
      for (const above of [0, 1, 2, 1]) meters.push(meter(meters[above]));
      let scales = new Map();
      const keep = () => [REWINDS[way](scheduler, [scene, ...meters]), new Map(scales)];
      const snapshots = [keep()];
      for (const [one, other, action] of changes) {
        if (action === 'snapshot') {
          snapshots.push(keep());
        } else if (action === 'restore') {
          const [goBack, then] = snapshots[one % snapshots.length];
          goBack();
          scales = new Map(then);
        } else {
          (meters[other] ?? scene).scope.setTimeScale(action);
          scales.set(meters[other] ?? scene, action);
        }
        expect(rates(...meters)).toEqual(meters.map(rateOf(scales)));
      }
    });
    fc.assert(property);
  });

  test('a node that had its first timer after a snapshot is governed after the restore', () => {
    const { scheduler, scene, meter, rates } = onStage();
    scene.scope.setTimeScale(0.5);
    const snapshot = scheduler.snapshot();
    const late = meter();
    scheduler.restore(snapshot);
    late.scheduleUpdate();
    expect(rates(late)).toEqual([0.5]);
  });

  test('an update that a restore has brought back moves with its node, at its priority', () => {
    const { scheduler, meter, pool } = onStage();
    const node = meter();
    node.scheduleUpdate(7);
    const snapshot = scheduler.snapshot();
    node.unscheduleUpdate();
    expect(scheduler.getPriority(node)).toBeUndefined();
    scheduler.restore(snapshot);
    pool(node);
    expect(scheduler.getPriority(node)).toBe(7);
  });

  test('the scopes that restores have undone are collected', async () => {
    const { scheduler, scene } = onStage();
    const snapshot = scheduler.snapshot();
    const askAndUndo = () => {
      const { scope } = scene;
      scheduler.restore(snapshot);
      return scope;
    };
    expect(await isCollected(() => [0, 1, 2].map(askAndUndo).slice(0, 2))).toBe(true);
    expect(scene.scope.effectiveScale).toBe(1);
  });

  test("another target's scope is below a node's again when that comes back", () => {
    const { meter, pool } = onStage();
    const layer = meter();
    const unit = meter(layer);
    const [weapon, shield] = [unit.scope.scope({}), unit.scope.scope().scope({})];
    const handles = [weapon, shield].map((scope) => scope.every(1, () => {}));
    layer.scope.setTimeScale(0.5);
    layer.removeChild(unit, false);
    layer.scope.clear();
    layer.addChild(unit);
    pool(layer);
    unit.scope.setTimeScale(0.5);
    const state = () => [
      ...[unit.scope, weapon, shield].map((scope) => scope.effectiveScale),
      ...handles.map((handle) => handle.isActive),
    ];
    expect(state()).toEqual([0.25, 0.25, 0.25, true, true]);
    unit.scope.clear();
    expect(state()).toEqual([0.25, 0.25, 0.25, false, false]);
  });

  test('what the scheduler has paused stays so when a scope is first asked for', () => {
    const { scheduler, meter, rates } = onStage();
    const world = meter();
    const meters = [world, meter(world), meter(world)];
    meters[2].createScheduler();
    const paused = scheduler.pauseAllTargets();
    world.scope.setTimeScale(1);
    expect(rates(...meters)).toEqual([0, 0, 0]);
    scheduler.resumeTargets(paused);
    expect(rates(...meters)).toEqual([1, 1, 1]);
  });
});
