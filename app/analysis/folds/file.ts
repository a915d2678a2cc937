import { createHash } from 'node:crypto';
import { diffOf } from '../../diff/pair';
import { breathe } from '../../engine/pacing';
import { SIDES } from '../../model/report';
import { codeLines, keyOf, tokensOf } from '../../syntax/tokens';
import { foldCodeless, markUncovering } from './comments';
import { foldFormatting } from './formatting';
import { foldManifest } from './manifests';
import { markMoves } from './moves';
import { type Copy, moduleOf } from './other-builds';
import { foldRecord } from './record';
import { lenderFor } from './repeats/borrowing';
import { type Choice, choiceOf, neighbour } from './repeats/candidates';
import { type Edit, type Sheet, linesIn } from './sheet';
import { foldSourceMap } from './source-maps';
import { foldSubstitutions } from './substitutions';

/** Each says whether the file is of its kind, in which case no other fold applies. */
const SPECIAL_FILES: readonly ((sheet: Sheet) => boolean)[] = [foldManifest, foldRecord, foldSourceMap];

/** A longer line is minified. Nobody can check it against an example, and it is what runs. */
const MAX_LINE_CHARACTERS = 1000;

/** What is left of a file for the folds that look across files. */
export interface Leftovers {
  copies: Copy[];
  choices: Choice[];
}

async function editsOf(sheet: Sheet): Promise<Edit[]> {
  const { changes } = diffOf(sheet.pair);
  if (sheet.language) markUncovering(sheet, changes);
  const edits: Edit[] = [];
  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    await breathe();
    const edit = foldCodeless(sheet, {
      within: { old: [oldStart, oldEnd], new: [newStart, newEnd] },
      old: codeLines(sheet.sources.old, oldStart, oldEnd),
      new: codeLines(sheet.sources.new, newStart, newEnd),
    });
    if (edit.old.length + edit.new.length > 0) edits.push(edit);
  }
  return edits;
}

function isMinified({ sources }: Sheet, edit: Edit): boolean {
  return SIDES.some((side) => {
    const { starts } = sources[side];
    return edit[side].some(({ index }) => starts[index + 1]! - starts[index]! > MAX_LINE_CHARACTERS);
  });
}

function copyOf(sheet: Sheet, edit: Edit): Copy {
  const { pair, labels, language } = sheet;
  const tokens = SIDES.map((side) => keyOf(tokensOf(edit[side], language)));
  const place = edit.old.length > 0 && edit.new.length > 0 ? '' : neighbour(sheet, edit, -1);
  const key = createHash('sha256').update(keyOf([moduleOf(pair.path), language?.family ?? '', place, ...tokens]));
  return { path: pair.path, labels, lines: linesIn(edit), key: key.digest('base64') };
}

/** Makes the folds that need only this file. */
export async function foldFile(sheet: Sheet, file: number): Promise<Leftovers> {
  const leftovers: Leftovers = { copies: [], choices: [] };
  if (SPECIAL_FILES.some((fold) => fold(sheet))) return leftovers;
  const changed = await editsOf(sheet);
  const edits = (sheet.language ? foldFormatting(sheet, changed) : changed).flatMap((edit) =>
    foldSubstitutions(sheet, edit),
  );
  markMoves(sheet, edits);
  const lender = lenderFor(sheet);
  for (const edit of edits) {
    await breathe();
    if (isMinified(sheet, edit)) continue;
    leftovers.copies.push(copyOf(sheet, edit));
    leftovers.choices.push(choiceOf(sheet, file, edit, lender));
  }
  return leftovers;
}
