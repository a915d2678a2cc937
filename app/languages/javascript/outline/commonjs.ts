import type { TSESTree } from '@typescript-eslint/types';
import { type TreeNode, dottedName, endOf, isFunction, keyName, startOf, stringIn } from '../nodes';
import type { Survey } from '../survey';
import { type Outlining, addProperties, assignedValue, boundOf } from './describe';
import type { DeclarationBlock } from './model';

const EXPORTS = /^(?:module\.)?exports$/;
/** Ways to export that name no name. */
const DYNAMIC =
  /\bexports\[[^"']|Object\.(?:assign|defineProperties)\(\s*(?:module\.)?exports\b|defineProperty\(\s*exports,\s*[^"'\s]/;

function readAssignment(
  node: TSESTree.AssignmentExpression,
  block: DeclarationBlock,
  file: Outlining,
  holders: Map<TreeNode, string>,
) {
  const left = node.left as TSESTree.MemberExpression;
  const owner = dottedName(left.object) ?? '';
  const name = keyName(left.property, left.computed);
  const value = assignedValue(node);
  if (owner === 'module' && name === 'exports') {
    const holder = holders.get(value);
    const bound = holder ? { line: file.lineAt(startOf(node)), alias: holder } : boundOf(value, file);
    if (value.type === 'ObjectExpression' && !holder) addProperties(value, block, file);
    else if (!(value.type === 'CallExpression' && dottedName(value.callee)?.endsWith('toCommonJS')))
      block.assigned = bound;
  } else if (EXPORTS.test(owner) && name !== undefined && name !== '__esModule') {
    // A compiler first sets every export to undefined, so the last assignment is the one that tells.
    const bound = boundOf(value, file, file.deprecated.has(startOf(node)));
    block.exports.set(name, [{ ...bound, line: file.lineAt(startOf(node)) }]);
  }
}

/** What a getter returns, or what a property's descriptor holds. */
export function gotten(node: TreeNode): TreeNode {
  if (node.type === 'ObjectExpression') {
    const held = node.properties.find(
      (each) => each.type === 'Property' && /^(?:get|value)$/.test(keyName(each.key) ?? ''),
    );
    return held?.type !== 'Property'
      ? (node.properties[0] ?? node)
      : keyName(held.key) === 'get'
        ? gotten(held.value)
        : held.value;
  }
  if (!isFunction(node)) return node;
  const [only] = node.body.type === 'BlockStatement' ? node.body.body : [];
  return only?.type === 'ReturnStatement' ? (only.argument ?? only) : node.body;
}

function readCall(
  { callee, arguments: [first, second, third] }: TSESTree.CallExpression,
  block: DeclarationBlock,
  file: Outlining,
) {
  const called = dottedName(callee.type === 'SequenceExpression' ? callee.expressions.at(-1) : callee) ?? '';
  if (!first || !second) return;
  if (called === 'Object.defineProperty') {
    const name = stringIn(second);
    if (name !== undefined && name !== '__esModule' && EXPORTS.test(dottedName(first) ?? ''))
      block.exports.set(name, [boundOf(third ? gotten(third) : second, file)]);
  } else if (!/(?:__exportStar|__reExport|(?:^|\.)_+export)$/.test(called)) return;
  else if (second.type === 'ObjectExpression') {
    for (const each of second.properties)
      if (each.type === 'Property') block.exports.set(keyName(each.key) ?? '', [boundOf(gotten(each.value), file)]);
  } else {
    const target = [first, second].map((each) => boundOf(each, file)).find((bound) => 'from' in bound);
    if (target) block.stars.push(target.from);
    else block.open = true;
  }
}

/** Babel writes `export *` as `Object.keys(_module).forEach(…)`. Gives the module, for such a statement. */
function starredBy(statement: TreeNode, { locals }: DeclarationBlock, { text }: Outlining): string | undefined {
  const call = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  const keys = call?.type === 'CallExpression' && call.callee.type === 'MemberExpression' && call.callee.object;
  if (!keys || keys.type !== 'CallExpression' || dottedName(keys.callee) !== 'Object.keys') return undefined;
  const bound = locals.get(dottedName(keys.arguments[0]) ?? '')?.[0];
  const copies = /defineProperty\(exports, key\b|exports\[key\] = /.test(text.slice(startOf(call), endOf(call)));
  return copies && bound && 'from' in bound && bound.name === '*' ? bound.from : undefined;
}

/** Adds what a script exports the CommonJS way. */
export function readCommonJs(
  { outermost }: Survey,
  statements: TreeNode[],
  block: DeclarationBlock,
  file: Outlining,
): void {
  if (block.isModule || !file.text.includes('exports')) return;
  // In `var app = module.exports = {}`, the variable is what is exported.
  const holders = new Map<TreeNode, string>();
  for (const { id, init } of statements.flatMap((each) =>
    each.type === 'VariableDeclaration' ? each.declarations : [],
  ))
    if (id.type === 'Identifier' && init?.type === 'AssignmentExpression') holders.set(assignedValue(init), id.name);
  for (const node of outermost.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (node.type === 'CallExpression') readCall(node, block, file);
    else readAssignment(node, block, file, holders);
  }
  let from = 0;
  for (const statement of statements) {
    const module = starredBy(statement, block, file);
    if (module === undefined) continue;
    block.stars.push(module);
    block.open ||= DYNAMIC.test(file.text.slice(from, startOf(statement)));
    from = endOf(statement);
  }
  block.open ||= DYNAMIC.test(file.text.slice(from));
}
