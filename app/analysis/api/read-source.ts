import { textOf } from '../../archive/entry';
import { causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { formatBytes } from '../../model/wording';
import type { Grammar } from '../../syntax/grammars';
import type { SyntaxNode } from '../../syntax/parser';
import { withoutProse } from './prose';
import type { Sources } from './surface';

/** A syntax tree takes up to forty times the memory of its text. */
export const MAX_PARSED_BYTES = 16 * MIB;

export const childrenOf = (node: SyntaxNode | null | undefined): SyntaxNode[] =>
  (node?.namedChildren ?? []) as SyntaxNode[];
export const field = (node: SyntaxNode | null | undefined, name: string): SyntaxNode | null =>
  node?.childForFieldName(name) ?? null;
export const unquoted = (node: SyntaxNode | null | undefined): string => node?.text.replace(/^["'`]|["'`]$/g, '') ?? '';

export function push<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

/** Reads one file. Null, with a record of the reason, when it cannot be read. */
export function readSource<T>(
  sources: Sources,
  path: string,
  grammar: Grammar,
  read: (root: SyntaxNode, text: string) => T,
): T | null {
  const entry = sources.entries.get(path)!;
  const degrade = (reason: string) => sources.degraded.push({ path, stage: 'api', reason });
  try {
    if (entry.size > MAX_PARSED_BYTES) throw new Error(`it is larger than ${formatBytes(MAX_PARSED_BYTES)}`);
    const text = withoutProse(path, textOf(entry));
    return sources.parse(
      grammar,
      text,
      (root) => {
        if (root.hasError && !sources.isUnchanged(path))
          degrade('It does not parse in full, so some API changes in it may be missed.');
        return read(root, text);
      },
      path,
    );
  } catch (error) {
    degrade(`Its API was not compared: ${causeOf(error)}.`);
    return null;
  }
}
