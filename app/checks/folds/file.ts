import { hash } from 'node:crypto';
import { extname } from 'node:path/posix';
import type { Comparison } from '../../core/comparison';
import { groupedBy } from '../../model/multimap';
import { oncePer } from '../../model/once';
import { SIDES, bySide } from '../../model/report';
import { type CodeLine, type SourceText, tokensOf } from '../../languages/tokens';
import { foldCodeless, foldFormatting, markUncovering } from './comments';
import { foldLineEndings } from './line-endings';
import { lineSplitterFor } from './long-lines';
import { foldManifest } from './manifests';
import { markMoves } from './moves';
import { moduleOf } from './builds';
import { type Copy, placeFinder } from './other-builds';
import { foldRecord } from './record';
import { foldRenumbered } from './renumbered';
import { copyMarkerFor } from './repeats/copied-arguments';
import { type Choice, type EditKind, choiceOf, neighbourLine } from './repeats/candidates';
import type { RuleSearch } from './repeats/rule';
import { type Edit, type FoldInput, linesIn, linesOfChange, rangesOfChange } from './input';
import { isNamedAsMap } from './source-maps';
import { foldSubstitutions } from './substitutions';

/** A longer line is minified. Nobody can check it against an example, and it is what runs. */
export const MAX_LINE_CHARACTERS = 1000;

/** What is left of a file for the folds that look across files. */
export interface UnfoldedEdits {
  copies: Copy[];
  choices: Choice[];
}

function editsOf(input: FoldInput): Edit[] {
  const changes = foldLineEndings(input);
  if (input.language) markUncovering(input, changes);
  const edits: Edit[] = [];
  const split = lineSplitterFor(input, changes);
  for (const change of changes) {
    const lines = bySide(linesOfChange(change), (own, side) => own.map((index) => split(side, index)));
    const edit = foldCodeless(input, { within: rangesOfChange(change), ...lines });
    if (edit.old.length + edit.new.length > 0) edits.push(edit);
  }
  return edits;
}

function isMinified({ sources }: FoldInput, edit: Edit): boolean {
  const hasLong = (lines: CodeLine[], { starts }: SourceText) =>
    lines.some(({ index }) => starts[index + 1]! - starts[index]! > MAX_LINE_CHARACTERS);
  return hasLong(edit.old, sources.old) || hasLong(edit.new, sources.new);
}

const pathsByModule = oncePer(({ pairs }: Comparison) => groupedBy(pairs, ({ path }) => moduleOf(path)));

function copiesOf(input: FoldInput, edits: Edit[]): Copy[] {
  const { comparison, pair, labels, language } = input;
  const module = moduleOf(pair.path);
  if (edits.length === 0 || pathsByModule(comparison).get(module)!.length === 1) return [];
  const placeOf = placeFinder(input, edits);
  return edits.map((edit) => {
    const tokens = SIDES.map((side) => tokensOf(edit[side], language));
    const above = edit.old.length > 0 && edit.new.length > 0 ? '' : neighbourLine(input, edit, -1);
    const key = hash('sha256', JSON.stringify([module, language?.family, placeOf(edit), above, tokens]), 'base64');
    return { path: pair.path, labels, lines: linesIn(edit), key };
  });
}

/** What the files of one comparison gather between them. */
export interface KnownRules {
  rules: RuleSearch['known'];
  /** By language, or by extension for plain text. */
  kinds: Map<string, Map<string, EditKind>>;
}

/** Makes the folds that need only this file. */
export function foldFile(input: FoldInput, file: number, { rules, kinds }: KnownRules): UnfoldedEdits {
  // No other fold applies to a file of one of these kinds.
  if (foldManifest(input) || foldRecord(input) || isNamedAsMap(input.pair)) return { copies: [], choices: [] };
  const changed = editsOf(input);
  const substituted = (input.language ? foldFormatting(input, changed) : changed).flatMap((edit) =>
    foldSubstitutions(input, edit),
  );
  const edits = foldRenumbered(input, substituted);
  markMoves(input, edits);
  const readable = edits.filter((edit) => !isMinified(input, edit));
  const family = input.language?.family ?? extname(input.pair.path);
  if (!kinds.has(family)) kinds.set(family, new Map());
  const search = { markCopies: copyMarkerFor(input), known: rules, kinds: kinds.get(family)! };
  return {
    copies: copiesOf(input, readable),
    choices: readable.map((edit) => choiceOf(input, file, edit, search)),
  };
}
