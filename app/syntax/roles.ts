import type { Tree } from '@vscode/tree-sitter-wasm';
import { type Entry, bytesOf } from '../archive/entry';
import { type Abridged, abridge } from './abridge';
import { COMMENT, LITERAL, type Language, type Roles, keepComments, lineEndAt, lineStartAt } from './language';
import { languageOf } from './languages';
import { parserFor } from './parser';
import { Reparser } from './reparser';

/** The roles of a file's characters, or why it has none. */
export type Parsed = Roles | string;

/** Real files take under a second for each megabyte. Recovering from errors can take without bound. */
const allowedMs = (text: string) => 5000 + text.length / 300;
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

function rolesIn(tree: Tree, { text, cuts }: Abridged, language: Language): Parsed {
  if (tree.rootNode.hasError) return NO_PARSE;
  const roles = new Uint8Array(cuts.reduce((length, { saved }) => length + saved, text.length));
  let [covered, nextCut, shift] = [0, 0, 0];
  for (const node of tree.rootNode.descendantsOfType([...language.comments, ...language.literals])) {
    // TypeScript's keyword `string` has the same type name as a string.
    if (node!.startIndex < covered || !node!.isNamed) continue;
    const start = node!.startIndex + shift;
    if (cuts[nextCut]?.at === node!.startIndex) shift += cuts[nextCut++]!.saved;
    covered = node!.endIndex;
    roles.fill(language.comments.includes(node!.type) ? COMMENT : LITERAL, start, covered + shift);
  }
  return nextCut === cuts.length ? roles : NO_PARSE;
}

async function rolesByGrammar(reading: Abridged, language: Language, reparser: Reparser): Promise<Parsed> {
  const parser = await parserFor(language.grammar);
  const deadline = performance.now() + allowedMs(reading.text);
  const read = (tree: Tree | null) => {
    if (tree) return rolesIn(tree, reading, language);
    parser.reset();
    return performance.now() > deadline ? 'it took too long to parse' : NO_PARSE;
  };
  return reparser.parse(parser, language.grammar, reading.text, read, {
    progressCallback: ({ hasError }) => hasError || performance.now() > deadline,
  });
}

/** The texts to try in turn: abridged, whole, and without the words that the grammar lacks. */
function* readings(text: string, language: Language): Generator<Abridged> {
  const short = abridge(text, language);
  yield short;
  if (short.cuts.length > 0) yield { text, cuts: [] };
  const simpler = language.unknownWords ? text.replace(language.unknownWords, (word) => ' '.repeat(word.length)) : text;
  if (simpler !== text) yield { text: simpler, cuts: [] };
}

async function rolesOf(text: string, language: Language, reparser: Reparser): Promise<Parsed> {
  let roles: Parsed = NO_PARSE;
  for (const reading of readings(text, language))
    if ((roles = await rolesByGrammar(reading, language, reparser)) !== NO_PARSE) break;
  if (typeof roles === 'string') return roles;
  const doubt = language.refine?.(text, roles);
  if (doubt) return doubt;
  keepDirectives(text, roles, language);
  return roles;
}

/**
 * For the versions of one file, whose paths have a language. A byte-order mark counts as a character.
 * Only the first is parsed afresh.
 */
export async function parseVersions(entries: Entry[]): Promise<Parsed[]> {
  const reparser = new Reparser();
  const results: Parsed[] = [];
  try {
    for (const entry of entries)
      results.push(await rolesOf(bytesOf(entry).toString(), languageOf(entry.path)!, reparser));
    return results;
  } finally {
    reparser.close();
  }
}
