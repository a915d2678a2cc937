import { type Entry, textOf } from '../../archive/entry';
import { MIB } from '../../model/limits';
import { NOTE_KINDS, type NotedRelease, type ReleaseNote, type ReleaseNotes } from '../../model/release-notes';
import type { Degraded, Sides } from '../../model/report';
import { formatBytes } from '../../model/wording';
import { type ChangelogEntry, UNRELEASED, changelogEntries, datedEntry } from './entries';
import { markupLines } from './markup-lines';
import { entryNotes } from './notes';
import { type NotesSource, notesSources } from './sources';
import { compareWrittenVersions, versionKey } from './version-order';

export interface NotedPackage {
  name: string;
  versions: Sides<string>;
  entries: Sides<ReadonlyMap<string, Entry>>;
}

const MAX_NOTES = 500;
const MAX_RELEASES = 1000;
/** For all the files of one package. */
const MAX_BYTES = 8 * MIB;

function entriesOf({ entry, version }: NotesSource, name: string, known: string[]): ChangelogEntry[] {
  const text = textOf(entry);
  const isMetadata = /(?:METADATA|PKG-INFO)$/.test(entry.path);
  const isMarkdown =
    /\.(?:mdx?|markdown)$/i.test(entry.path) || (isMetadata && /^Description-Content-Type: text\/markdown/m.test(text));
  const lines = markupLines(text, isMarkdown);
  // The description starts after the headers, one of which is the version.
  const body = isMetadata ? lines.slice(lines.findIndex((line) => line.text === '' && line.indent === 0)) : lines;
  const entries = changelogEntries(body, name, known);
  if (!version || entries.some((each) => compareWrittenVersions(each.version, version) === 0)) return entries;
  const title = body.findIndex(({ text: first }) => first !== '' && !first.startsWith('..'));
  return [
    datedEntry({ version, date: null, line: 1, body: body.slice(body[title]?.kind === 'heading' ? title + 1 : 0) }),
  ];
}

/** Only the later side's files are read, by their headings, so it does not matter what they were called before. */
export function releaseNotesOf({ name, versions, entries }: NotedPackage) {
  const undone = compareWrittenVersions(versions.old, versions.new) > 0;
  const [side, from, to] = undone
    ? (['old', versions.new, versions.old] as const)
    : (['new', versions.old, versions.new] as const);
  const inRange = (version: string) =>
    compareWrittenVersions(version, from) > 0 && compareWrittenVersions(version, to) <= 0;
  /** A file named 1.2 may hold 1.2.1 too. */
  const isSeriesOfStart = (version: string) => from.replace(/^v/, '').startsWith(`${version}.`);
  const found: { release: NotedRelease; notes: ReleaseNote[] }[] = [];
  const degraded: Degraded[] = [];
  let left = MAX_BYTES;
  for (const source of notesSources(entries[side].values(), name)) {
    const { path, size } = source.entry;
    if (source.version && !inRange(source.version) && !isSeriesOfStart(source.version)) continue;
    if (size > left) {
      degraded.push({
        path,
        stage: 'release-notes',
        reason: `It was not read: release notes are limited to ${formatBytes(MAX_BYTES)}.`,
      });
      continue;
    }
    left -= size;
    const takenBefore = new Set(found.map(({ release }) => versionKey(release.version)));
    for (const { version, date, line, body } of entriesOf(source, name, [from, to])) {
      if (found.length === MAX_RELEASES) break;
      if (version === UNRELEASED || !inRange(version) || takenBefore.has(versionKey(version))) continue;
      const notes = entryNotes(body).map((note): ReleaseNote => ({ version, side, path, ...note }));
      if (notes.length > 0) found.push({ release: { version, date, side, path, line }, notes });
    }
  }
  found.sort((a, b) => compareWrittenVersions(b.release.version, a.release.version));
  const notes = NOTE_KINDS.flatMap((kind) => found.flatMap((each) => each.notes.filter((note) => note.kind === kind)));
  const releaseNotes: ReleaseNotes | null =
    found.length === 0
      ? null
      : {
          releases: found.map(({ release }) => release),
          notes: notes.slice(0, MAX_NOTES),
          omitted: Math.max(0, notes.length - MAX_NOTES),
          undone,
        };
  return { releaseNotes, degraded };
}
