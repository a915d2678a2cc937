import type { Degraded, Sides } from './report';
import type { RoleTally } from './roles';
import { formatCount, plural } from './wording';

/** Every kind of fold. The keys are the `kind` of the JSON report. */
export const FOLDS = {
  comments: { name: 'comments', about: 'Comments and docstrings, found by parsing the whole file' },
  formatting: { name: 'formatting', about: 'Spacing, line breaks and line endings that leave the meaning the same' },
  version: { name: 'own version', about: "The package's own version, old to new" },
  'chunk-names': { name: 'chunk names', about: 'References to files whose hashed names changed' },
  renumbered: { name: 'renumbered', about: 'Variables that a bundler numbered anew, at every mention' },
  record: { name: 'RECORD rows', about: 'Rows of RECORD that agree with their files' },
  'source-maps': { name: 'source maps', about: 'Files whose content is a source map' },
  'other-builds': { name: 'in other builds', about: 'The same change in another build of the same file' },
  repeated: { name: 'repeated', about: 'Edits that follow the same rule as an example' },
} as const;

export type FoldKind = keyof typeof FOLDS;
export const FOLD_KINDS = Object.keys(FOLDS) as FoldKind[];

/** What there is to say about a line to read. */
export const NOTES = {
  moved: 'moved',
  odd: 'odd one out',
  example: 'repeated elsewhere',
  copied: 'also in other builds',
  uncovers: 'changes what the unchanged lines beside it mean',
  finding: 'has a finding',
} as const;

export interface Label {
  /** Null for a line to read. */
  fold: FoldKind | null;
  note?: keyof typeof NOTES;
  /** The index of the repeated edit that it belongs to, stands for or departs from. */
  group?: number;
  /** The other files that have the same change. */
  builds?: string[];
}

/** Lines from 0; the end is the first line after the range. */
export type Range = [start: number, end: number];

/** Neighbouring changed lines of one side that share a label. Counted as in a `Range`. */
export interface Run extends Label {
  start: number;
  end: number;
}

export type FoldLines = Partial<Record<FoldKind, number>>;

export interface FileTally {
  toRead: number;
  folded: FoldLines;
  /** It has lines to read, a finding, or a binary, mode or link change. */
  needsReading: boolean;
}

/** The runs of a side cover each of its changed lines once, in order. */
export interface FileFolds extends FileTally, Sides<Run[]> {
  /** It has a finding, or a change that lines do not show. */
  beyondLines: boolean;
}

/** One place where an edit is made. `file` is the file's id. */
export interface Member extends Sides<Range> {
  file: number;
}

export interface Group {
  /** `$1`, `$2` and so on are filled from the old text. An empty side is an insertion or a deletion. */
  rule: Sides<string>;
  /** Where a slot comes from, when that is not the edited lines. */
  sources: string[];
  /** The first is the example, which is to read. */
  members: Member[];
  /** Edits that nearly follow the rule. They are to read. */
  odd: Member[];
  files: number;
}

export interface FoldTotals {
  toRead: number;
  filesToRead: number;
  folds: { kind: FoldKind; lines: number }[];
}

export function foldTotals(files: readonly FileTally[]): FoldTotals {
  const sum = (count: (file: FileTally) => number) => files.reduce((total, file) => total + count(file), 0);
  const folds = FOLD_KINDS.map((kind) => ({ kind, lines: sum((file) => file.folded[kind] ?? 0) }));
  return {
    toRead: sum((file) => file.toRead),
    filesToRead: sum((file) => Number(file.needsReading)),
    folds: folds.filter(({ lines }) => lines > 0).toSorted((a, b) => b.lines - a.lines),
  };
}

const FOR_ONE_LINE: Partial<Record<FoldKind, string>> = {
  comments: 'comment',
  'chunk-names': 'chunk name',
  record: 'RECORD row',
  'source-maps': 'source map',
  'other-builds': 'in another build',
};

/** "1 comment", "356 repeated" */
export const foldCount = (kind: FoldKind, lines: number) =>
  plural(lines, FOR_ONE_LINE[kind] ?? FOLDS[kind].name, FOLDS[kind].name);

/** "2,960 changed lines: 606 to read, 1,998 comments, 356 repeated" */
export function foldSentence({ toRead, folds }: FoldTotals): string {
  const changed = folds.reduce((total, { lines }) => total + lines, toRead);
  if (changed === 0) return 'No changed lines';
  const parts = folds.map(({ kind, lines }) => foldCount(kind, lines));
  return `${plural(changed, 'changed line')}: ${[`${formatCount(toRead)} to read`, ...parts].join(', ')}`;
}

/** "412 times in 96 files" */
export function groupExtent(times: number, files: number): string {
  return `${plural(times, 'time')} in ${plural(files, 'file')}`;
}

/** The words that stand beside a line, or null where its label needs none. */
export function labelText({ fold, note, builds }: Label): string | null {
  if (builds) return `${fold ? 'same change as in' : 'also in'} ${builds.join(', ')}`;
  return note ? NOTES[note] : fold && FOLDS[fold].name;
}

export function ruleText(rule: Group['rule']): string {
  const separator = /\n/.test(rule.old + rule.new) ? '\n' : ' ';
  if (rule.old === '' || rule.new === '')
    return `${rule.old === '' ? 'Adds' : 'Removes'}${separator}${rule.old}${rule.new}`;
  return [rule.old, '→', rule.new].join(separator);
}

/** A group without its members, of which there may be many thousands. */
export interface GroupSummary extends Pick<Group, 'rule' | 'sources' | 'files'> {
  times: number;
  odd: number;
  example: Member;
  /** Those of its files that have nothing to read besides repeated edits. */
  completes: number[];
}

/** What the window knows of the folds before it asks for a file. */
export interface FoldSummary {
  /** By file id. */
  files: (FileTally & RoleTally)[];
  groups: GroupSummary[];
  degraded: Degraded[];
}
