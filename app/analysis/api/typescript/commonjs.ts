import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field, push, unquoted } from '../read-source';
import { bindingOf } from './bindings';
import type { Container, Reading } from './container';
import { lineOf } from './members';

const EXPORTS = /^(?:module\.)?exports$/;
/** Ways to export that name no name. */
const DYNAMIC =
  /\bexports\[[^"']|Object\.(?:assign|defineProperties)\(\s*(?:module\.)?exports\b|defineProperty\(\s*exports,\s*[^"'\s]/;

function exportObject(object: SyntaxNode, container: Container, reading: Reading): void {
  for (const each of childrenOf(object).filter(({ type }) => type !== 'comment')) {
    const key = each.type === 'shorthand_property_identifier' ? each : (field(each, 'key') ?? field(each, 'name'));
    const spread = each.type === 'spread_element' && bindingOf(each.firstNamedChild!, reading);
    if (spread && 'from' in spread) container.stars.push(spread.from);
    else if (!key || key.type === 'computed_property_name') container.open = true;
    else if (key === each) push(container.exports, key.text, { line: lineOf(each, reading), alias: key.text });
    else push(container.exports, unquoted(key), bindingOf(field(each, 'value') ?? each, reading));
  }
}

function readAssignment(node: SyntaxNode, container: Container, reading: Reading, holders: Set<string>): void {
  const [left, right] = [field(node, 'left')!, field(node, 'right')!];
  const holder = field(left, 'object')?.text ?? '';
  if (left.text === 'module.exports') {
    const value = right.type === 'assignment_expression' ? field(right, 'right')! : right;
    const binding = bindingOf(value, reading);
    if (value.type === 'object') exportObject(value, container, reading);
    else if ('from' in binding && binding.name === '*') container.stars.push(binding.from);
    else if (!/^(?:\w+\.)?_*toCommonJS\(/.test(value.text)) {
      container.assigned = binding;
      container.open = true;
    }
  } else if (EXPORTS.test(holder) || holders.has(holder)) {
    const key = field(left, 'property') ?? field(left, 'index');
    const name = key?.type === 'property_identifier' || key?.type === 'string' ? unquoted(key) : '__esModule';
    // A compiler first sets every export to undefined, so the last assignment is the one that tells.
    if (name !== '__esModule')
      container.exports.set(name, [{ ...bindingOf(right, reading), line: lineOf(node, reading) }]);
  }
}

function readCall(node: SyntaxNode, container: Container, reading: Reading): void {
  const callee = field(node, 'function')!.text;
  if (!/(?:defineProperty|__exportStar|__reExport|\b_+export)$/.test(callee)) return;
  const [first, second] = childrenOf(field(node, 'arguments'));
  if (!first || !second) return;
  if (callee.endsWith('defineProperty')) {
    const named = EXPORTS.test(first.text) && second.type === 'string' && unquoted(second) !== '__esModule';
    if (named) container.exports.set(unquoted(second), [bindingOf(second, reading)]);
  } else if (second.type === 'object') {
    for (const pair of childrenOf(second))
      if (field(pair, 'key'))
        container.exports.set(unquoted(field(pair, 'key')), [bindingOf(field(pair, 'key')!, reading)]);
  } else {
    const target = [first, second].map((each) => bindingOf(each, reading)).find((binding) => 'from' in binding);
    if (target) container.stars.push(target.from);
    else container.open = true;
  }
}

/** Adds what a script exports the CommonJS way. */
export function readCommonJs(root: SyntaxNode, text: string, container: Container, reading: Reading): void {
  if (container.isModule || !/\bexports\b/.test(text)) return;
  // In a bundle, the inner modules have an `exports` of their own.
  const isOwn = (node: SyntaxNode) => {
    let functions = 0;
    for (let outer = node.parent; outer; outer = outer.parent) if (field(outer, 'parameters')) functions++;
    return functions <= 1;
  };
  const holders = new Set(/^module\.exports\s*=\s*([\w$]+);?$/m.exec(text)?.slice(1));
  const start = new RegExp(
    `(?:(?:module\\.)?exports|Object\\.defineProperty|[\\w$.]*_+(?:export|reExport)\\w*|${[...holders, 'exports'][0]!.replaceAll('$', '\\$')})\\b`,
    'y',
  );
  for (const node of root.descendantsOfType(['assignment_expression', 'call_expression']) as SyntaxNode[]) {
    start.lastIndex = node.startIndex;
    if (!start.test(text) || !isOwn(node)) continue;
    if (node.type === 'call_expression') readCall(node, container, reading);
    else readAssignment(node, container, reading, holders);
  }
  container.open ||= DYNAMIC.test(text);
}
