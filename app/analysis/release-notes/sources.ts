import type { Entry } from '../../archive/entry';
import { WRITTEN_VERSION } from './version-order';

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

export function notesSources(entries: Iterable<Entry>, name: string): NotesSource[] {
  const found: (NotesSource & { rank: number })[] = [];
  for (const entry of entries) {
    const ranked = entry.kind !== 'symlink' && rankOf(entry.path, name);
    if (ranked) found.push({ entry, ...ranked });
  }
  return found.toSorted((a, b) => a.rank - b.rank || (a.entry.path < b.entry.path ? -1 : 1));
}
