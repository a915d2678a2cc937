import type { Region } from '../regions';
import { type SyntaxNode, nodesOf } from '../tree-sitter';

/** `any(test, …)` and `not(test)` are also true outside tests. */
const ONLY_IN_TESTS = /^#!?\[(?:test|bench|cfg\((?:test|all\((?:[\w="-]+,)*test(?:,.*)?\))\))\]$/;
const BEFORE_ITEM = /^(?:attribute_item|(?:line|block)_comment)$/;

/** The items that are compiled for tests alone, each with its attributes. */
export function testRegionsOf(root: SyntaxNode): Region[] {
  const regions: Region[] = [];
  for (const attribute of nodesOf(root, ['attribute_item', 'inner_attribute_item'])) {
    if (attribute.startIndex < (regions.at(-1)?.end ?? 0)) continue;
    if (!ONLY_IN_TESTS.test(attribute.text.replace(/\s/g, ''))) continue;
    let [first, last] = [attribute, attribute];
    if (attribute.type === 'inner_attribute_item') first = last = attribute.parent!;
    else {
      while (first.previousNamedSibling?.type === 'attribute_item') first = first.previousNamedSibling;
      while (BEFORE_ITEM.test(last.type) && last.nextNamedSibling) last = last.nextNamedSibling;
    }
    regions.push({ role: 'tests', start: first.startIndex, end: last.endIndex });
  }
  return regions;
}
