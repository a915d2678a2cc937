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
  /** Security, then breaking, then the rest; within each, the latest release first. */
  notes: ReleaseNote[];
  /** How many more notes there are. */
  omitted: number;
  /** True for a downgrade, which takes these changes back. */
  undone: boolean;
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
export function notesSource({ releases, undone }: ReleaseNotes): string {
  const paths = [...new Set(releases.map(({ path }) => path))];
  const where = paths.length > 2 ? `${paths[0]} and ${paths.length - 1} other files` : paths.join(' and ');
  return `The author's words, from ${where}. Tare has not checked them.${undone ? ' This downgrade takes them back.' : ''}`;
}
