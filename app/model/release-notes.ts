import { shortened } from './shortened';
import type { Place } from './insights';

/** A run of plain text. No markup is left in it, and a link is its label alone. */
export interface NoteSpan {
  text: string;
  code?: true;
}

export interface NoteBlock {
  kind: 'paragraph' | 'item' | 'code';
  /** How many items of a list it lies in. */
  depth: number;
  spans: NoteSpan[];
}

export const NOTE_KINDS = ['security', 'breaking', 'other'] as const;

/** One item of a list with all that is under it, or one paragraph. */
export interface ReleaseNote extends Place {
  /** Judged by the author's own words and headings. */
  kind: (typeof NOTE_KINDS)[number];
  version: string;
  /** The nearest heading above it within its release. */
  heading: string | null;
  blocks: NoteBlock[];
}

export interface NotedRelease extends Place {
  version: string;
  /** As the author wrote it. */
  date: string | null;
}

/** What the author says of the releases after the earlier version, up to the later one. */
export interface ReleaseNotes {
  /** The latest first. */
  releases: NotedRelease[];
  /** Security, then breaking, then the rest; within each, a major release and then the latest first. */
  notes: ReleaseNote[];
  /** How many more notes there are. */
  omitted: number;
  /** True for a downgrade, which takes these changes back. */
  undone: boolean;
  /** Where they stand, if not in the package. Their paths then lead to no file of the comparison. */
  outside?: string;
}

/** What was found elsewhere, for a package that holds no notes. */
export interface OutsideNotes {
  releaseNotes: ReleaseNotes | null;
  /** Where its manifest says that they are. */
  link: string | null;
  /** The host of its repository, if that may have them and the user has not agreed to ask it. */
  unasked: string | null;
  /** What could not be read. */
  problems: string[];
}

export interface NoteGroup {
  title: string;
  kind: ReleaseNote['kind'];
  /** `label` is the version or the heading, where it is not that of the note before. */
  notes: (ReleaseNote & { label: string | null })[];
}

/** The notes under the titles that they are shown with: Security, Breaking, and then each release. */
export function noteGroups({ releases, notes }: ReleaseNotes): NoteGroup[] {
  const dates = new Map(releases.map(({ version, date }) => [version, date]));
  const groups: NoteGroup[] = [];
  let last = '';
  for (const note of notes) {
    const { kind, version, heading } = note;
    const date = dates.get(version);
    const title = { security: 'Security', breaking: 'Breaking', other: date ? `${version} (${date})` : version }[kind];
    if (groups.at(-1)?.title !== title) {
      groups.push({ title, kind, notes: [] });
      last = '';
    }
    const repeatsTitle = heading?.toLowerCase().replace(/ changes?$/, '') === kind;
    const label = [kind !== 'other' && version, !repeatsTitle && heading].filter(Boolean).join(' · ');
    groups.at(-1)!.notes.push({ ...note, label: label && label !== last ? label : null });
    last = label;
  }
  return groups;
}

/** Whose words they are, and where they stand. */
export function notesSource({ releases, undone, outside }: ReleaseNotes): string {
  const paths = [...new Set(releases.flatMap(({ path }) => path ?? []))];
  const where = paths.length > 2 ? `${paths[0]} and ${paths.length - 1} other files` : paths.join(' and ');
  return `The author's words, from ${[where, outside].filter(Boolean).join(' in ')}. Tare has not checked them.${undone ? ' This downgrade takes them back.' : ''}`;
}

/** On one line, with its code in backticks. */
export const noteText = ({ blocks }: Pick<ReleaseNote, 'blocks'>) =>
  blocks.map(({ spans }) => spans.map(({ text, code }) => (code ? `\`${text}\`` : text)).join('')).join(' ');

/** What the author says of a change to the API. */
export interface NoteOnChange {
  version: string;
  text: string;
}

const NOTE_LENGTH = 240;
const TAKES_AWAY = /remov|renam|drop|deprecat|replac|no longer|instead|delet|\bmoved?\b/i;

/** Gives the note that names a change's symbol, as code or by a name that is no plain word. The breaking ones count first. */
export function noteFinder(notes: ReleaseNotes | null) {
  const byName = new Map<string, ReleaseNote>();
  const telling = (notes?.notes ?? []).filter((note) => note.kind === 'breaking' || TAKES_AWAY.test(noteText(note)));
  for (const note of telling.toSorted((a, b) => Number(b.kind === 'breaking') - Number(a.kind === 'breaking')))
    for (const { text, code } of note.blocks.flatMap(({ kind, spans }) => (kind === 'code' ? [] : spans)))
      for (const name of text.replace(/::|#(?=[a-z])/gi, '.').match(/[\w$]+(?:\.[\w$]+)*/g) ?? []) {
        const parts = name.split('.');
        const isTelling = /[a-z][A-Z]|_/.test(parts.at(-1)!);
        const isAlone = code && parts.length === 1 && /^[\w$]+(?:\(\))?$/.test(text);
        for (const key of [
          parts.length > 1 && parts.slice(-2).join('.'),
          isTelling && parts.at(-1),
          isAlone && `\`${name}`,
        ])
          if (key && !byName.has(key)) byName.set(key, note);
      }
  return (symbol: string): NoteOnChange | null => {
    const parts = symbol.replace(/\(.*/s, '').split(/\.|::|[#/ ]/);
    // A plain word such as `get` may be a member of anything, so it counts only for a name at the top of the package.
    const note =
      byName.get(parts.slice(-2).join('.')) ??
      byName.get(parts.at(-1)!) ??
      (parts.length <= 2 ? byName.get(`\`${parts.at(-1)}`) : undefined);
    // A change to a parameter is spelt `name(parameter)`.
    const parameter = /\((\w+)\)$/.exec(symbol)?.[1] ?? '';
    return note && noteText(note).includes(parameter)
      ? { version: note.version, text: shortened(noteText(note), NOTE_LENGTH) }
      : null;
  };
}

/** What stands in the place of notes that were not found. */
export function noNotesText({ link, problems }: Pick<OutsideNotes, 'link' | 'problems'>): string {
  return [
    'The package holds no release notes for these versions.',
    ...problems,
    ...(link ? [`Its manifest points to ${link}`] : []),
  ].join(' ');
}

const NOTES_KEPT = 12;

/** As many as a row of a queue keeps. */
export function firstNotes(all: ReleaseNotes | null): ReleaseNotes | null {
  return (
    all && {
      ...all,
      notes: all.notes.slice(0, NOTES_KEPT),
      omitted: all.omitted + Math.max(0, all.notes.length - NOTES_KEPT),
    }
  );
}
