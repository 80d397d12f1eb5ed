// What scopes do in Creator 3.8. The cases use only the engine's public names and import nothing,
// so that they also run in a page with the real engine. Each gets an engine that is just installed.

const DT = 1 / 8;

export function createStage(cc, time, expectEqual) {
  const scene = new cc.Scene('scene');
  cc.director.runSceneImmediate(scene);
  const node = (parent = scene) => Object.assign(new cc.Node(), { parent });
  const run = async (seconds) => {
    for (let frame = 0; frame < seconds / DT; frame++) {
      cc.director.tick(DT);
      for (let turn = 0; turn < 4; turn++) await null;
    }
  };

  /** Adds up the time that reaches it in each way. */
  class Meter extends cc.Component {
    sums = { update: 0, lateUpdate: 0, timer: 0 };
    calls = 0;
    onLoad() {
      this.schedule((dt) => this.add('timer', dt));
      cc.tween(this.node).by(64, { angle: 64 }).start();
    }
    update(dt) {
      this.add('update', dt);
    }
    lateUpdate(dt) {
      this.add('lateUpdate', dt);
    }
    add(name, dt) {
      this.sums[name] += dt;
      this.calls++;
    }
    read() {
      return [...Object.values(this.sums), this.node.angle ?? 0];
    }
  }
  const meter = (parent) => node(parent).addComponent(Meter);

  /** Expects each meter to get this much of a second, in every way. At 0 it gets no call. */
  const expectRates = async (...pairs) => {
    await run(2 * DT);
    const before = pairs.map(([each]) => [each.read(), each.calls]);
    await run(1);
    pairs.forEach(([each, rate], index) => {
      const [sums, calls] = before[index];
      const gains = each.read().map((sum, at) => +(sum - sums[at]).toFixed(4));
      expectEqual([index, gains, each.calls > calls], [index, Array(4).fill(rate), rate > 0]);
    });
  };
  return { cc, time, scene, node, run, Meter, meter, expectRates, expectEqual };
}

