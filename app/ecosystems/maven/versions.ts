/** Maven's known qualifiers, in order. The empty one is a release; any other word comes after them all. */
const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES: Record<string, string> = { cr: 'rc', ga: '', final: '', release: '' };
const SHORT: Record<string, string> = { a: 'alpha', b: 'beta', m: 'milestone' };

type Item = bigint | string;

/** A hyphen, or a change between digits and letters, starts a new list. Zeros at the end of a list do not count. */
function parse(version: string): Item[][] {
  const spelt = version.toLowerCase().replace(/(?<![a-z])[abm](?=\d)/g, (letter) => SHORT[letter]!);
  return spelt.split(/-|(?<=\d)\.?(?=[a-z])|(?<=[a-z])(?=\d)/).map((part) => {
    const items = part.split('.').map((item) => (/^\d+$/.test(item) ? BigInt(item) : (ALIASES[item] ?? item)));
    return items.slice(0, items.findLastIndex((item) => item !== 0n && item !== '') + 1);
  });
}

function compareItems(a: Item | undefined, b: Item | undefined): number {
  const rank = (word: string) => (QUALIFIERS.includes(word) ? `${QUALIFIERS.indexOf(word)}` : `9${word}`);
  const [x, y] = [a ?? (typeof b === 'string' ? '' : 0n), b ?? (typeof a === 'string' ? '' : 0n)];
  if (typeof x !== typeof y) return typeof x === 'bigint' ? 1 : -1;
  const [left, right] = typeof x === 'string' ? [rank(x), rank(y as string)] : [x, y];
  return left < right ? -1 : Number(left > right);
}

export function compareMavenVersions(a: string, b: string): number {
  const [x, y] = [parse(a), parse(b)];
  for (let list = 0; list < Math.max(x.length, y.length); list++) {
    for (let item = 0; item < Math.max(x[list]?.length ?? 0, y[list]?.length ?? 0); item++) {
      const order = compareItems(x[list]?.[item], y[list]?.[item]);
      if (order !== 0) return order;
    }
  }
  return 0;
}

export function isPrerelease(version: string): boolean {
  return parse(version)
    .flat()
    .some((item) => typeof item === 'string' && QUALIFIERS.slice(0, 5).includes(item));
}

/** `[1.0,2.0)`, `(,1.5]`, `[1.2]`, or several of them. */
export function satisfies(version: string, range: string): boolean {
  return [...range.replaceAll(' ', '').matchAll(/([[(])([^,[\]()]*)(?:,([^[\]()]*))?([\])])/g)].some(
    ([, open, low, high = low, close]) => {
      const above = !low || compareMavenVersions(version, low) >= (open === '[' ? 0 : 1);
      return above && (!high || compareMavenVersions(high, version) >= (close === ']' ? 0 : 1));
    },
  );
}

export const isSnapshot = (version: string): boolean => version.endsWith('-SNAPSHOT');

/** A last word that Maven does not know, such as `-android` or `.jre11`. */
export function flavourOf(version: string): string | undefined {
  const [ending, word = ''] = /[.-]([a-z]+)\d*$/i.exec(version) ?? [];
  const known = word.toLowerCase();
  return QUALIFIERS.includes(known) || Object.hasOwn(ALIASES, known) || Object.hasOwn(SHORT, known)
    ? undefined
    : ending;
}
