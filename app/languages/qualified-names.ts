// The uses in a file of Go, Rust or Java: its imports, and the qualified names that start with what they bind.
import { type Language, NO_PARSE, type Unread } from './language';
import { lineFinder } from './positions';
import { type TokenTree, isWord, tokenTreesOf } from './token-trees';
import { Usage } from './usage';

export interface Imports {
  usage: Usage;
  /** The accesses that the file's imports bind, by name. */
  bound: Map<string, number>;
  /** The imports that bring every name of something. */
  wildcards: number[];
}

export interface NameRules {
  separator: string;
  /** Reads the import that starts at this token, if one does, and returns the index after it. */
  readImport(trees: TokenTree[], at: number, imports: Imports): number | undefined;
  /** How many of the first parts of a name are a module that needs no import. */
  moduleParts?(parts: string[]): number;
}

/** The words of `a.b.c` or `a::b::c`. */
export function qualifiedAt(trees: readonly TokenTree[], at: number, separator: string): TokenTree[] {
  const parts = isWord(trees[at]) ? [trees[at]!] : [];
  for (let next = at + 1; parts.length > 0 && trees[next]?.text === separator && isWord(trees[next + 1]); next += 2)
    parts.push(trees[next + 1]!);
  return parts;
}

export function addImport(usage: Usage, module: string, line: number): number {
  return usage.add({ kind: 'import', module, loader: 'import' }, -1, line);
}

export function addMembers(usage: Usage, start: number, parts: readonly Pick<TokenTree, 'text' | 'line'>[]): number {
  return parts.reduce((of, { text, line }) => usage.add({ kind: 'member', name: text }, of, line), start);
}

const MAX_WILDCARDS = 8;

function readNames(trees: TokenTree[], imports: Imports, rules: NameRules): void {
  const { usage, bound, wildcards } = imports;
  const { separator } = rules;
  for (let at = 0; at < trees.length; at++) {
    const isMember = trees[at - 1]?.text === '.' && trees[at - 2]?.text !== '.';
    const parts = isMember ? [] : qualifiedAt(trees, at, separator);
    if (parts.length === 0) {
      readNames(trees[at]!.inner(), imports, rules);
      continue;
    }
    const names = parts.map(({ text }) => text);
    const [{ text: first, line }, inModule] = [parts[0]!, rules.moduleParts?.(names) ?? 0];
    const starts: [start: number, taken: number][] = bound.has(first)
      ? [[bound.get(first)!, 1]]
      : wildcards
          .slice(-MAX_WILDCARDS)
          .map((of) => [usage.add({ kind: 'member', name: first, guessed: true }, of, line), 1]);
    if (!bound.has(first) && inModule > 0)
      starts.push([addImport(usage, names.slice(0, inModule).join(separator), line), inModule]);
    const isMacro =
      trees[at + 2 * parts.length - 1]?.text === '!' && '([{'.includes(trees[at + 2 * parts.length]?.text ?? ' ');
    if (isMacro && parts.length > 1) parts.push({ ...parts.at(-1)!, text: `${parts.pop()!.text}!` });
    // Java's constructor has the name of its class.
    const more = trees[at - 1]?.text === 'new' && trees[at + 2 * parts.length - 1]?.text === '(' ? [parts.at(-1)!] : [];
    for (const [start, taken] of starts)
      usage.add({ kind: 'value' }, addMembers(usage, start, [...parts.slice(taken), ...more]), parts.at(-1)!.line);
    at += 2 * parts.length - 2;
  }
}

/** The tokens without the imports among them, at any depth. */
function withoutImports(trees: TokenTree[], imports: Imports, rules: NameRules): TokenTree[] {
  const rest: TokenTree[] = [];
  for (let at = 0; at < trees.length;) {
    const after = rules.readImport(trees, at, imports);
    if (after === undefined) {
      const inner = withoutImports(trees[at]!.inner(), imports, rules);
      rest.push({ ...trees[at]!, inner: () => inner });
    }
    at = after ?? at + 1;
  }
  return rest;
}

export async function usageByNames(text: string, read: Language['read'], rules: NameRules): Promise<Usage | Unread> {
  const reading = await read(text, lineFinder(text));
  if ('unread' in reading) return reading;
  const imports: Imports = { usage: new Usage(), bound: new Map(), wildcards: [] };
  readNames(withoutImports(tokenTreesOf(text, reading.kinds), imports, rules), imports, rules);
  imports.usage.isPartial = reading.doubt === NO_PARSE;
  return imports.usage;
}
