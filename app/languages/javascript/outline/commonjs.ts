import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { dottedName, keyName, startOf, stringIn } from '../nodes';
import type { Survey } from '../survey';
import { type Outlining, boundOf } from './describe';
import type { Block } from './model';

const EXPORTS = /^(?:module\.)?exports$/;
/** Ways to export that name no name. */
const DYNAMIC =
  /\bexports\[[^"']|Object\.(?:assign|defineProperties)\(\s*(?:module\.)?exports\b|defineProperty\(\s*exports,\s*[^"'\s]/;

function exportObject({ properties }: TSESTree.ObjectExpression, block: Block, file: Outlining): void {
  for (const each of properties) {
    const bound = boundOf(each.type === 'Property' ? each.value : each.argument, file);
    const name = each.type === 'Property' ? keyName(each.key, each.computed) : undefined;
    if (name !== undefined) addTo(block.exports, name, bound);
    else if (each.type === 'SpreadElement' && 'from' in bound) block.stars.push(bound.from);
    else block.open = true;
  }
}

function readAssignment(node: TSESTree.AssignmentExpression, block: Block, file: Outlining, holder: string): void {
  const left = node.left as TSESTree.MemberExpression;
  const owner = dottedName(left.object) ?? '';
  const name = keyName(left.property, left.computed);
  if (owner === 'module' && name === 'exports') {
    const value = node.right.type === 'AssignmentExpression' ? node.right.right : node.right;
    const bound = boundOf(value, file);
    if (value.type === 'ObjectExpression') exportObject(value, block, file);
    else if ('from' in bound && bound.name === '*') block.stars.push(bound.from);
    else if (!(value.type === 'CallExpression' && dottedName(value.callee)?.endsWith('toCommonJS'))) {
      block.assigned = bound;
      block.open = true;
    }
  } else if ((EXPORTS.test(owner) || owner === holder) && name !== undefined && name !== '__esModule') {
    // A compiler first sets every export to undefined, so the last assignment is the one that tells.
    block.exports.set(name, [{ ...boundOf(node.right, file), line: file.lineAt(startOf(node)) }]);
  }
}

function readCall({ callee, arguments: [first, second] }: TSESTree.CallExpression, block: Block, file: Outlining) {
  const called = dottedName(callee.type === 'SequenceExpression' ? callee.expressions.at(-1) : callee) ?? '';
  if (!first || !second) return;
  if (called === 'Object.defineProperty') {
    const name = stringIn(second);
    if (name !== undefined && name !== '__esModule' && EXPORTS.test(dottedName(first) ?? ''))
      block.exports.set(name, [boundOf(second, file)]);
  } else if (!/(?:__exportStar|__reExport|(?:^|\.)_+export)$/.test(called)) return;
  else if (second.type === 'ObjectExpression') {
    for (const each of second.properties)
      if (each.type === 'Property') block.exports.set(keyName(each.key) ?? '', [boundOf(each.key, file)]);
  } else {
    const target = [first, second].map((each) => boundOf(each, file)).find((bound) => 'from' in bound);
    if (target) block.stars.push(target.from);
    else block.open = true;
  }
}

/** Adds what a script exports the CommonJS way. */
export function readCommonJs({ outermost }: Survey, block: Block, file: Outlining): void {
  if (block.isModule || !file.text.includes('exports')) return;
  const holder = /^module\.exports\s*=\s*([\w$]+);?$/m.exec(file.text)?.[1] ?? 'exports';
  for (const node of outermost.toSorted((a, b) => startOf(a) - startOf(b))) {
    if (node.type === 'CallExpression') readCall(node, block, file);
    else readAssignment(node, block, file, holder);
  }
  block.open ||= DYNAMIC.test(file.text);
}