export const cases = {
  async 'nothing is patched until a node has a scope'({ cc, time, meter, run, expectEqual }) {
    const manager = cc.TweenSystem.instance.ActionManager;
    const { addAction } = manager;
    const each = meter();
    time.scope().scope({ uuid: 'room' }).setTimeScale(2);
    await run(1);
    const patched = ['update', 'schedule', 'resumeTarget', 'scheduleUpdate'].filter(
      (name) => Object.hasOwn(time, name) || Object.hasOwn(each, name),
    );
    expectEqual([patched, manager.addAction === addAction, time.hasScope(each)], [[], true, false]);
  },

  async 'a scale reaches what was running below, and nothing outside'(stage) {
    const { time, node, meter, Meter, run, expectRates } = stage;
    const world = node();
    const [own, deep, hud] = [world.addComponent(Meter), meter(node(world)), meter()];
    await run(1);
    time.scope(world).setTimeScale(0.25);
    await expectRates([own, 0.25], [deep, 0.25], [hud, 1]);
    time.scope(world).pause();
    await expectRates([own, 0], [deep, 0], [hud, 1]);
    time.scope(world).resume();
    time.scope(world).setTimeScale(2);
    await expectRates([own, 2], [deep, 2], [hud, 1]);
  },

  async 'nodes are followed as they are added, moved and pooled'(stage) {
    const { time, scene, node, meter, expectRates } = stage;
    const [slow, fast] = [node(), node()];
    time.scope(slow).setTimeScale(0.25);
    time.scope(fast).setTimeScale(2);
    const [added, group] = [meter(node(slow)), node()];
    const moved = meter(group);
    await expectRates([added, 0.25], [moved, 1]);
    for (const [parent, rate] of [
      [added.node, 0.25],
      [fast, 2],
      [scene, 1],
      [slow, 0.25],
      [null, 0],
      [scene, 1],
      [null, 0],
      [fast, 2],
    ]) {
      group.parent = parent;
      await expectRates([moved, rate]);
    }
  },

  async 'scopes multiply in whichever order they are made, and can change places'(stage) {
    const { time, scene, node, meter, expectRates } = stage;
    const outer = node();
    const inner = node(node(outer));
    const [each, sibling] = [meter(inner), meter(outer)];
    time.scope(inner).setTimeScale(0.5);
    time.scope(outer).setTimeScale(0.25);
    await expectRates([each, 0.125], [sibling, 0.25]);
    inner.parent = scene;
    outer.parent = inner;
    await expectRates([each, 0.5], [sibling, 0.125]);
  },

  async 'an update is scaled once, whoever calls it'({ cc, time, node, run, expectEqual }) {
    const seen = [];
    class Driven extends cc.Component {
      update(dt) {
        seen.push(dt);
      }
    }
    const world = node();
    const driven = Object.assign(world.addComponent(Driven), { enabled: false });
    class Driver extends cc.Component {
      update(dt) {
        driven.update(dt);
      }
    }
    world.addComponent(Driver);
    cc.director.getScheduler().scheduleUpdate(driven, 0, false);
    time.scope(world).setTimeScale(0.5);
    await run(DT);
    expectEqual(seen, [DT / 2, DT / 2]);
  },

  async 'only what has a timer gets a scope'({ cc, time, node, run, expectEqual }) {
    class Sprite extends cc.Component {}
    const world = node();
    const sprite = node(world).addComponent(Sprite);
    time.scope(world).setTimeScale(0.5);
    expectEqual([time.hasScope(sprite), time.hasScope(sprite.node)], [false, false]);
    const seen = [];
    time.schedule((dt) => seen.push(dt), sprite);
    await run(2 * DT);
    expectEqual(seen, [DT / 2]);
  },

  async "a component's handles count on the clock above, while it is enabled"(stage) {
    const { time, node, meter, run, expectEqual } = stage;
    const world = node();
    const each = meter(world);
    each.enabled = false;
    const timer = time.scope(each).after(10, () => {});
    time.scope(world).setTimeScale(0.5);
    const steps = [
      [() => {}, 10],
      [() => Object.assign(each, { enabled: true }), 9.5],
      [() => Object.assign(world, { active: false }), 9.5],
      [() => time.scope(each).resume(), 9.5],
      [() => Object.assign(world, { active: true }), 9],
      [() => Object.assign(each.node, { parent: node() }), 8],
    ];
    for (const [step, remaining] of steps) {
      step();
      await run(1);
      expectEqual(timer.remaining, remaining);
    }
  },

  async "a node's handles stop while it or one above is inactive"(stage) {
    const { time, node, run, expectEqual } = stage;
    const above = Object.assign(node(), { active: false });
    const timer = time.scope(node(above)).after(10, () => {});
    for (const [active, remaining] of [
      [false, 10],
      [true, 9],
      [false, 9],
    ]) {
      above.active = active;
      await run(1);
      expectEqual(timer.remaining, remaining);
    }
  },

  async 'resumeTargets wakes what gained a scope during pauseAllTargets'(stage) {
    const { cc, time, node, meter, expectRates } = stage;
    const [engine, world] = [cc.director.getScheduler(), node()];
    const each = meter(world);
    const paused = engine.pauseAllTargets();
    time.scope(world).setTimeScale(0.5);
    engine.resumeTargets(paused);
    await expectRates([each, 0.5]);
  },

  async 'waits end with their component, node or scene'(stage) {
    const { cc, time, scene, node, meter, run, expectEqual } = stage;
    const size = time.size;
    const resumed = [];
    const owners = { component: meter(), node: node(), below: meter(), kept: meter(), scene };
    for (const [name, owner] of Object.entries(owners)) {
      for (const seconds of [1, 3])
        time
          .scope(owner)
          .wait(seconds)
          .then(() => resumed.push(`${name} ${seconds}`));
    }
    await run(0.5);
    owners.component.destroy();
    owners.node.destroy();
    owners.below.node.destroy();
    await run(1);
    cc.director.runSceneImmediate(new cc.Scene('next'));
    await run(3);
    expectEqual([resumed, time.size], [['kept 1', 'scene 1'], size]);
  },
};

