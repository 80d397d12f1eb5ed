// A small cocos2d-html5 game, run in the page. It calls `onMoment` wherever `install` might go.

export function playGame(onMoment) {
  const { cc } = globalThis;
  const { director } = cc;
  const cached = director.getScheduler();
  const trace = [];
  let frame = 0;
  const note = (name) => (dt) => trace.push(`${frame} ${name} ${dt}`);

  const Level = cc.Scene.extend({
    ctor: function (name) {
      this._super();
      this.hero = new cc.Node();
      this.addChild(this.hero);
      this.hero.update = () => note(`${name} x`)(this.hero.x);
      this.hero.scheduleUpdateWithPriority(3);
      this.hero.schedule(note(`${name} walk`), 0.1);
      this.hero.schedule(note(`${name} thrice`), 0.05, 2, 0.3);
      this.hero.schedule(note(`${name} keyed`), 0.07, 'key');
      this.hero.scheduleOnce(() => onMoment('inside a frame'), 0.2);
      const step = cc.sequence(
        cc.moveBy(0.4, 10, 0),
        cc.callFunc(() => note(`${name} arrived`)(0)),
      );
      this.hero.runAction(step.repeatForever());
      this.schedule(note(`${name} scene`), 0.25);
    },
  });

  const [first, second] = [new Level('first'), new Level('second')];
  const script = {
    0: () => director.runScene(first),
    25: () => onMoment('between frames'),
    30: () => first.hero.pause(),
    40: () => first.hero.resume(),
    45: () => first.hero.unschedule('key'),
    50: () => cached.setTimeScale(0.5),
    60: () => director.pushScene(second),
    80: () => director.pause(),
    85: () => director.resume(),
    100: () => cached.schedule(note('cached'), cc.game, 0.1, false),
    120: () => director.popScene(),
    140: () => director.runScene(new Level('third')),
    200: () => {
      cc.game.onStart = () => {};
      cc.game.restart();
    },
    205: () => director.runScene(new Level('restarted')),
    260: () => director.purgeDirector(),
  };

  // The engine's own main loop runs, on a clock that is the same each time.
  cc.game.pause();
  director.calculateDeltaTime = () => {
    director._deltaTime = (1 + 0.1 * Math.sin(frame)) / 60;
  };
  for (; frame < 270; frame++) {
    script[frame]?.();
    director.invalid = false;
    director.mainLoop();
  }
  return trace;
}
