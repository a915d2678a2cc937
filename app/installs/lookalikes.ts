// A new name that is nearly one which the project already has: a slip of the finger, or a trap that was laid for one.
import type { Locked } from '../ecosystems/lock-format';
import type { Finding } from '../model/insights';
import { addTo } from '../model/multimap';
import { rowFinding } from './lock-findings';

/** Among shorter names, nearly every one is a letter away from another. */
const MIN_LETTERS = 5;
const MAX_LETTERS = 100;
const MAX_CANDIDATES = 50;

const lettersOf = (name: string) => name.toLowerCase().replace(/[-_.]/g, '');
const withOneLess = (word: string) => [word, ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1))];

/** An npm scope, a Maven group or a Go account. Nobody else can publish there. */
const ownerOf = (name: string) => /^@[^/]+\/|^[^:]+:|^[^/]+\/[^/]+\//.exec(name)?.[0];

/** One letter more, less or other, or two that changed places. Names that differ in a number are one family. */
function isOneSlipApart(a: string, b: string): boolean {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (end < shorter - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [one, other] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  if (/^\d+$/.test(one + other)) return false;
  return Math.max(one.length, other.length) <= 1 || (one.length === 2 && other === one[1]! + one[0]!);
}

/** Takes the names of the old lockfile, and gives the findings of a package whose name is none of them. */
export function lookalikesAmong(known: Iterable<string>): (added: Locked) => Finding[] {
  const near = new Map<string, string[]>();
  const keysOf = (name: string) => (name.length > MAX_LETTERS ? [] : new Set(withOneLess(lettersOf(name))));
  for (const name of known) for (const key of keysOf(name)) addTo(near, key, name);

  return ({ name, direct, via }) => {
    const isAlike = (other: string) => {
      const [own, others] = [lettersOf(name), lettersOf(other)];
      if (via?.includes(other) && !direct) return false;
      if (ownerOf(name) !== undefined && ownerOf(name) === ownerOf(other)) return false;
      return own === others || (Math.max(own.length, others.length) >= MIN_LETTERS && isOneSlipApart(own, others));
    };
    const twin = [...keysOf(name)].flatMap((key) => near.get(key)?.slice(0, MAX_CANDIDATES) ?? []).find(isAlike);
    if (twin === undefined) return [];
    // Only a direct dependency was typed by someone in this project.
    const level = direct === false ? 'low' : 'high';
    return rowFinding('lookalike-name', level, `Its name is nearly that of ${twin}, which the project already has.`);
  };
}