/** The recipes in docs/cocos.md, by heading. Each gets what its code declares. */
export const recipeCases = {
  async 'Slow motion'({ node, meter, run, expectRates }, { slowMotion }) {
    const world = node();
    const [enemy, hud] = [meter(world), meter()];
    slowMotion(world, 2);
    await expectRates([enemy, 0.25], [hud, 1]);
    await run(0.75);
    await expectRates([enemy, 1]);
  },

  async 'A hit-stop'({ node, meter, run, expectRates }, { hitStop }) {
    const world = node();
    const [enemy, hud] = [meter(world), meter()];
    hitStop(world, 1);
    await run(0.5);
    hitStop(world, 1.5);
    await expectRates([enemy, 0], [hud, 1]);
    await run(0.25);
    await expectRates([enemy, 1]);
  },

  async 'A cooldown bar'({ time, node, run, expectEqual }, { Skill }) {
    const skill = Object.assign(node().addComponent(Skill), { bar: {} });
    time.scope(skill.node).setTimeScale(0.5);
    expectEqual([skill.tryCast(), skill.tryCast()], [true, false]);
    await run(2);
    expectEqual(skill.bar.progress, 0.25);
    await run(6);
    expectEqual([skill.bar.progress, skill.tryCast()], [1, true]);
  },

  async 'A sequence that ends with its component'({ node, run, expectEqual }, { Boss }) {
    let shots = 0;
    const boss = Object.assign(node().addComponent(Boss), { fire: () => shots++ });
    boss.attack();
    await run(1.5);
    boss.node.active = false;
    await run(5);
    expectEqual(shots, 2);
    boss.node.active = true;
    await run(0.5);
    boss.node.destroy();
    await run(5);
    expectEqual(shots, 3);
  },

  async 'A coroutine'({ node, run, expectEqual }, { Shield }) {
    const shield = node().addComponent(Shield);
    shield.raise();
    await run(2 + 29 * DT);
    expectEqual(shield.isRaised, true);
    await run(2 * DT);
    expectEqual(shield.isRaised, false);
    const raised = [];
    Object.defineProperty(shield, 'isRaised', { set: (value) => raised.push(value) });
    shield.raise();
    shield.node.destroy();
    await run(2 * DT);
    expectEqual(raised, [true, false]);
  },

  async 'A countdown on the wall clock'({ node, run, expectEqual }, { Countdown }) {
    const { now } = Date;
    const shown = [];
    const countdown = Object.assign(node().addComponent(Countdown), {
      show: (seconds) => shown.push(seconds),
    });
    try {
      Date.now = () => 0;
      countdown.countTo(60_000);
      for (const hiddenUntil of [45_000, 90_000, 95_000]) {
        Date.now = () => hiddenUntil;
        await run(0.25);
      }
    } finally {
      Date.now = now;
    }
    expectEqual(shown, [60, 15, 0]);
  },

  async 'Finding a leaked timer'({ cc, time, meter, run, expectEqual }, { countTimers }) {
    const before = countTimers();
    const each = meter();
    time.scope(each).every(1, function owned() {});
    time.every(1, function leaked() {});
    cc.director.runSceneImmediate(new cc.Scene('next'));
    await run(1);
    expectEqual(countTimers(), { ...before, leaked: 1 });
  },

  async 'Passing the scale on'({ time, node, run, expectEqual }, { passScaleOn }) {
    const [world, animation] = [node(), { speed: 1 }];
    const unit = node(world);
    passScaleOn(unit, (scale) => Object.assign(animation, { speed: scale }));
    time.scope(world).setTimeScale(0.25);
    await run(DT);
    expectEqual(animation.speed, 0.25);
    time.scope(world).pause();
    await run(DT);
    expectEqual(animation.speed, 0);
  },
};

/** By heading, a function of `cc` and `time` that returns what the recipe's code declares. */
export function readRecipes(page) {
  const recipes = {};
  for (const [, title, code] of page.matchAll(/^### ([^\n]+)\n[^#]*?```js\n(.*?)```/gms)) {
    const names = Array.from(code.matchAll(/^(?:function|class) (\w+)/gm), ([, name]) => name);
    recipes[title] = new Function('cc', 'time', `${code}; return { ${names} };`);
  }
  return recipes;
}
