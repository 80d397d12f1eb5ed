// A stand-in for Creator 3.8's nodes, components and tweens: what each tells the scheduler and its
// listeners, and in which order. `tween` has only `by` and `start`.

import { FOREVER } from './helpers.js';
import { creator3 } from './stand-ins.js';

export function creatorWithScenes() {
  const cc = creator3();
  const { director } = cc;
  director.init();
  const scheduler = director.getScheduler();
  const enabled = new Set();
  let doomed = [];
  let lastId = 0;
  let scene;

  class Component {
    uuid = `Comp.${++lastId}`;
    node = null;
    #enabled = true;
    #hasLoaded = false;

    get enabled() {
      return this.#enabled;
    }
    set enabled(value) {
      this.#enabled = value;
      this.refresh();
    }
    get enabledInHierarchy() {
      return this.#enabled && this.node?.activeInHierarchy;
    }
    refresh(isOn = !!this.enabledInHierarchy) {
      if (this.node.activeInHierarchy && !this.#hasLoaded) {
        this.#hasLoaded = true;
        this.onLoad?.();
      }
      if (isOn === enabled.has(this)) return;
      if (isOn) this.onEnable?.();
      scheduler[isOn ? 'resumeTarget' : 'pauseTarget'](this);
      enabled[isOn ? 'add' : 'delete'](this);
    }
    schedule(callback, interval = 0, repeat = FOREVER, delay = 0) {
      scheduler.schedule(callback, this, interval, repeat, delay, scheduler.isTargetPaused(this));
    }
    destroy() {
      this.refresh(false);
      doomed.push(this);
    }
    end() {
      scheduler.unscheduleAllForTarget(this);
      this.node.components = this.node.components.filter((other) => other !== this);
      this.node = null;
    }
  }

  class Node {
    static EventType = { ACTIVE_CHANGED: 'active-changed' };
    uuid = `Node.${++lastId}`;
    children = [];
    components = [];
    activeInHierarchy = false;
    #listeners = [];
    #parent = null;
    #active = true;

    on(event, listener) {
      this.#listeners.push([event, listener]);
    }
    emit(event, node) {
      for (const [name, listener] of this.#listeners) if (name === event) listener(node);
    }
    get active() {
      return this.#active;
    }
    set active(value) {
      this.#active = value;
      this.refresh();
    }
    get parent() {
      return this.#parent;
    }
    set parent(parent) {
      const old = this.#parent;
      this.#parent = parent;
      old?.children.splice(old.children.indexOf(this), 1);
      old?.emit('child-removed', this);
      parent?.children.push(this);
      parent?.emit('child-added', this);
      this.refresh();
    }
    refresh() {
      const isOn = this.#active && (this === scene || !!this.#parent?.activeInHierarchy);
      if (isOn === this.activeInHierarchy) return;
      this.activeInHierarchy = isOn;
      for (const each of [...this.components, ...this.children]) each.refresh();
      this.emit('active-changed', this);
    }
    addComponent(Class) {
      const component = Object.assign(new Class(), { node: this });
      this.components.push(component);
      component.refresh();
      return component;
    }
    getComponents() {
      return [...this.components];
    }
    destroy() {
      this.active = false;
      doomed.push(this);
    }
    end() {
      this.#parent?.children.splice(this.#parent.children.indexOf(this), 1);
      this.#parent?.emit('child-removed', this);
      this.emit('node-destroyed', this);
      for (const each of [...this.children, ...this.components]) each.end();
      Object.assign(this, { children: null, components: null });
      this.#parent = null;
    }
  }

  const manager = {
    q: [],
    addAction(action, target) {
      this.q.push({ r: [action], s: target });
    },
  };
  class Action {
    elapsed = undefined;
    constructor(target, duration, changes) {
      Object.assign(this, { target, duration, changes });
    }
    getOriginalTarget() {
      return this.target;
    }
    isDone() {
      return this.elapsed >= this.duration;
    }
    step(dt) {
      const before = this.elapsed ?? 0;
      this.elapsed = this.elapsed === undefined ? 0 : Math.min(before + dt, this.duration);
      for (const [name, change] of Object.entries(this.changes))
        this.target[name] =
          (this.target[name] ?? 0) + (change * (this.elapsed - before)) / this.duration;
    }
  }
  const tween = (target) => ({
    by: (duration, changes) => ({
      start: () => manager.addAction(new Action(target, duration, changes), target, false),
    }),
  });

  const endDoomed = () => {
    for (const each of doomed) each.end();
    doomed = [];
  };
  director.runSceneImmediate = (next) => {
    scene?.destroy();
    endDoomed();
    scene = next;
    scene.refresh();
  };
  director.tick = (dt) => {
    for (const component of enabled) component.update?.(dt);
    scheduler.update(dt);
    for (const { r, s } of manager.q) if (s.activeInHierarchy !== false) r[0].step(dt);
    manager.q = manager.q.filter(({ r, s }) => !r[0].isDone() && s.children !== null);
    for (const component of enabled) component.lateUpdate?.(dt);
    endDoomed();
  };
  const TweenSystem = { instance: { ActionManager: manager } };
  return { ...cc, Node, Scene: Node, Component, TweenSystem, tween };
}
