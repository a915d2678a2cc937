import { type TokenTree, isWord, splitTrees, textOfTrees } from '../../token-trees';
import type { RustAttributes } from './model';

export interface Attributed {
  attributes: RustAttributes;
  /** For the module that holds it: `#![…]`. */
  inner: RustAttributes;
  /** It is compiled for tests alone. */
  isTest: boolean;
  /** The macro that it exports, by `#[macro_export]` or a procedural macro's attribute. Empty for its own name. */
  exportedMacro?: string;
  /** The index of the first token after the attributes. */
  end: number;
}

/** The conditions that must all hold. */
function conditionsOf(trees: TokenTree[]): string[] {
  return trees[0]?.text === 'all'
    ? splitTrees(trees[1]?.inner() ?? [], ',').flatMap(conditionsOf)
    : [textOfTrees(trees)];
}

function readAttribute([name, second, third]: TokenTree[], into: RustAttributes, found: Attributed): void {
  const inner = second?.inner() ?? [];
  const word = name?.text;
  if (word === 'cfg') {
    into.conditional = true;
    for (const condition of conditionsOf(inner)) {
      found.isTest ||= condition === 'test';
      const feature = /^feature="(.*)"$/.exec(condition)?.[1];
      if (feature) (into.features ??= []).push(feature);
    }
  } else if (word === 'cfg_attr') {
    for (const each of splitTrees(inner, ',').slice(1))
      if (each[0]!.text === 'derive') readAttribute(each, into, found);
  } else if (word === 'derive') (into.derives ??= []).push(...splitTrees(inner, ',').map((path) => path.at(-1)!.text));
  else if (word === 'doc' && inner.some(({ text }) => text === 'hidden')) into.hidden = true;
  else if (word === 'deprecated') into.deprecated = true;
  else if (word === 'non_exhaustive') into.nonExhaustive = true;
  else if (word === 'path' && third) into.file = third.text.slice(1, -1);
  else if (word === 'macro_export' || word?.startsWith('proc_macro'))
    found.exportedMacro = word === 'proc_macro_derive' && isWord(inner[0]) ? inner[0]!.text : '';
}

export function attributesAt(trees: readonly TokenTree[], start: number): Attributed {
  const found: Attributed = { attributes: {}, inner: {}, isTest: false, end: start };
  while (trees[found.end]?.text === '#') {
    const isInner = trees[found.end + 1]?.text === '!';
    found.end += isInner ? 3 : 2;
    readAttribute(trees[found.end - 1]?.inner() ?? [], isInner ? found.inner : found.attributes, found);
  }
  return found;
}
