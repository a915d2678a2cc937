import picomatch from 'picomatch';
import { tidyPath } from '../core/archive/names';
import { type Pair, entriesOfPair } from '../core/diff/pair';

function matcher(filter: string): (path: string) => boolean {
  const literal = tidyPath(filter).replace(/\/$/, '');
  if (literal === '') return () => true;
  // As in git, `*.js` reaches into every folder, while a plain name is a path from the root.
  const basename = !literal.includes('/') && picomatch.scan(literal).isGlob;
  const glob = picomatch(literal, { dot: true, basename });
  const underGlob = picomatch(`${literal}/**`, { dot: true });
  return (path) => path === literal || path.startsWith(`${literal}/`) || glob(path) || underGlob(path);
}

/** Git's two short spellings, and its long one. */
const EXCLUDING = /^:(?:[!^]|\(exclude\))/;

/** The pairs with a path, on either side, that is, lies in or matches a filter, and that no `:!PATH` leaves out. */
export function filterPairs(pairs: Pair[], filters: string[]): Pair[] {
  const wanted = filters.filter((filter) => !EXCLUDING.test(filter)).map(matcher);
  const unwanted = filters
    .filter((filter) => EXCLUDING.test(filter))
    .map((filter) => matcher(filter.replace(EXCLUDING, '')));
  const passes = (path: string) =>
    (wanted.length === 0 || wanted.some((matches) => matches(path))) && !unwanted.some((matches) => matches(path));
  return pairs.filter((pair) => entriesOfPair(pair).some((entry) => passes(entry.path)));
}
