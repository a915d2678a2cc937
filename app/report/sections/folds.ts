import { type Pair, describePair } from '../../diff/pair';
import { analyse } from '../../analysis';
import type { ExcerptLine } from '../../model/excerpt';
import {
  FOLDS,
  type FileFolds,
  type Group,
  type Member,
  foldSentence,
  foldTotals,
  groupExtent,
  labelText,
  ruleText,
} from '../../model/folds';
import { attributeChanges, fileLabel, formatCount, plural } from '../../model/wording';
import { memberLines, selectedLines } from '../../views/excerpt';
import { type Block, type DiffLine, type Text, listOf, sentence, tableOf } from '../document';
import { countsText } from '../stat';
import type { DocumentRequest, SectionBuilder } from './section';

/** A pull-request comment has room for fewer than this. */
const BRIEF_LINES = 3000;
const BRIEF_GROUPS = 100;

async function shownFolds({ comparison, pairs }: DocumentRequest): Promise<[Pair, FileFolds][]> {
  const { files } = await analyse(comparison)('folding');
  const shown = new Set(pairs);
  return comparison.pairs.flatMap((pair, file): [Pair, FileFolds][] => (shown.has(pair) ? [[pair, files[file]!]] : []));
}

function diffBlock(lines: ExcerptLine[], withNotes: boolean): Block {
  const noteOf = (line?: ExcerptLine) => (withNotes && line?.label ? labelText(line.label) : null);
  const rows = lines.flatMap((line, at): DiffLine[] => {
    const note = noteOf(line) === noteOf(lines[at - 1]) ? null : noteOf(line);
    const place = at === 0 || line.afterGap ? `line ${line.new ?? line.old}` : null;
    const remark = [place, note].filter(Boolean).join(', ');
    return remark ? [{ sign: '@', text: `@@ ${remark} @@` }, line] : [line];
  });
  return { kind: 'diff', lines: rows };
}

export const foldsSection: SectionBuilder = async (request) => {
  const totals = foldTotals((await shownFolds(request)).map(([, folds]) => folds));
  if (request.pairs.length === 0) return null;
  const rows = totals.folds.map(({ kind, lines }) => [FOLDS[kind].about, formatCount(lines)]);
  return {
    title: 'Overview',
    blocks: [sentence(`${foldSentence(totals)}.`), ...(request.complete ? tableOf(['Folded', 'Lines'], rows) : [])],
  };
};

function* toReadBlocks(files: [Pair, FileFolds][], budget: number): Generator<Block> {
  for (const [pair, folds] of files) {
    const file = describePair(pair);
    const facts = [
      pair.status,
      folds.toRead > 0 ? `${plural(folds.toRead, 'line')} to read` : countsText(pair),
      ...attributeChanges(file),
    ];
    yield { kind: 'heading', text: [{ code: fileLabel(file) }, ` ${facts.join(', ')}`] };
    if (folds.toRead > 0 && budget > 0) yield diffBlock(selectedLines(pair, folds, 'to-read', 0, budget), true);
    budget -= folds.toRead;
  }
}

export const toReadSection: SectionBuilder = async (request) => {
  const files = (await shownFolds(request)).filter(([, folds]) => folds.needsReading);
  if (files.length === 0) return null;
  const { toRead } = foldTotals(files.map(([, folds]) => folds));
  return {
    title: `To read (${plural(toRead, 'line')} in ${plural(files.length, 'file')})`,
    blocks: toReadBlocks(files, request.complete ? Infinity : BRIEF_LINES),
  };
};

export const repeatsSection: SectionBuilder = async ({ comparison, pairs, complete }) => {
  const { files, groups } = await analyse(comparison)('folding');
  const shown = new Set(pairs);
  const isShown = ({ file }: Member) => shown.has(comparison.pairs[file]!);
  const place = ({ file, old: before, new: after }: Member): Text => ({
    code: `${comparison.pairs[file]!.path}:${(after[0] < after[1] ? after : before)[0] + 1}`,
  });
  function* blocksOf(listed: Group[]): Generator<Block> {
    for (const { rule, sources, members, odd, files: fileCount } of listed) {
      const example = members[0]!;
      yield { kind: 'heading', text: groupExtent(members.length, fileCount) };
      yield { kind: 'code', text: [ruleText(rule), ...sources].join('\n') };
      yield { kind: 'sentence', text: ['For example, in ', place(example), ':'].flat() };
      yield diffBlock(memberLines(comparison.pairs[example.file]!, files[example.file]!, example), false);
      yield* listOf(odd.filter(isShown).map((member) => [{ strong: 'Odd one out: ' }, place(member)].flat()));
      if (complete)
        yield {
          kind: 'sentence',
          text: members.filter(isShown).flatMap((member, at) => [at ? ', ' : 'In ', place(member)].flat()),
        };
    }
  }
  const listed = groups.filter(({ members }) => members.some(isShown));
  if (listed.length === 0) return null;
  return {
    title: `Repeated edits (${formatCount(listed.length)})`,
    blocks: blocksOf(complete ? listed : listed.slice(0, BRIEF_GROUPS)),
  };
};
