/** A tree in which nothing recurses, so that it may be as deep as it is wide. */
export class TreeNode<Node extends TreeNode<Node>> {
  parent: Node | undefined = undefined;
  private firstChild: Node | undefined = undefined;
  private lastChild: Node | undefined = undefined;
  private previousSibling: Node | undefined = undefined;
  private nextSibling: Node | undefined = undefined;

  children(): Node[] {
    const children: Node[] = [];
    for (let child = this.firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** This node and all below it, parents first. */
  protected subtree(this: Node): Node[] {
    const nodes: Node[] = [];
    for (let node: Node | undefined = this; node; node = node.nextWithin(this)) nodes.push(node);
    return nodes;
  }

  protected link(this: Node, child: Node): void {
    if (child.contains(this)) throw new Error('tickwork: a node cannot be added below itself');
    child.parent = this;
    child.previousSibling = this.lastChild;
    if (this.lastChild) this.lastChild.nextSibling = child;
    else this.firstChild = child;
    this.lastChild = child;
  }

  protected unlink(child: Node): void {
    const { previousSibling, nextSibling } = child;
    if (previousSibling) previousSibling.nextSibling = nextSibling;
    else this.firstChild = nextSibling;
    if (nextSibling) nextSibling.previousSibling = previousSibling;
    else this.lastChild = previousSibling;
    child.parent = child.previousSibling = child.nextSibling = undefined;
  }

  private nextWithin(this: Node, root: Node): Node | undefined {
    if (this.firstChild) return this.firstChild;
    let node = this;
    while (node !== root && !node.nextSibling) node = node.parent as Node;
    return node === root ? undefined : node.nextSibling;
  }

  /** A descendant is fewer steps away than the subtree has nodes, so the shorter walk decides. */
  private contains(this: Node, other: Node): boolean {
    let above: Node | undefined = other;
    for (let below: Node | undefined = this; below && above; below = below.nextWithin(this)) {
      if (above === this) return true;
      above = above.parent;
    }
    return false;
  }
}
