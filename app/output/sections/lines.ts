import { describePair } from '../../core/diff/pair';
import type { ReadFile } from '../../checks/read-files';
import type { ExcerptLine } from '../../model/excerpt';
import {
  FOLDS,
  type Group,
  type Member,
  foldSentence,
  foldTotals,
  groupExtent,
  labelText,
  ruleText,
} from '../../model/folds';
import { reachedText } from '../../model/project';
import { ROLE_ORDER, type Role, isRunning, tellingSymbols } from '../../model/roles';
import { attributeChanges, fileLabel, formatCount, plural } from '../../model/wording';
import { memberLines, selectedLines } from '../views/excerpt';
import { type Block, type DiffLine, type Text, inARow, listOf, sentence, tableOf } from '../document';
import { countsText } from '../stat';
import type { SectionBuilder } from './section';

/** A pull-request comment has room for fewer than this. */
const BRIEF_LINES = 3000;
const BRIEF_GROUPS = 100;

function diffBlock({ pair }: ReadFile, lines: ExcerptLine[], withNotes: boolean): Block {
  const noteOf = (line?: ExcerptLine) => (withNotes && line?.label ? labelText(line.label) : null);
  const rows = lines.flatMap((line, at): DiffLine[] => {
    const note = noteOf(line) === noteOf(lines[at - 1]) ? null : noteOf(line);
    const place =
      at === 0 || line.afterGap ? `line ${line.new ?? line.old}${line.symbol ? ` in ${line.symbol}` : ''}` : null;
    const remark = [place, note].filter(Boolean).join(', ');
    return remark ? [{ sign: '@', text: `@@ ${remark} @@` }, line] : [line];
  });
  return { kind: 'diff', path: pair.path, lines: rows };
}

export const accountingSection: SectionBuilder = ({ files, complete }) => {
  if (files.length === 0) return null;
  const totals = foldTotals(files.map(({ folds }) => folds));
  const rows = totals.folds.map(({ kind, lines }) => [FOLDS[kind].about, formatCount(lines)]);
  return {
    title: 'Changed lines',
    blocks: [sentence(`${foldSentence(totals)}.`), ...(complete ? tableOf(['Folded', 'Lines'], rows) : [])],
  };
};

const SHOWN_SYMBOLS = 12;

function symbolsSentence({ roles }: ReadFile): Block[] {
  const named = tellingSymbols(roles.symbols).map(({ name, change }) => [{ code: name }, ` ${change}`]);
  return named.length > 0 ? [sentence(...inARow(named, SHOWN_SYMBOLS, ', and'), '.')] : [];
}

function* roleBlocks(
  files: ReadFile[],
  roles: Role[],
  budget: number,
  reached: Map<number, number> | null,
): Generator<Block> {
  for (const role of roles) {
    for (const read of files) {
      const lines = read.roles.lines[role] ?? 0;
      if (lines === 0 && (read.folds.toRead > 0 || read.roles.role !== role)) continue;
      const file = describePair(read.pair);
      const facts = [
        read.pair.status,
        lines > 0 ? `${plural(lines, 'line')} to read` : countsText(read.pair),
        ...attributeChanges(file),
        ...(reached && lines > 0 ? [reachedText(reached.get(read.id) ?? 0)] : []),
      ];
      const reason = read.roles.role === role ? `: ${read.roles.reason}` : '';
      yield { kind: 'heading', text: [{ code: fileLabel(file) }, ` ${facts.join(', ')} (${role}${reason})`] };
      if (read.roles.role === role && isRunning(role)) yield* symbolsSentence(read);
      if (lines > 0 && budget > 0) yield diffBlock(read, selectedLines(read, role, 0, budget), true);
      budget -= lines;
    }
  }
}

export function rolesSection(name: string, roles: Role[]): SectionBuilder {
  return ({ files: all, complete, project }) => {
    const linesIn = ({ roles: { lines } }: ReadFile) => roles.reduce((sum, role) => sum + (lines[role] ?? 0), 0);
    const files = all.filter(
      (file) => linesIn(file) > 0 || (file.folds.needsReading && roles.includes(file.roles.role)),
    );
    if (files.length === 0) return null;
    const reach = roles.some(isRunning) ? project?.reach : null;
    const reached = reach ? new Map(reach.files.map(({ file, lines }) => [file, lines])) : null;
    if (reached) files.sort((a, b) => (reached.get(b.id) ?? 0) - (reached.get(a.id) ?? 0));
    const lines = files.reduce((sum, file) => sum + linesIn(file), 0);
    return {
      title: `${name} (${plural(lines, 'line')} to read in ${plural(files.length, 'file')})`,
      blocks: roleBlocks(files, roles, complete ? Infinity : BRIEF_LINES, reached),
    };
  };
}

export const runningSection = rolesSection('Running code', ROLE_ORDER.filter(isRunning));
export const restSection = rolesSection(
  'The rest',
  ROLE_ORDER.filter((role) => !isRunning(role)),
);

export const repeatsSection: SectionBuilder = ({ comparison, pairs, groups, allFiles: files, complete }) => {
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
      yield diffBlock(files[example.file]!, memberLines(files[example.file]!, example), false);
      yield* listOf(odd.filter(isShown).map((member) => [{ strong: 'Odd one out: ' }, place(member)].flat()));
      if (complete) yield { kind: 'sentence', text: ['In ', ...inARow(members.filter(isShown).map(place))] };
    }
  }
  const listed = groups.filter(({ members }) => members.some(isShown));
  if (listed.length === 0) return null;
  return {
    title: `Repeated edits (${formatCount(listed.length)})`,
    blocks: blocksOf(complete ? listed : listed.slice(0, BRIEF_GROUPS)),
  };
};
