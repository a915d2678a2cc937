// Which declaration each name in a file refers to. Types and values share their scopes here.
import type { TSESTree } from '@typescript-eslint/types';
import { type TreeNode, isFunction, keyName } from '../nodes';
import { walk } from '../walk';

export interface Variable {
  isTop: boolean;
  /** Its names in declarations, and then those that are assigned to. */
  sites: TreeNode[];
}

interface LexicalScope {
  outer: LexicalScope | null;
  holdsVars: boolean;
  variables: Map<string, Variable>;
}

export interface Names {
  /** Every node, each before its children. */
  nodes: TreeNode[];
  /** For each name that is read: its variable, or null for a global. */
  references: Map<TreeNode, Variable | null>;
  top: Map<string, Variable>;
}

const PARENT = Symbol('parent');
export const parentOf = (node: TreeNode): TreeNode => (node as unknown as { [PARENT]: TreeNode })[PARENT];

const fieldOf = (node: TreeNode, field: string): unknown => (node as unknown as Record<string, unknown>)[field];
const BLOCK = /^(?:BlockStatement|StaticBlock|For\w*Statement|SwitchStatement|CatchClause|TSModuleBlock)$/;
const hasParameters = (node: TreeNode) => 'params' in node && !node.type.startsWith('TSTypeParameter');

function isInPattern(node: TreeNode, parent: TreeNode): boolean {
  if (parent.type === 'Property') return parent.value === node && parentOf(parent).type === 'ObjectPattern';
  if (parent.type === 'AssignmentPattern') return parent.left === node;
  return /^(?:(?:Object|Array)Pattern|RestElement|TSParameterProperty)$/.test(parent.type);
}

/** The whole pattern that a name stands in, which may be the name itself. */
export function patternAround(node: TreeNode): TreeNode {
  let pattern = node;
  while (isInPattern(pattern, parentOf(pattern))) pattern = parentOf(pattern);
  return pattern;
}

function isLabel(node: TreeNode, parent: TreeNode): boolean {
  if (parent.type === 'ExportSpecifier') return parent.local !== node || Boolean(fieldOf(parentOf(parent), 'source'));
  if (parent.type === 'TSQualifiedName') return parent.right === node;
  if (node.type === 'JSXIdentifier')
    return parent.type === 'JSXMemberExpression'
      ? parent.object !== node
      : parent.type !== 'JSXOpeningElement' || /^[a-z]/.test(node.name);
  if (fieldOf(parent, 'computed') || fieldOf(parent, 'value') === node) return false;
  return ['property', 'key', 'label', 'imported', 'exported', 'meta', 'qualifier'].some(
    (field) => fieldOf(parent, field) === node,
  );
}

/** Null for a name that declares nothing. */
function scopeDeclaredIn(node: TreeNode, scope: LexicalScope): LexicalScope | null {
  const pattern = patternAround(node);
  const holder = parentOf(pattern);
  if (holder.type.startsWith('Import') && fieldOf(holder, 'local') === node) return scope;
  if (fieldOf(holder, 'param') === pattern) return scope;
  if (hasParameters(holder) && (fieldOf(holder, 'params') as TreeNode[]).includes(pattern)) return scope;
  if (fieldOf(holder, 'id') !== pattern || holder.type === 'TSEnumMember') return null;
  if (hasParameters(holder)) return holder.type === 'FunctionExpression' ? scope : scope.outer;
  let own = scope;
  if (holder.type === 'VariableDeclarator' && (parentOf(holder) as TSESTree.VariableDeclaration).kind === 'var')
    while (!own.holdsVars) own = own.outer!;
  return own;
}

function isAssigned(node: TreeNode): boolean {
  const pattern = patternAround(node);
  const holder = parentOf(pattern);
  return holder.type === 'AssignmentExpression' && holder.left === pattern && holder.operator === '=';
}

export function variablesIn(program: TreeNode): Names {
  const top: LexicalScope = { outer: null, holdsVars: true, variables: new Map() };
  const [nodes, mentions] = [[] as TreeNode[], [] as [TSESTree.Identifier, LexicalScope][]];
  walk(program, top, (node, parent, scope) => {
    Object.assign(node, { [PARENT]: parent });
    nodes.push(node);
    if (node.type === 'Identifier' || node.type === 'JSXIdentifier') {
      const own = scopeDeclaredIn(node, scope);
      if (own && !own.variables.get(node.name)?.sites.push(node))
        own.variables.set(node.name, { isTop: own === top, sites: [node] });
      if (!own && !isLabel(node, parent)) mentions.push([node as TSESTree.Identifier, scope]);
      return scope;
    }
    const opens = hasParameters(node) || node.type === 'ClassExpression' || BLOCK.test(node.type);
    return opens ? { outer: scope, holdsVars: isFunction(node), variables: new Map() } : scope;
  });
  const references = new Map<TreeNode, Variable | null>();
  for (const [node, scope] of mentions) {
    let own: LexicalScope | null = scope;
    while (own && !own.variables.has(node.name)) own = own.outer;
    const variable = own?.variables.get(node.name) ?? null;
    if (isAssigned(node)) variable?.sites.push(node);
    else references.set(node, variable);
  }
  return { nodes, references, top: top.variables };
}

/** The keys that lead from a whole pattern to one of its names, each with its node. Null past a list or a rest. */
export function keysTo(name: TreeNode, pattern: TreeNode): [key: string, node: TreeNode][] | null {
  const keys: [string, TreeNode][] = [];
  for (let node = name; node !== pattern; node = parentOf(node)) {
    const holder = parentOf(node);
    if (holder.type === 'ArrayPattern' || holder.type === 'RestElement') return null;
    if (holder.type !== 'Property') continue;
    const key = keyName(holder.key, holder.computed);
    if (key === undefined) return null;
    keys.unshift([key, holder]);
  }
  return keys;
}
