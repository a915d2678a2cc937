// Shapes of code that both the uses of a project and the links of a package look for.
import type { TSESTree } from '@typescript-eslint/types';
import { type TreeNode, dottedName, keyName, stringIn } from '../nodes';
import { parentOf } from './names';

const INTEROP = /(?:^|\.)_+(?:import(?:Star|Default)|toESM|toCommonJS|interop\w+)$/;

/** The expression whose value this one has, past `await`, a cast or a compiler's wrapper for an import. */
export function innerValue(node: TreeNode): TreeNode | undefined {
  switch (node.type) {
    case 'AwaitExpression':
      return node.argument;
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSInstantiationExpression':
      return node.expression;
    case 'SequenceExpression':
      return node.expressions.at(-1);
    case 'CallExpression':
      return INTEROP.test(dottedName(node.callee) ?? '') ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}

/** For `require(…)` and `import(…)`. The module is undefined where its name is computed. */
export function loadIn(node: TreeNode): { module: string | undefined; loader: 'import' | 'require' } | undefined {
  if (node.type === 'ImportExpression') return { module: stringIn(node.source), loader: 'import' };
  if (node.type === 'TSExternalModuleReference') return { module: stringIn(node.expression), loader: 'require' };
  const isRequire =
    node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  return isRequire ? { module: stringIn(node.arguments[0]), loader: 'require' } : undefined;
}

/** The name that an import's specifier takes from its module. Undefined for the module as a whole. */
export function importedName(specifier: TSESTree.ImportClause): string | undefined {
  if (specifier.type === 'ImportSpecifier') return keyName(specifier.imported);
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : undefined;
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

/** For a target such as `exports.a`, the name that it exports. Empty for `module.exports` itself. */
export function exportedBy(target: TreeNode): string | undefined {
  const name = dottedName(target) ?? '';
  return name === 'module.exports' ? '' : /^(?:module\.)?exports\.([^.]+)$/.exec(name)?.[1];
}

export const isClass = (node: TreeNode): node is TSESTree.ClassDeclaration | TSESTree.ClassExpression =>
  node.type === 'ClassDeclaration' || node.type === 'ClassExpression';

/** The names that an exported declaration binds. */
export function declaredBy(declaration: TreeNode): string[] {
  const pending: (TreeNode | null)[] =
    declaration.type === 'VariableDeclaration'
      ? declaration.declarations.map(({ id }) => id)
      : ['id' in declaration ? (declaration.id ?? null) : null];
  for (const node of pending) {
    if (node?.type === 'ObjectPattern') for (const each of node.properties) pending.push(each);
    else if (node?.type === 'ArrayPattern') for (const each of node.elements) pending.push(each);
    else if (node?.type === 'Property') pending.push(node.value);
    else if (node?.type === 'AssignmentPattern') pending.push(node.left);
    else if (node?.type === 'RestElement') pending.push(node.argument);
  }
  return pending.flatMap((node) => (node?.type === 'Identifier' ? node.name : []));
}
