import type { TreeNode } from './nodes';

/** A chain of operators can be deeper than the stack. What lies below this waits for its turn. */
const MAX_DEPTH = 400;

type Visit<State> = (node: TreeNode, parent: TreeNode, state: State) => State;

export interface Visitor<State> {
  visit: Visit<State>;
  /** Is called in place of `visit` for names, members, properties and operators, which are two nodes in three. */
  visitOperand: Visit<State>;
}

class TreeWalk<State> {
  readonly waiting: [node: TreeNode, parent: TreeNode, state: State][] = [];

  constructor(
    private readonly visitor: Visitor<State>,
    private readonly mayHaveTypes: boolean,
  ) {}

  private enterAll(nodes: readonly (TreeNode | null)[], parent: TreeNode, state: State, depth: number): void {
    for (let at = nodes.length - 1; at >= 0; at--) {
      const node = nodes[at];
      if (node) this.enter(node, parent, state, depth);
    }
  }

  private enterByKeys(node: TreeNode, state: State, depth: number): void {
    const children: TreeNode[] = [];
    for (const key in node) {
      const value = node[key as keyof TreeNode] as unknown as TreeNode | (TreeNode | null)[] | null;
      if (typeof value !== 'object' || value === null) continue;
      if (Array.isArray(value)) {
        for (const child of value) if (child?.type) children.push(child);
      } else if (value.type) children.push(value);
    }
    this.enterAll(children, node, state, depth);
  }

  /** Nearly all nodes are of the kinds that are spelt out here. Listing a node's keys takes several times as long. */
  enter(node: TreeNode, parent: TreeNode, around: State, above: number): void {
    if (above > MAX_DEPTH) return void this.waiting.push([node, parent, around]);
    const depth = above + 1;
    const { type } = node;
    const isOperand =
      type === 'Identifier' ||
      type === 'MemberExpression' ||
      type === 'BinaryExpression' ||
      type === 'LogicalExpression' ||
      type === 'UnaryExpression' ||
      type === 'Property' ||
      type === 'ThisExpression';
    const state = isOperand
      ? this.visitor.visitOperand(node, parent, around)
      : this.visitor.visit(node, parent, around);
    switch (type) {
      case 'Identifier':
        if (this.mayHaveTypes && (node.typeAnnotation || node.decorators?.length)) break;
        return;
      case 'MemberExpression':
        this.enter(node.property, node, state, depth);
        return this.enter(node.object, node, state, depth);
      case 'Literal':
      case 'ThisExpression':
        return;
      case 'CallExpression':
      case 'NewExpression':
        if (this.mayHaveTypes) break;
        this.enterAll(node.arguments, node, state, depth);
        return this.enter(node.callee, node, state, depth);
      case 'BinaryExpression':
      case 'LogicalExpression':
      case 'AssignmentExpression':
        this.enter(node.right, node, state, depth);
        return this.enter(node.left, node, state, depth);
      case 'ExpressionStatement':
        return this.enter(node.expression, node, state, depth);
      case 'VariableDeclarator':
        if (node.init) this.enter(node.init, node, state, depth);
        return this.enter(node.id, node, state, depth);
      case 'BlockStatement':
        return this.enterAll(node.body, node, state, depth);
      case 'Property':
        if (this.mayHaveTypes) break;
        this.enter(node.value, node, state, depth);
        return this.enter(node.key, node, state, depth);
      case 'UnaryExpression':
      case 'UpdateExpression':
      case 'ReturnStatement':
        if (node.argument) this.enter(node.argument, node, state, depth);
        return;
      case 'VariableDeclaration':
        return this.enterAll(node.declarations, node, state, depth);
      case 'IfStatement':
      case 'ConditionalExpression':
        if (node.alternate) this.enter(node.alternate, node, state, depth);
        this.enter(node.consequent, node, state, depth);
        return this.enter(node.test, node, state, depth);
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        if (this.mayHaveTypes) break;
        this.enter(node.body, node, state, depth);
        this.enterAll(node.params, node, state, depth);
        if (node.id) this.enter(node.id, node, state, depth);
        return;
      case 'ObjectExpression':
        return this.enterAll(node.properties, node, state, depth);
      case 'ArrayExpression':
        return this.enterAll(node.elements, node, state, depth);
      case 'SequenceExpression':
        return this.enterAll(node.expressions, node, state, depth);
      case 'SwitchCase':
        if (this.mayHaveTypes) break;
        this.enterAll(node.consequent, node, state, depth);
        if (node.test) this.enter(node.test, node, state, depth);
        return;
    }
    this.enterByKeys(node, state, depth);
  }
}

/**
 * Visits each node before its children, and those from the last to the first. What `visit` returns is handed to them.
 * A tree that is known to be of plain JavaScript is walked faster.
 */
export function walkWith<State>(root: TreeNode, first: State, visitor: Visitor<State>, mayHaveTypes: boolean): void {
  const treeWalk = new TreeWalk(visitor, mayHaveTypes);
  treeWalk.enter(root, root, first, 0);
  for (const [node, parent, state] of treeWalk.waiting) treeWalk.enter(node, parent, state, 0);
}

export const walk = <State>(root: TreeNode, first: State, visit: Visit<State>): void =>
  walkWith(root, first, { visit, visitOperand: visit }, true);
