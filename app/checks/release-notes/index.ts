import { type Entry, textOf } from '../../core/archive/entry';
import { MIB } from '../../model/limits';
import {
  NOTE_KINDS,
  type NotedRelease,
  type ReleaseNote,
  type ReleaseNotes,
  noteText,
} from '../../model/release-notes';
import type { Degraded, Sides } from '../../model/report';
import { formatBytes } from '../../model/wording';
import { type ChangelogEntry, UNRELEASED, changelogEntries, datedEntry } from './entries';
import { markupLines } from './markup-lines';
import { entryNotes } from './notes';
import { WRITTEN_VERSION, compareWrittenVersions, versionKey } from './version-order';

/** A file that may hold release notes. */
export interface NotesSource {
  entry: Entry;
  /** The version in the name of a file that is about one release or one series. */
  version: string | null;
}

const EXTENSION = /\.(?:md|mdx|markdown|rst|txt|adoc|asciidoc|rdoc)$/i;
const LOG =
  /^(?:change[-_]?log|changes|history|news|release[-_ ]?notes|releases?|what[-_]?s[-_]?new)(?:[-_.]?v?\d[\w.]{0,12}|[-_.](?:en|old|archive))?$/i;
const LOG_FOLDER = /^(?:change[-_]?logs?|changes|news|release[-_]?notes|releases?|what[-_]?s[-_]?new)$/i;
/** A changelog anywhere else belongs to another package, or to a test. */
const OWN_FOLDER =
  /^(?:docs?|documentation|en|source|src|build|project|about|community|licenses|META-INF)$|\.dist-info$/i;
const DESCRIPTION = /^(?:[^/]+\.dist-info\/METADATA|PKG-INFO|README(?:\.\w+)?)$/i;

const folded = (name: string) => name.toLowerCase().replace(/[-_.]/g, '');

/** Lower is better: the changelog at the top, a file for each release, the documentation, and last the description. */
function rankOf(path: string, name: string): { rank: number; version: string | null } | null {
  if (DESCRIPTION.test(path)) return { rank: 5, version: null };
  const folders = path.split('/');
  const file = folders.pop()!;
  const stem = file.replace(EXTENSION, '');
  if (/\.[a-z]{2,5}$/i.test(stem) && !stem.endsWith('.en')) return null;
  const inLogFolder = LOG_FOLDER.test(folders.at(-1) ?? '');
  if (!inLogFolder && !LOG.test(stem)) return null;
  if (!folders.every((each) => OWN_FOLDER.test(each) || LOG_FOLDER.test(each) || folded(each) === folded(name)))
    return null;
  const version = inLogFolder && !LOG.test(stem) ? WRITTEN_VERSION.exec(stem)?.[0] : null;
  if (version) return { rank: /change/i.test(folders.at(-1)!) ? 3 : 2, version };
  return LOG.test(stem) ? { rank: folders.length === 0 ? 1 : 4, version: null } : null;
}

function notesSources(entries: Iterable<Entry>, name: string): NotesSource[] {
  const found: (NotesSource & { rank: number })[] = [];
  for (const entry of entries) {
    const ranked = entry.kind !== 'symlink' && rankOf(entry.path, name);
    if (ranked) found.push({ entry, ...ranked });
  }
  return found.toSorted((a, b) => a.rank - b.rank || (a.entry.path < b.entry.path ? -1 : 1));
}

export interface NotedPackage {
  name: string;
  versions: Sides<string>;
  entries: Sides<ReadonlyMap<string, Entry>>;
}

const MAX_NOTES = 500;
const MAX_RELEASES = 1000;
/** For all the files of one package. */
export const MAX_NOTES_BYTES = 8 * MIB;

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

/** The releases after the earlier side, up to the later. */
function spanOf(versions: Sides<string>) {
  const undone = compareWrittenVersions(versions.old, versions.new) > 0;
  const [side, from, to] = undone
    ? (['old', versions.new, versions.old] as const)
    : (['new', versions.old, versions.new] as const);
  const inRange = (version: string) =>
    compareWrittenVersions(version, from) > 0 && compareWrittenVersions(version, to) <= 0;
  /** A file named 1.2 may hold 1.2.1 too. */
  const mayHold = (version: string | null) =>
    !version || inRange(version) || from.replace(/^v/, '').startsWith(`${version}.`);
  return { undone, side, from, to, inRange, mayHold };
}

/** Whether a file of this path is worth reading for the notes between two versions. */
export function mayHoldNotes(path: string, name: string, versions: Sides<string>): boolean {
  const ranked = rankOf(path, name);
  return ranked !== null && spanOf(versions).mayHold(ranked.version);
}

type Noted = { release: NotedRelease; notes: ReleaseNote[] };

const GUIDANCE = /\b(?:migration|upgrade|upgrading|porting) guide\b/i;

/** A major release leads the fixes that followed it, and within it what points to a guide leads. */
function inOrder(found: Noted[], versions: Sides<string>): ReleaseNotes | null {
  if (found.length === 0) return null;
  found.sort((a, b) => compareWrittenVersions(b.release.version, a.release.version));
  const isMajor = ({ release }: Noted) => /^[1-9]\d*,[a-z]*,/.test(versionKey(release.version));
  const ordered = [...found.filter(isMajor), ...found.filter((each) => !isMajor(each))].flatMap((each) =>
    each.notes.map((note): ReleaseNote =>
      isMajor(each) && note.kind === 'other' && GUIDANCE.test(noteText(note)) ? { ...note, kind: 'breaking' } : note,
    ),
  );
  const notes = NOTE_KINDS.flatMap((kind) => ordered.filter((note) => note.kind === kind));
  return {
    releases: found.map(({ release }) => release),
    notes: notes.slice(0, MAX_NOTES),
    omitted: Math.max(0, notes.length - MAX_NOTES),
    undone: spanOf(versions).undone,
  };
}

/** For notes that come as one text of Markdown for each release, and stand in no file. */
export function notesOfReleases(
  releases: (Pick<NotedRelease, 'version' | 'date'> & { text: string })[],
  versions: Sides<string>,
) {
  const { side, inRange } = spanOf(versions);
  const place = { side, path: null, line: null };
  const found = releases
    .filter(({ version }) => inRange(version))
    .map(({ text, ...release }) => ({
      release: { ...release, ...place },
      notes: entryNotes(markupLines(text, true)).map((note) => ({ ...note, version: release.version, ...place })),
    }));
  return inOrder(
    found.filter(({ notes }) => notes.length > 0),
    versions,
  );
}

/** Only the later side's files are read, by their headings, so it does not matter what they were called before. */
export function releaseNotesOf({ name, versions, entries }: NotedPackage) {
  const { side, from, to, inRange, mayHold } = spanOf(versions);
  const found: Noted[] = [];
  const degraded: Degraded[] = [];
  let left = MAX_NOTES_BYTES;
  for (const source of notesSources(entries[side].values(), name)) {
    const { path, size } = source.entry;
    if (!mayHold(source.version)) continue;
    if (size > left) {
      degraded.push({
        path,
        stage: 'release-notes',
        reason: `It was not read: release notes are limited to ${formatBytes(MAX_NOTES_BYTES)}.`,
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
  return { releaseNotes: inOrder(found, versions), degraded };
}
