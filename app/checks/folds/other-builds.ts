import { holderFinder, lastPartOf, unpackDefinitions } from '../../languages/definitions';
import { countUpTo } from '../../languages/positions';
import { lineText } from '../../languages/tokens';
import { addTo } from '../../model/multimap';
import { SIDES } from '../../model/report';
import { type Edit, type FoldInput, type Labels, type LineNumbers, isUnlabelled, label } from './input';

/** A bundler adds `$1` to a name that is taken, and an older target turns a method into an assignment. */
const bareName = (name: string) => lastPartOf(name).replace(/\$\d+$/, '');

/** Returns a function that names the function around an edit, and which of the lines like it there the edit is at. */
export function placeFinder({ sources, facts }: FoldInput, edits: readonly Edit[]): (edit: Edit) => string {
  const count = Math.min(sources.old.starts.length - 1, edits.at(-1)!.within.old[1] + 1);
  const definitions = facts.old ? unpackDefinitions(facts.old.definitions) : [];
  const holderOf = holderFinder(definitions);
  const textAt = (line: number) => lineText(sources.old, line).trim();
  const alike = new Map(edits.flatMap(({ old: [first] }) => (first ? [[textAt(first.index), [] as number[]]] : [])));
  for (let line = 0; alike.size > 0 && line < count; line++) alike.get(textAt(line))?.push(line);

  return (edit) => {
    const isInsertion = edit.old.length === 0;
    const line = edit.old[0]?.index ?? edit.within.old[0];
    let holder = line < count ? holderOf(line) : null;
    // Lines that are put before a definition are not in it.
    if (isInsertion && holder?.start === line) holder = holder.holder;
    while (holder && holder.kind === 'namespace') holder = holder.holder;
    const name = bareName(holder?.name ?? '');
    if (isInsertion) return name;
    const same = alike.get(textAt(line))!;
    return `${name} ${countUpTo(same, line) - countUpTo(same, (holder?.start ?? 0) - 1)}`;
  };
}

export interface Copy {
  path: string;
  labels: Labels;
  lines: LineNumbers;
  /** The same for edits with the same tokens, at the same place, in builds of one file. */
  key: string;
}

/** Source reads better than its builds, and code says more than its declarations. */
function rank({ path }: Copy): number {
  return /\.(?:d\.[cm]?ts|pyi)$/.test(path) ? 2 : /(?:^|\/)(?:src|source)\//.test(path) ? 0 : 1;
}

/** Folds the copies of each edit. Returns a function that names them on the originals that are still to read. */
export function foldOtherBuilds(edits: readonly Copy[]): () => void {
  const byKey = new Map<string, Copy[]>();
  const seen = new Map<string, number>();
  for (const edit of edits) {
    // The second such edit in a file is a copy only of the second in another.
    const nth = (seen.get(edit.path + edit.key) ?? 0) + 1;
    seen.set(edit.path + edit.key, nth);
    const key = `${nth} ${edit.key}`;
    addTo(byKey, key, edit);
  }
  const originals: [Copy, string[]][] = [];
  for (const same of byKey.values()) {
    const [original, ...others] = same.toSorted((a, b) => rank(a) - rank(b));
    const copies = others.filter(({ labels, lines }) => isUnlabelled(labels, lines));
    for (const { labels, lines } of copies) label(labels, lines, { fold: 'other-builds', builds: [original!.path] });
    if (copies.length > 0) originals.push([original!, copies.map(({ path }) => path)]);
  }
  return () => {
    for (const [{ labels, lines }, builds] of originals) {
      for (const side of SIDES) {
        for (const line of lines[side]) {
          const known = labels[side].get(line) ?? { fold: null, note: 'copied' };
          if (known.fold === null) labels[side].set(line, { ...known, builds });
        }
      }
    }
  };
}
