import { type Entry, bytesOf } from '../archive/entry';
import { COMMENT, LITERAL, type Language, type Roles, keepComments, lineEndAt, lineStartAt } from './language';
import { languageOf } from './languages';
import { parserFor } from './parser';

/** The roles of a file's characters, or why it has none. */
export type Parsed = Roles | string;

/** Real files take under a second for each megabyte. Recovering from errors can take without bound. */
const MAX_PARSE_MS = 30_000;
const NO_PARSE = 'it does not parse';
/** A deprecation's text runs to the next tag or blank line. */
const DEPRECATION = /@deprecated\b[^\n]*(?:\n[ \t]*\*[ \t]+[^@\s][^\n]*)*/gi;
/** Control, zero-width and direction characters make a comment look like something else. */
// oxlint-disable-next-line no-control-regex
const DISGUISES = /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069]/g;

function keepDirectives(text: string, roles: Roles, language: Language): void {
  for (const pattern of [language.directives, DEPRECATION, DISGUISES]) {
    let keptTo = 0;
    for (const { index, 0: match } of text.matchAll(pattern)) {
      if (index < keptTo || roles[index] !== COMMENT) continue;
      keptTo = lineEndAt(text, index + match.length);
      keepComments(roles, lineStartAt(text, index), keptTo);
    }
  }
}

async function rolesByGrammar(text: string, language: Language): Promise<Parsed> {
  const parser = await parserFor(language.grammar);
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return 'it took too long to parse';
  }
  const roles = new Uint8Array(text.length);
  try {
    if (tree.rootNode.hasError) return NO_PARSE;
    let covered = 0;
    for (const node of tree.rootNode.descendantsOfType([...language.comments, ...language.literals])) {
      // TypeScript's keyword `string` has the same type name as a string.
      if (node!.startIndex < covered || !node!.isNamed) continue;
      covered = node!.endIndex;
      roles.fill(language.comments.includes(node!.type) ? COMMENT : LITERAL, node!.startIndex, covered);
    }
  } finally {
    tree.delete();
  }
  return roles;
}

export async function rolesOf(text: string, language: Language): Promise<Parsed> {
  let roles = await rolesByGrammar(text, language);
  if (roles === NO_PARSE && language.unknownWords) {
    const simpler = text.replace(language.unknownWords, (word) => ' '.repeat(word.length));
    if (simpler !== text) roles = await rolesByGrammar(simpler, language);
  }
  if (typeof roles === 'string') return roles;
  const doubt = language.refine?.(text, roles);
  if (doubt) return doubt;
  keepDirectives(text, roles, language);
  return roles;
}

/** For an entry whose path has a language. A byte-order mark counts as a character. */
export function parseEntry(entry: Entry): Promise<Parsed> {
  return rolesOf(bytesOf(entry).toString(), languageOf(entry.path)!);
}
