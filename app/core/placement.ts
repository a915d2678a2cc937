import { type Archive, type Entry, sameBytes } from './archive/entry';
import { tidyPath } from './archive/names';
import { oncePer } from '../model/once';
import type { Oddity } from '../model/report';

export interface Placed {
  entries: Map<string, Entry>;
  oddities: Oddity[];
}

function escapeOf(path: string): Oddity | null {
  if (/^(?:\/|[A-Za-z]:[\\/])/.test(path)) {
    return { kind: 'absolute', path, message: 'Its name is an absolute path.', ambiguous: true };
  }
  if (/(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path)) {
    return { kind: 'outside-root', path, message: 'Its name leads out of its folder with "..".', ambiguous: true };
  }
  return null;
}

/** Every folder that holds an entry, without its last slash. The root of an absolute path is the empty name. */
const foldersOf = oncePer((entries: Placed['entries']) => {
  const folders = new Set<string>();
  for (const path of entries.keys()) {
    for (let end = path.lastIndexOf('/'); end >= 0; end = path.lastIndexOf('/', end - 1)) {
      const folder = path.slice(0, end);
      if (folders.has(folder)) break;
      folders.add(folder);
    }
  }
  return folders;
});

/** The outermost folder of a path, with its slash, in which a side has no file. */
export function loneFolderOf(path: string, { entries }: Placed): string | undefined {
  const folders = foldersOf(entries);
  let slash = path.indexOf('/');
  while (slash >= 0 && folders.has(path.slice(0, slash))) slash = path.indexOf('/', slash + 1);
  return slash < 0 ? undefined : path.slice(0, slash + 1);
}

function clashes(entries: Map<string, Entry>): Oddity[] {
  const message = 'Other entries use this name as a folder.';
  return [...foldersOf(entries)]
    .filter((path) => entries.has(path))
    .map((path) => ({ kind: 'clash', path, message, ambiguous: true }));
}

/**
 * Puts each entry at its path in the package. Of two with one path the last wins, as with npm and pip;
 * the earlier stays readable under a numbered name when it differs.
 */
export function placeEntries(archive: Archive, place: (name: string) => string): Placed {
  const pathFor = (name: string) => tidyPath(name.startsWith('/') ? name : place(name)) || '.';
  const entries = new Map<string, Entry>();
  const oddities = archive.oddities.map((odd) => ({ ...odd, path: odd.path === null ? null : pathFor(odd.path) }));
  const shadowed: Entry[] = [];
  for (const member of archive.entries) {
    const entry = { ...member, path: pathFor(member.path) };
    const earlier = entries.get(entry.path);
    if (earlier && !(earlier.kind === entry.kind && sameBytes(earlier, entry))) shadowed.push(earlier);
    entries.set(entry.path, entry);
    const escape = earlier ? null : escapeOf(entry.path);
    if (escape && !escapeOf(member.path)) {
      oddities.push({
        ...escape,
        message: 'It lies beside the root folder, so it is not installed.',
        ambiguous: false,
      });
    } else if (escape) oddities.push(escape);
  }
  const copies = new Map<string, number>();
  for (const entry of shadowed) {
    let path: string;
    do {
      copies.set(entry.path, (copies.get(entry.path) ?? 0) + 1);
      path = `${entry.path} (earlier copy ${copies.get(entry.path)})`;
    } while (entries.has(path));
    entries.set(path, { ...entry, path });
    const message = `The archive holds this name more than once, with different content. See also "${path}".`;
    oddities.push({ kind: 'duplicate', path: entry.path, message, ambiguous: true });
  }
  return { entries, oddities: [...oddities, ...clashes(entries)] };
}
