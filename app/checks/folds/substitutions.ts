import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { differInHash, withoutHashes } from '../../core/diff/path-keys';
import { diffStrings, eachMatch } from '../../core/diff/sequence';
import { type CodeLine, keyOfTokens, lineText } from '../../languages/tokens';
import type { FoldKind } from '../../model/folds';
import { oncePer } from '../../model/once';
import { foldSameCode } from './comments';
import { type Edit, type FoldInput, label, linesIn } from './input';
import { withOwnVersion } from './own-version';

const stemOf = (path: string) => posix.basename(path).replace(/(?:\.d)?\.\w{1,5}(?:\.map)?$/, '');

/** No bundler puts a whole digest in a name, but a program may pin one. */
const DIGEST = /[\da-f]{32}/;
/** With what makes it an address, if it is one. */
const REFERENCE = /(?::\/\/)?[\w./@-]+/g;

interface Rename {
  to: string;
  /** The folders that hold a file of the old name, each between slashes. */
  folders: string[];
}

/** By their old names, without folder and extension: the files that changed only the hash in their name. */
const renamesOf = oncePer(({ pairs }: Comparison) => {
  const renames = new Map<string, Rename>();
  for (const { old: before, new: after } of pairs) {
    if (!before || !after || before.path === after.path) continue;
    const [from, to] = [stemOf(before.path), stemOf(after.path)];
    const folder = posix.dirname(before.path);
    if (from === to || DIGEST.test(from) || !differInHash(from, to)) continue;
    if (withoutHashes(folder) !== withoutHashes(posix.dirname(after.path))) continue;
    const known = renames.get(from) ?? { to, folders: [] };
    known.folders.push(posix.normalize(`/${folder}/`));
    // A name that went two ways says nothing about either.
    renames.set(from, { ...known, to: known.to === to ? to : from });
  }
  return renames;
});

/** Only a path to the renamed file follows it: not a bare hash, and not an address on some server. */
function followed(reference: string, renames: Map<string, Rename>): string {
  const start = reference.lastIndexOf('/') + 1;
  const name = reference.slice(start);
  const stem = renames.has(name) ? name : stemOf(name);
  const rename = renames.get(stem);
  if (!rename || /^:?\/\//.test(reference) || (start === 0 && stem === name)) return reference;
  const written = posix.normalize(`/${reference.slice(0, start)}`);
  const leadsThere = rename.folders.some((folder) => folder.endsWith(written) || written.endsWith(folder));
  return leadsThere ? reference.slice(0, start) + rename.to + name.slice(stem.length) : reference;
}

const NEAR_TOKENS = 8;

function piecesOf(input: FoldInput, side: 'old' | 'new', line: CodeLine): string[] {
  return input.language ? line.tokens : [lineText(input.sources[side], line.index)];
}

/** An old line with the new version and the new names of files. In parsed code, only literals and directives get them. */
function substituted(input: FoldInput, line: CodeLine): { key: string; kind: FoldKind | null } {
  const renames = renamesOf(input.comparison);
  let kind: FoldKind | null = null;
  const pieces = piecesOf(input, 'old', line).map((piece, at, all) => {
    if (input.language && !line.isDirective && !/["'`\n]/.test(piece)) return piece;
    const neighbours = () => ({
      before: all.slice(Math.max(0, at - NEAR_TOKENS), at).join(' '),
      after: all[at + 1] ?? '',
    });
    const versioned = withOwnVersion(piece, input, neighbours);
    const renamed = renames.size === 0 ? versioned : versioned.replace(REFERENCE, (each) => followed(each, renames));
    kind ??= versioned !== piece ? 'version' : renamed !== piece ? 'chunk-names' : null;
    return renamed;
  });
  return { key: keyOfTokens(pieces), kind };
}

/** Folds the lines of an edit that have a twin once the substitutions are made, and returns what lies between them. */
export function foldSubstitutions(input: FoldInput, edit: Edit): Edit[] {
  if (edit.old.length === 0 || edit.new.length === 0) return [edit];
  // Twins have as many tokens. That spares two long minified lines all the rest.
  const sizes = new Set(edit.old.map(({ tokens }) => tokens.length));
  if (input.language && !edit.new.some(({ tokens }) => sizes.has(tokens.length))) return [edit];
  const expected = edit.old.map((line) => substituted(input, line));
  const found = edit.new.map((line) => keyOfTokens(piecesOf(input, 'new', line)));
  const changes = diffStrings(
    expected.map(({ key }) => key),
    found,
  );
  eachMatch(changes, edit.old.length, (old, now) => {
    const twins = { old: [edit.old[old]!], new: [edit.new[now]!] };
    const { kind } = expected[old]!;
    if (kind) label(input.labels, linesIn(twins), { fold: kind });
    else if (input.language) foldSameCode(input, twins);
  });
  return changes.map(({ oldStart, oldEnd, newStart, newEnd }) => ({
    within: edit.within,
    old: edit.old.slice(oldStart, oldEnd),
    new: edit.new.slice(newStart, newEnd),
  }));
}
