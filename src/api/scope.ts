import { SCOPE_IS_PAUSED, SCOPE_NOW, SCOPE_RATE, SCOPE_SCALE } from '../../assembly/protocol.ts';
import { readFinite } from '../arguments.ts';
import { Clock } from './clock.ts';

/** A clock and a lifetime for a group of timers: a room, a world, a unit or a component. */
export class Scope extends Clock {
  /** @internal What a layer has noted of a target's scope. A restore rewinds it. */
  _note: unknown = undefined;

  /** It starts at its parent's, and runs at its own scale. */
  get now(): number {
    return this._read(SCOPE_NOW);
  }

  /** Whether `pause` holds it. */
  get isPaused(): boolean {
    return this._read(SCOPE_IS_PAUSED) !== 0;
  }

  /** Its scale times those of the scopes above it, or 0 while anything holds it. */
  get effectiveScale(): number {
    return this._read(SCOPE_RATE);
  }

  /** @internal False while a restore has undone it. */
  get _isLive(): boolean {
    return this._handles.registry.isClosed || this._handles.scopeId(this) > 0;
  }

  getTimeScale(): number {
    return this._read(SCOPE_SCALE);
  }

  setTimeScale(timeScale: number): void {
    const scale = readFinite('timeScale', timeScale, false) + 0;
    const { core, address } = this._handles.timeline;
    const id = this._handles.scopeId(this);
    if (id > 0) core.setScopeScale(address, id, scale);
  }

  /** Holds everything below it, including what is scheduled later. */
  pause(): void {
    this._setPaused(1);
  }

  resume(): void {
    this._setPaused(0);
  }

  /** Cancels its handles, waits and processes, and those of every scope below it. It stays usable. */
  clear(): void {
    const id = this._handles.scopeId(this);
    if (id > 0) this._handles.registry.clearScope(id);
  }

  /** A new scope below this one. With a target, that target's scope, which it moves here. */
  scope(target?: object): Scope {
    const { registry, timeline } = this._handles;
    const id = this._handles.scopeId(this);
    if (id < 0) return this;
    if (target === undefined)
      return registry.scopes.open(Scope, this._handles, id, target) as Scope;
    const scope = registry.scheduler._scopeOf(target, id) as Scope;
    if (scope._handles.registry !== registry) {
      throw new Error("tickwork: the target's scope is in another scheduler");
    }
    if (timeline.core.moveScope(timeline.address, scope._handles.idOf(scope), id) < 0) {
      throw new Error('tickwork: a scope cannot be moved below itself');
    }
    return scope;
  }

  /** @internal A scope below this one that its target's flag does not reach. Saves leave it out. */
  _keyedScope(key: string): Scope {
    const { scopes, targets } = this._handles.registry;
    const target = targets.findKey(key) || targets.addKey(key);
    return scopes.openById(
      Scope,
      this._handles,
      this._handles.idOf(this),
      target,
      undefined,
    ) as Scope;
  }

  private _setPaused(isPaused: number): void {
    const { core, address } = this._handles.timeline;
    const id = this._handles.scopeId(this);
    if (id > 0) core.setScopePaused(address, id, isPaused);
  }

  private _read(field: number): number {
    return this._handles.readScope(this, field) || 0;
  }
}
