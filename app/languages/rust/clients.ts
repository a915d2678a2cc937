import { type Imports, type NameRules, addImport, addMembers, qualifiedAt, usageByNames } from '../qualified-names';
import { type TokenTree, splitTrees } from '../token-trees';
import { type Clients, spelling } from '../usage';
import { readRust } from './read';

/** One branch of a `use`, such as `a::b as c`, `a::*` or `a::{…}`. `holder` is what stands before it. */
function readBranch(trees: TokenTree[], holder: number | undefined, holderName: string, imports: Imports): void {
  const { usage, bound, wildcards } = imports;
  const parts = qualifiedAt(trees, trees[0]?.text === '::' ? 1 : 0, '::').filter(({ text }) => text !== 'self');
  const [first, last] = [parts[0], trees.at(-1)!];
  const start = holder ?? (first && (bound.get(first.text) ?? addImport(usage, first.text, first.line)));
  const target = start === undefined ? start : addMembers(usage, start, parts.slice(holder === undefined ? 1 : 0));
  const name = parts.at(-1)?.text ?? holderName;
  if (last.text === '{') for (const branch of splitTrees(last.inner(), ',')) readBranch(branch, target, name, imports);
  else if (target === undefined) return;
  else if (last.text === '*') wildcards.push(target);
  else bound.set(trees.at(-2)?.text === 'as' ? last.text : name, target);
}

const RULES: NameRules = {
  separator: '::',
  readImport(trees, at, imports) {
    const isCrate = trees[at]!.text === 'extern' && trees[at + 1]?.text === 'crate';
    if (!isCrate && (trees[at]!.text !== 'use' || trees[at + 1]?.text === '<')) return undefined;
    let end = at;
    while (end < trees.length && trees[end]!.text !== ';') end++;
    const branch = trees.slice(at + (isCrate ? 2 : 1), end);
    if (branch.length > 0) readBranch(branch, undefined, '', imports);
    return end;
  },
  moduleParts: (parts) => Number(parts.length > 1),
};

export const RUST_CLIENTS: Clients = {
  files: /\.rs$/,
  separator: '::',
  spells: spelling(''),
  importName: (name) => name.replaceAll('-', '_'),
  usageOf: (text) => usageByNames(text, readRust, RULES),
};
