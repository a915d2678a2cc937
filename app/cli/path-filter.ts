import picomatch from 'picomatch';
import { tidyPath } from '../archive/names';
import type { Pair } from '../diff/pair';

function matcher(filter: string): (path: string) => boolean {
  const literal = tidyPath(filter).replace(/\/$/, '');
  if (literal === '') return () => true;
  // As in git, `*.js` reaches into every folder, while a plain name is a path from the root.
  const basename = !literal.includes('/') && picomatch.scan(literal).isGlob;
  const glob = picomatch(literal, { dot: true, basename });
  const underGlob = picomatch(`${literal}/**`, { dot: true });
  return (path) => path === literal || path.startsWith(`${literal}/`) || glob(path) || underGlob(path);
}

/** The pairs with a path, on either side, that is, lies in or matches one of the filters. */
export function filterPairs(pairs: Pair[], filters: string[]): Pair[] {
  const matchers = filters.map(matcher);
  return pairs.filter((pair) =>
    [pair.old, pair.new].some((entry) => entry && matchers.some((matches) => matches(entry.path))),
  );
}
