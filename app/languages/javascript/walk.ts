import type { TreeNode } from './nodes';

/** A chain of operators can be deeper than the stack. What lies below this waits for its turn. */
const MAX_DEPTH = 400;

/** Visits each node before its children, and those from the last to the first. What `visit` returns is handed to them. */
export function walk<State>(
  root: TreeNode,
  first: State,
  visit: (node: TreeNode, parent: TreeNode, state: State) => State,
): void {
  const waiting: [node: TreeNode, parent: TreeNode, state: State][] = [[root, root, first]];
  /** The children that are yet to be entered, of every node on the way down. */
  const children: TreeNode[] = [];
  function enter(node: TreeNode, parent: TreeNode, around: State, depth: number): void {
    if (depth > MAX_DEPTH) return void waiting.push([node, parent, around]);
    const state = visit(node, parent, around);
    const others = children.length;
    for (const key in node) {
      const value = node[key as keyof TreeNode] as unknown as TreeNode | (TreeNode | null)[] | null;
      if (typeof value !== 'object' || value === null) continue;
      if (Array.isArray(value)) {
        for (const child of value) if (child?.type) children.push(child);
      } else if (value.type) children.push(value);
    }
    while (children.length > others) enter(children.pop()!, node, state, depth + 1);
  }
  for (const [node, parent, state] of waiting) enter(node, parent, state, 0);
}
