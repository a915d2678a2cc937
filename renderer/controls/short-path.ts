// How a path is shortened where it has too little room. What goes is what helps least to tell it from other paths.

type Fits = (text: string) => boolean;

/** The paths that a reader must tell apart, by their last part. */
export type PathsByName = ReadonlyMap<string, readonly string[]>;

export const nameOfPath = (path: string) => path.slice(path.lastIndexOf('/') + 1);

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

const isWordEdge = (name: string, at: number) =>
  at === 0 || at === name.length || /\W|_|[a-z][A-Z]/.test(name.slice(at - 1, at + 1));

/** A name is cut in one place: where the fewest other names would read the same, and between words if it can be. */
function shortName(name: string, fits: Fits, others: Iterable<string>): string {
  const cut = (head: number, tail: number) => `${name.slice(0, head)}…${name.slice(name.length - tail)}`.toWellFormed();
  let kept = Math.min(name.length - 1, 200);
  while (kept > 1 && !(fits(cut(kept, 0)) && fits(cut(0, kept)) && fits(cut(kept >> 1, (kept + 1) >> 1)))) kept--;
  const alike = [...others]
    .map((other) => ({ start: other === name ? -1 : sharedStart(name, other), end: sharedEnd(name, other) }))
    .filter(({ start, end }) => start >= 0 && start + end >= kept - 4);
  const extension = /\.\w{1,5}$/.exec(name)?.[0].length ?? 0;
  let best = { text: cut(kept, 0), cost: Infinity };
  for (let head = 0; head <= kept; head++) {
    for (let tail = kept - head; tail >= Math.max(0, kept - head - 4); tail--) {
      const cost =
        100 * alike.filter(({ start, end }) => start >= head && end >= tail).length +
        (tail < extension ? 20 : 0) +
        (isWordEdge(name, head) ? 0 : 3) +
        (isWordEdge(name, name.length - tail) ? 0 : 3) +
        (kept - head - tail) +
        (4 * Math.abs(head - tail)) / kept;
      if (cost < best.cost && fits(cut(head, tail))) best = { text: cut(head, tail), cost };
    }
  }
  // A dot beside the ellipsis would read as part of it.
  return best.text.replace(/[-._]?…[-._]?/, '…');
}

/** Whole folders go first, and the name is cut only once it stands alone. */
export function shortPath(path: string, fits: Fits, paths: PathsByName): string {
  const folders: (string | null)[] = path.split('/');
  const name = folders.pop()!;
  // A place's line is no part of its file's name.
  const namesakes = (paths.get(name.replace(/:\d+$/, '')) ?? []).map((other) => new Set(other.split('/')));
  const written = () =>
    [...folders.filter((folder, at) => folder !== null || folders[at - 1] !== null), name]
      .map((part) => part ?? '…')
      .join('/');
  const confusedWithout = (dropped: number) =>
    namesakes.filter((other) => folders.every((folder, at) => folder === null || at === dropped || other.has(folder)))
      .length;
  function costOfDropping(dropped: number): number {
    const joinsGap = folders[dropped - 1] === null || folders[dropped + 1] === null;
    return 4 * confusedWithout(dropped) + (joinsGap ? 0 : 2) + (dropped === 0 ? 1 : 0);
  }
  while (!fits(written())) {
    const costs = folders.map((folder, at) => (folder === null ? Infinity : costOfDropping(at)));
    const least = Math.min(...costs);
    if (least === Infinity) return fits(name) ? name : shortName(name, fits, paths.keys());
    // The slashes around a gap go before a folder that is needed does.
    const tight = written().replace(/^…\//, '').replaceAll('/…/', '…');
    if (confusedWithout(costs.indexOf(least)) > confusedWithout(-1) && fits(tight)) return tight;
    folders[costs.indexOf(least)] = null;
  }
  return written();
}
