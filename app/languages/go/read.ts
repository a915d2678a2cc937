import { COMMENT, type Kinds, keepComments, keepSpacing } from '../kinds';
import type { Reading } from '../language';
import { lineEndAt, lineStartAt } from '../positions';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { outlineOfGo } from './outline';
import { goSketches } from './sketch';

const CGO = /^["`](?:C|\\x43|\\103|\\u0043|\\U00000043)["`]$/;
const PRAGMA = /\/\/(?:[a-z\d]+:[a-z\d]|line |[ \t]*\+\w)/g;
/** `go test` compares an example's output with the comment that follows these words. */
const OUTPUT = /\/[/*]\s*(?:unordered )?output:/gi;

/** Any comment of a file that imports "C" may be compiled, and a blank line before the import decides which. */
function keepCgo(text: string, kinds: Kinds, root: SyntaxNode): void {
  if (!/["`](?:C["`]|\\)/.test(text)) return;
  const last = nodesOf(root, ['import_spec']).findLast((spec) => CGO.test(spec.childForFieldName('path')!.text));
  if (!last) return;
  keepComments(kinds, 0, text.length);
  keepSpacing(kinds, 0, last.endIndex);
}

function refine(text: string, kinds: Kinds, root: SyntaxNode): null {
  keepCgo(text, kinds, root);
  for (const { index, 0: pragma } of text.matchAll(PRAGMA)) {
    if (kinds[index] !== COMMENT) continue;
    const [start, end] = [lineStartAt(text, index), lineEndAt(text, index)];
    keepComments(kinds, start, end);
    // A pragma counts only at the start of its line, and `+build` only with a blank line after it.
    if (text.slice(start, index).trim() === '') keepSpacing(kinds, start, index);
    const blank = pragma.includes('+') && /^\n\s*/.exec(text.slice(end, end + 200))?.[0];
    if (blank) keepSpacing(kinds, end + 1, end + blank.length);
  }
  for (const { index } of text.matchAll(OUTPUT)) {
    let end = index;
    while (kinds[end] === COMMENT || /\s/.test(text[end] ?? '')) end++;
    keepComments(kinds, index, end);
  }
  return null;
}

function nameOf(node: SyntaxNode): string | undefined {
  const receiver = node.childForFieldName('receiver');
  if (!receiver) return undefined;
  return `${nodesOf(receiver, ['type_identifier'])[0]?.text}.${node.childForFieldName('name')?.text}`;
}

export const readGo = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'go',
    outline: outlineOfGo,
    sketches: goSketches,
    comments: ['comment'],
    literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
    definitions: {
      function_declaration: 'function',
      method_declaration: 'method',
      type_spec: 'class',
      type_alias: 'type',
      const_spec: 'constant',
    },
    nameOf,
    refine,
  });
