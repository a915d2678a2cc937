import { diffStrings } from '../../core/diff/sequence';
import type { FoldKind } from '../../model/folds';
import { type CodeLine, keyOfTokens, lineText } from '../../languages/tokens';
import { chunkNames } from './chunk-names';
import { foldSameCode } from './comments';
import { ownVersion } from './own-version';
import { type Edit, type FoldInput, type Neighbours, label, linesIn } from './input';

/** A fold for lines in which one known text took the place of another. */
export interface Substitution {
  kind: FoldKind;
  /** Gets a literal or a directive of parsed code, or a whole line of any other file. */
  apply(text: string, input: FoldInput, neighbours: () => Neighbours): string;
}

const SUBSTITUTIONS: readonly Substitution[] = [ownVersion, chunkNames];
const NEAR_TOKENS = 8;

function piecesOf(input: FoldInput, side: 'old' | 'new', line: CodeLine): string[] {
  return input.language ? line.tokens : [lineText(input.sources[side], line.index)];
}

function substituted(input: FoldInput, line: CodeLine): { key: string; kind: FoldKind | null } {
  let kind: FoldKind | null = null;
  const pieces = piecesOf(input, 'old', line).map((piece, at, all) => {
    if (input.language && !line.isDirective && !/["'`\n]/.test(piece)) return piece;
    const neighbours = () => ({
      before: all.slice(Math.max(0, at - NEAR_TOKENS), at).join(' '),
      after: all[at + 1] ?? '',
    });
    return SUBSTITUTIONS.reduce((text, substitution) => {
      const result = substitution.apply(text, input, neighbours);
      if (result !== text) kind ??= substitution.kind;
      return result;
    }, piece);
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
  const end = { oldStart: edit.old.length, oldEnd: 0, newEnd: 0 };
  let [i, j] = [0, 0];
  for (const change of [...changes, end]) {
    for (; i < change.oldStart; i++, j++) {
      const twins = { old: [edit.old[i]!], new: [edit.new[j]!] };
      const { kind } = expected[i]!;
      if (kind) label(input.labels, linesIn(twins), { fold: kind });
      else if (input.language) foldSameCode(input, twins);
    }
    [i, j] = [change.oldEnd, change.newEnd];
  }
  return changes.map(({ oldStart, oldEnd, newStart, newEnd }) => ({
    within: edit.within,
    old: edit.old.slice(oldStart, oldEnd),
    new: edit.new.slice(newStart, newEnd),
  }));
}
