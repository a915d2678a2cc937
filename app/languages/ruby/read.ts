import { CODE, COMMENT, EMBEDDED, type Kinds, LITERAL, keepSpacing } from '../kinds';
import { NO_PARSE, type Reading } from '../language';
import { lineEndAt } from '../positions';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { rubySketches } from './sketch';

/** After a method's name these open a literal. After a local variable they are operators. */
const TWO_WAYS = /(?<![\p{ID_Continue}.@$])([\p{ID_Start}_]\p{ID_Continue}*)(?:[ \t]|\\\r?\n)+(?=[/%?]|<<)/gu;
const KEYWORD = /^(?:and|or|not|if|elsif|unless|while|until|when|case|in|then|else|do|return|class)$/;

/** The names that may be local variables somewhere in the file. The grammar does not keep track of them. */
function possibleLocals(text: string, root: SyntaxNode): Set<string> {
  const methods = new Set(
    nodesOf(root, ['call', 'method', 'singleton_method']).map(
      (node) => (node.childForFieldName('method') ?? node.childForFieldName('name'))?.startIndex,
    ),
  );
  const written = nodesOf(root, ['identifier', 'hash_key_symbol']).filter((node) => !methods.has(node.startIndex));
  // A named group of a pattern, and a quoted key of a hash pattern, bind a variable too.
  const bound = Array.from(text.matchAll(/\(\?[<'](\w+)|["'](\w+)["']:/g), ([, group, key]) => (group ?? key)!);
  return new Set([...written.map((node) => node.text), ...bound]);
}

function readsTwoWays(text: string, kinds: Kinds, root: SyntaxNode): boolean {
  let locals: Set<string> | undefined;
  for (const { index, 0: match, 1: name } of text.matchAll(TWO_WAYS)) {
    const sign = index + match.length;
    if (kinds[index] !== CODE || KEYWORD.test(name!)) continue;
    if (kinds[sign] === CODE) {
      if (!/^(?:[/%?]|<<)[\s=]/.test(text.slice(sign, sign + 3))) return true;
    } else if (/^(?:it|_\d)$/.test(name!) || (locals ??= possibleLocals(text, root)).has(name!)) return true;
  }
  return false;
}

/** The grammar also takes a block comment whose marks do not start their lines. */
function hasLooseBlockComment(text: string, root: SyntaxNode): boolean {
  if (!text.includes('=begin')) return false;
  return nodesOf(root, ['comment']).some(({ text: comment, startPosition }) => {
    if (comment.startsWith('#')) return false;
    const end = /\n=end(?:[ \t\r\n]|$)/.exec(comment);
    return startPosition.column > 0 || !/^=begin[ \t\r\n]/.test(comment) || end?.index !== comment.lastIndexOf('\n');
  });
}

/** `f -1` is a call and `f - 1` a subtraction, so spacing inside a line is content. */
function keepLayout(text: string, kinds: Kinds): void {
  for (const { index, 0: space } of text.matchAll(/(?<=\S)[ \t]+(?=\S)/g)) {
    const end = index + space.length;
    if (kinds[index] === CODE && kinds[end] !== COMMENT) keepSpacing(kinds, index, end);
  }
  // A comment that touches a sign makes it a prefix of the next line, so its `#` joins the sign's token.
  for (const { index } of text.matchAll(/[-+*&/%<:.?]#/g))
    if (kinds[index] === CODE && kinds[index + 1] === COMMENT) kinds.fill(LITERAL | EMBEDDED, index, index + 2);
  for (const { index, 0: ending } of text.matchAll(/\\\r?\n/g))
    if (contextIsCode(kinds[index]!)) keepSpacing(kinds, index, lineEndAt(text, index + ending.length) + 1);
}

const contextIsCode = (kind: number) => kind !== COMMENT && kind !== LITERAL;

/** A leading dot continues the line above across comments, but not across a blank line. `__END__` must stand alone. */
function breaksALine(text: string, kinds: Kinds): boolean {
  let [afterBlank, at] = [false, 0];
  for (const line of text.split('\n')) {
    const code = line.trimStart();
    const kind = kinds[at + line.length - code.length];
    if (kind === CODE && afterBlank && /^&?\.(?!\.)/.test(code)) return true;
    if (kind !== COMMENT && code.startsWith('__END__') && !/^__END__\r?$/.test(line)) return true;
    if (kind !== COMMENT || code.startsWith('=')) afterBlank = code === '' || kind === COMMENT;
    if (kind === COMMENT && /^__END__\r?$/.test(line)) return true;
    at += line.length + 1;
  }
  return false;
}

/** The grammar lets spaces follow the word that ends a heredoc. To Ruby that line is more of its text. */
function hasLooseHeredoc(text: string, root: SyntaxNode): boolean {
  const isLoose = ({ text: word, endIndex }: SyntaxNode) => /\s$/.test(word) || /[^\r\n]/.test(text.charAt(endIndex));
  return text.includes('<<') && nodesOf(root, ['heredoc_end']).some(isLoose);
}

function refine(text: string, kinds: Kinds, root: SyntaxNode): string | null {
  if (hasLooseBlockComment(text, root) || hasLooseHeredoc(text, root) || breaksALine(text, kinds)) return NO_PARSE;
  if (readsTwoWays(text, kinds, root)) return 'a sign in it may be an operator or open a literal';
  keepLayout(text, kinds);
  return null;
}

export const readRuby = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'ruby',
    sketches: rubySketches,
    comments: ['comment'],
    literals: [
      ...'string subshell regex character delimited_symbol string_array symbol_array'.split(' '),
      ...'heredoc_beginning heredoc_body uninterpreted'.split(' '),
    ],
    definitions: {
      method: 'method',
      singleton_method: 'method',
      class: 'class',
      module: 'namespace',
      assignment: 'constant',
    },
    nameOf: (node) => (node.firstChild?.type === 'constant' ? node.firstChild.text : undefined),
    refine,
  });
