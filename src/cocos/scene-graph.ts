// An engine's nodes and components, by their public names alone.

import type { Engine } from './engine.ts';

/** A node of any of the engines, or a component of Creator's. */
export interface Member {
  parent?: Member | null;
  children?: Member[];
  /** cocos2d-html5. A scroll view's are those of its inner container. */
  getChildren?(): Member[];
  isRunning?(): boolean;
  /** Creator's nodes. */
  activeInHierarchy?: boolean;
  getComponents?(type: unknown): Member[];
  on?(event: string, listener: (node: Member) => void): void;
  /** Creator's components. */
  node?: Member | null;
  enabledInHierarchy?: boolean;
}

type Class = (new () => Member) & { EventType?: { ACTIVE_CHANGED?: string } };

export class SceneGraph {
  private readonly Node: Class | undefined;
  private readonly Component: Class | undefined;
  /** What a node emits when it or one above it is switched on or off, if the engine has that. */
  readonly activeChanged: string | undefined;

  constructor(cc: Engine) {
    this.Node = cc.Node as Class | undefined;
    // cocos2d-html5's class of that name is another thing.
    if (this.Node?.prototype.getComponents) this.Component = cc.Component as Class;
    this.activeChanged = this.Node?.EventType?.ACTIVE_CHANGED;
  }

  isComponent(target: unknown): boolean {
    return !!this.Component && target instanceof this.Component;
  }

  has(target: unknown): target is Member {
    return (!!this.Node && target instanceof this.Node) || this.isComponent(target);
  }

  get tellsOfRemovals(): boolean {
    return !!this.Component;
  }

  /** Whether this is a node that tells of its changes. */
  hasEvents(member: Member): boolean {
    return !!this.Component && !this.isComponent(member);
  }

  parentOf(member: Member): Member | null | undefined {
    return this.isComponent(member) ? member.node : member.parent;
  }

  childrenOf(member: Member): Member[] {
    if (!this.Component) return member.getChildren?.() ?? [];
    if (this.isComponent(member) || !member.children) return [];
    return member.children.concat(member.getComponents?.(this.Component) ?? []);
  }

  /** Where nothing would tell of a node's waking, it counts as awake. */
  isAwake(member: Member): boolean {
    if (!this.Component) return !!member.isRunning?.();
    if (this.isComponent(member)) return !!member.enabledInHierarchy;
    return !this.activeChanged || !!member.activeInHierarchy;
  }
}
