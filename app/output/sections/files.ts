import { type ReadFile, inReadingOrder } from '../../checks/read-files';
import { type Pair, describePair, diffOf } from '../../core/diff/pair';
import { fileLabel, formatCount } from '../../model/wording';
import { fileStatementsOf } from '../views/statements';
import { diffLinesOf } from '../diff-lines';
import { type Block, type Phrase, sentence } from '../document';
import { countsText } from '../stat';
import type { SectionBuilder } from './section';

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
