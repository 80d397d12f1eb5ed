// Small stand-ins for the two Creator engines, which are not on npm. They have each host's
// argument rules and public surface, and keep their state under mangled names.

import { FOREVER } from './helpers.js';

class PlainScheduler {
  a = 1;
  b = [];
  c = [];
  d = false;

  groupOf(target) {
    return this.b.find((group) => group.k === this.keyOf(target));
  }
  entryOf(target) {
    return this.c.find((entry) => entry.k === this.keyOf(target));
  }
  schedule(...args) {
    let [callback, target, interval, repeat, delay, paused] = args;
    if (typeof callback !== 'function') [callback, target] = [target, callback];
    if (args.length >= this.shortFrom && args.length <= 5)
      [paused, repeat, delay] = [repeat, FOREVER, 0];
    if (!this.keyOf(target)) return;
    if (!this.groupOf(target)) this.b.push({ k: this.keyOf(target), l: [], m: !!paused });
    const { l: timers } = this.groupOf(target);
    const known = timers.find((timer) => timer.f === callback);
    if (known) known.i = interval;
    else
      timers.push({
        f: callback,
        t: target,
        i: interval,
        r: repeat === undefined ? this.noRepeat : repeat,
        w: delay,
        u: delay > 0,
        e: -1,
        n: 0,
      });
  }
  unschedule(callback, target) {
    const group = this.groupOf(target);
    if (!group) return;
    group.l = group.l.filter((timer) => timer.f !== callback);
    if (!group.l.length) this.b = this.b.filter((other) => other !== group);
  }
  isScheduled(callback, target) {
    return !!this.groupOf(target)?.l.some((timer) => timer.f === callback);
  }
  scheduleUpdate(target, priority, paused) {
    if (this.entryOf(target)?.p !== priority) this.unscheduleUpdate(target);
    if (!this.entryOf(target)) this.c.push({ k: this.keyOf(target), t: target, p: priority });
    this.entryOf(target).m = !!paused;
    this.c.sort((one, other) => one.p - other.p);
  }
  unscheduleUpdate(target) {
    this.c = this.c.filter((entry) => entry.k !== this.keyOf(target));
  }
  unscheduleAllForTarget(target) {
    this.b = this.b.filter((group) => group.k !== this.keyOf(target));
    this.unscheduleUpdate(target);
  }
  unscheduleAllWithMinPriority(min) {
    for (const group of this.b) this.unscheduleAllForTarget(group.l[0].t);
    this.c = this.c.filter((entry) => !(entry.p >= min));
  }
  unscheduleAll() {
    this.unscheduleAllWithMinPriority(this.reach);
  }
  pauseAllTargetsWithMinPriority(min) {
    const reached = [...this.b, ...this.c.filter((entry) => entry.p >= min)];
    for (const each of reached) each.m = true;
    return reached.map((each) => each.t ?? each.l[0].t);
  }
  pauseAllTargets() {
    return this.pauseAllTargetsWithMinPriority(this.reach);
  }
  setPaused(target, paused) {
    for (const each of [this.groupOf(target), this.entryOf(target)]) if (each) each.m = paused;
  }
  pauseTarget(target) {
    this.setPaused(target, true);
  }
  resumeTarget(target) {
    this.setPaused(target, false);
  }
  resumeTargets(targets) {
    for (const target of targets) this.resumeTarget(target);
  }
  isTargetPaused(target) {
    return (this.groupOf(target) ?? this.entryOf(target))?.m ?? false;
  }
  setTimeScale(scale) {
    this.a = scale;
  }
  getTimeScale() {
    return this.a;
  }
  update(unscaled) {
    const dt = unscaled * this.a;
    this.d = true;
    for (const entry of this.c) if (!entry.m) entry.t.update(dt);
    for (const timer of this.b.flatMap((group) => (group.m ? [] : group.l))) {
      const wasStarted = timer.e !== -1;
      timer.e = wasStarted ? timer.e + dt : 0;
      if (!wasStarted) continue;
      if (timer.e >= (timer.u ? timer.w : timer.i)) {
        timer.f.call(timer.t, timer.e);
        Object.assign(timer, { e: timer.u ? timer.e - timer.w : 0, u: false, n: timer.n + 1 });
      }
      if (timer.n > timer.r) this.unschedule(timer.f, timer.t);
    }
    this.d = false;
  }
}

function engineWith(members) {
  class Scheduler extends PlainScheduler {}
  Object.assign(Scheduler.prototype, members);
  let scheduler = null;
  const init = () => {
    scheduler = new Scheduler();
  };
  return { Scheduler, director: { init, getScheduler: () => scheduler } };
}

export const creator3 = (quirks) =>
  engineWith({
    keyOf: (target) => target.uuid || target.id,
    shortFrom: 3,
    noRepeat: 0,
    reach: 2 ** 31,
    postUpdate() {},
    ...quirks,
  });

/** Up to 3.8.0, a missing repeat means forever. */
export const creator37 = () => creator3({ noRepeat: FOREVER });

export const creator2 = () =>
  engineWith({
    keyOf: (target) => target._id,
    shortFrom: 4,
    noRepeat: FOREVER,
    reach: -(2 ** 31),
    enableForTarget() {},
  });
