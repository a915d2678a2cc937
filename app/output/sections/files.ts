import { type ReadFile, inReadingOrder } from '../../checks/read-files';
import { hunkLabeller } from '../../core/diff/hunk-label';
import { type Pair, describePair, diffOf, linesOf } from '../../core/diff/pair';
import { groupIntoHunks, hunkHeader } from '../../model/changes';
import type { Sides } from '../../model/report';
import { type HunkScope, holderOf } from '../../model/roles';
import { fileLabel, formatCount } from '../../model/wording';
import { shownLines } from '../views/shown-lines';
import { fileStatementsOf } from '../views/statements';
import { type Block, type DiffLine, type Phrase, sentence } from '../document';
import { countsText } from '../stat';
import type { SectionBuilder } from './section';

/** A pair's hunks as the lines of a document. */
function diffLinesOf(pair: Pair, scopes: Sides<HunkScope[]>): DiffLine[] {
  const lines = linesOf(pair);
  if (!lines) return [];
  const [before, after] = [shownLines(lines.old), shownLines(lines.new)];
  const labelFor = hunkLabeller(lines.old);
  const out: DiffLine[] = [];
  for (const hunk of groupIntoHunks(diffOf(pair).changes, lines.old.count)) {
    out.push({
      sign: '@',
      text: `${hunkHeader(hunk)} ${holderOf(scopes, hunk.changes) ?? labelFor(hunk.oldStart)}`.trimEnd(),
    });
    let [i, j] = [hunk.oldStart, hunk.newStart];
    const contextUpTo = (end: number) => {
      while (i < end) out.push({ sign: ' ', text: before[i]!, old: ++i, new: ++j });
    };
    for (const change of hunk.changes) {
      contextUpTo(change.oldStart);
      while (i < change.oldEnd) out.push({ sign: '-', text: before[i]!, old: ++i });
      for (j = change.newStart; j < change.newEnd;) out.push({ sign: '+', text: after[j]!, new: ++j });
    }
    contextUpTo(hunk.oldEnd);
  }
  return out;
}

const anchorOf = (index: number) => `file-${index + 1}`;

function fileText(pair: Pair): Phrase[] {
  return [{ code: fileLabel(describePair(pair)) }, ` ${pair.status} ${countsText(pair)}`];
}

export const filesSection: SectionBuilder = ({ files }) => {
  const pairs = inReadingOrder(files).map(({ pair }) => pair);
  if (pairs.length === 0) return null;
  return {
    title: `Files changed (${formatCount(pairs.length)})`,
    blocks: [{ kind: 'list', items: pairs.map(fileText), anchors: pairs.map((_, index) => anchorOf(index)) }],
  };
};

function* changeBlocks(files: ReadFile[]): Generator<Block> {
  for (const [index, { pair, roles }] of files.entries()) {
    yield { kind: 'heading', text: fileText(pair), anchor: anchorOf(index) };
    const statements = fileStatementsOf(pair);
    if (statements.length > 0) yield sentence(statements.join(' '));
    if (diffOf(pair).changes.length > 0)
      yield { kind: 'diff', path: pair.path, lines: diffLinesOf(pair, roles.scopes) };
  }
}

export const changesSection: SectionBuilder = ({ complete, files }) =>
  complete && files.length > 0 ? { title: 'All changes', blocks: changeBlocks(inReadingOrder(files)) } : null;
