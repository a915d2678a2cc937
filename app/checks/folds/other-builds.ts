import { addTo } from '../../model/multimap';
import { SIDES } from '../../model/report';
import { type Labels, type LineNumbers, isUnlabelled, label } from './input';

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
