// The rows of changes that are no package's upgrade: what a file now says otherwise, with its diff.
import { maskFor } from '../checks/findings/code/secret-mask';
import { diffStrings } from '../core/diff/sequence';
import type { Term, TermKind } from '../ecosystems/install-terms';
import type { Level } from '../model/insights';
import { groupedBy } from '../model/multimap';
import type { Side, Sides } from '../model/report';
import { withShownAddresses } from '../model/shown-address';
import type { SmallDiff, SmallDiffLine } from '../model/small-diff';
import { storedAddress } from '../platform/network/address';
import { cacheNameFor } from '../platform/store/cache';
import type { PlannedUpgrade } from '../platform/store/planned-upgrade';
import { type Accounted, fileRow } from './rows';

export type ChangedTerm = Term & { side: Side };

export interface Cause {
  rule: string;
  level: Level;
  message: string;
}

const high = (rule: string, message: string): Cause => ({ rule, level: 'high', message });
const UNEXPLAINED = high('unexplained-change', 'This may change what is installed, and no other row accounts for it.');
const CAUSES: Record<TermKind, Cause> = {
  choice: {
    rule: 'install-choice',
    level: 'low',
    message: 'This changes which of the locked packages are installed, where, or by which release of the tool.',
  },
  checksum: high('hash-changed', 'The same thing now has another hash or host, so other bytes may be installed.'),
  source: high('source-changed', 'This changes where packages are fetched from.'),
  override: high('override-changed', 'This changes what is installed in the place of what a package asks for.'),
  scripts: high('scripts-changed', 'This changes which code may run during an install.'),
  cooldown: high('cooldown-changed', 'This changes which releases have to wait before they are installed.'),
  patch: high('patch-changed', 'This changes a patch, which edits a package as it is installed.'),
};

/** An approval covers all of a change, so the diff is cut only where nobody would read on. */
const MAX_LINES = 200;
const MAX_LINE_LENGTH = 400;
/** Only the value is masked, so that a script cannot hide the rest of its line behind such a word. */
const SECRET_SETTING =
  /((?:token|secret|passw|auth|credential|api.?key)[\w.-]{0,30}["']?\s{0,9}[=:]\s{0,9}(?:["']?(?:Bearer|Basic) )?)[^\s;&|(`]+/gi;

const keyOf = ({ path, value }: Term) => JSON.stringify([path, value]);

/** The terms that only one side has. A checksum counts only where it takes the place of another, or joins it. */
export function changedTerms(terms: Sides<Term[]>): ChangedTerm[] {
  const [olds, news] = [terms.old, terms.new].map((side) => new Map(side.map((term) => [keyOf(term), term])));
  const only = (own: Map<string, Term>, others: Map<string, Term>, side: Side) =>
    [...own].flatMap(([key, term]) => (others.has(key) ? [] : { ...term, side }));
  const [lost, gained] = [only(olds!, news!, 'old'), only(news!, olds!, 'new')];
  const placesOf = (some: Term[]) => new Set(some.map(({ path }) => JSON.stringify(path)));
  const [known, renewed] = [placesOf(terms.old), placesOf(gained)];
  return [...lost, ...gained].filter(({ kind, path }) => {
    const place = JSON.stringify(path);
    return kind !== 'checksum' || (known.has(place) && renewed.has(place));
  });
}

export function lineChanges(texts: Sides<string>): SmallDiffLine[] {
  const [before = [], after = []] = [texts.old, texts.new].map((text) => (text === '' ? [] : text.split('\n')));
  return diffStrings(before, after).flatMap((change): SmallDiffLine[] => [
    ...before.slice(change.oldStart, change.oldEnd).map((text) => ({ sign: '-' as const, text })),
    ...after.slice(change.newStart, change.newEnd).map((text) => ({ sign: '+' as const, text })),
  ]);
}

/** Two addresses that differ only in what is hidden of them are told apart by their digests. */
const shownValue = (value: string) => (/^\S+$/.test(value) ? storedAddress(value) : value);

function linesOf(changes: ChangedTerm[]): SmallDiffLine[] {
  return [...groupedBy(changes, ({ path }) => path.map(shownValue).join(' › '))].flatMap(([place, own]) => {
    const textOn = (side: Side) => own.flatMap((term) => (term.side === side ? term.value : [])).join('\n');
    if (place === '') return lineChanges({ old: textOn('old'), new: textOn('new') });
    return own.map(({ side, value }): SmallDiffLine => ({
      sign: side === 'old' ? '-' : '+',
      text: `${place}: ${shownValue(value)}`,
    }));
  });
}

/** Secrets are sought before a line is cut, and among all of the lines, since a key spans several. */
export async function maskedDiff(lines: SmallDiffLine[]): Promise<SmallDiff> {
  const shown = lines.slice(0, MAX_LINES).map((line) => ({ ...line, text: line.text.slice(0, 20 * MAX_LINE_LENGTH) }));
  const mask = await maskFor(shown.map(({ text }) => text).join('\n'));
  const masked = (text: string) => {
    const parts = text.split(/(#digest-[\da-f]{16})$/);
    const whole = mask(withShownAddresses(parts[0]!)).replace(SECRET_SETTING, '$1••••') + (parts[1] ?? '');
    return whole.length > MAX_LINE_LENGTH ? `${whole.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : whole;
  };
  return { lines: shown.map(({ sign, text }) => ({ sign, text: masked(text) })), more: lines.length - shown.length };
}

/** A login is left out of the digest, from which a password could otherwise be guessed. */
const digestOn = (side: Side, changes: ChangedTerm[]) =>
  cacheNameFor(
    changes.flatMap((term) => (term.side === side ? keyOf(term).replace(/(?<=:\/\/)[^/\\\s]*@/g, '') : [])).toSorted(),
  );

export async function changeRow(
  ecosystem: string,
  path: string,
  cause: Cause,
  changes: ChangedTerm[],
): Promise<PlannedUpgrade> {
  const finding = { ...cause, side: 'new' as const, path: null, line: null, diff: await maskedDiff(linesOf(changes)) };
  return fileRow(ecosystem, path, finding, { old: digestOn('old', changes), new: digestOn('new', changes) });
}

/** One row for each kind of change that is left. */
export function termRows(
  ecosystem: string,
  path: string,
  changes: ChangedTerm[],
  { has, hosts }: Accounted,
): Promise<PlannedUpgrade[]> {
  const namesNewHost = ({ kind, side, value }: ChangedTerm) =>
    kind === 'source' && side === 'new' && hosts.includes(/:\/\/(?:[^/\s]*@)?([^/\s"]*)/.exec(value)?.[1] ?? '');
  const isOnRow = (term: ChangedTerm) => term.about !== undefined && has(term.about, term.kind);
  const moved = new Set(changes.filter(namesNewHost).map((term) => term.path.join()));
  const left = changes.filter(
    (term) => !namesNewHost(term) && !(term.side === 'old' && term.kind === 'source' && moved.has(term.path.join())),
  );
  // An override has a row in any case, since it outlasts this upgrade.
  const causeOf = (term: ChangedTerm): Cause | null => {
    if (!isOnRow(term)) return term.kind ? CAUSES[term.kind] : UNEXPLAINED;
    return term.kind === 'override' ? SEEN_OVERRIDE : null;
  };
  return Promise.all(
    [...groupedBy(left, causeOf)].flatMap(([cause, own]) => (cause ? changeRow(ecosystem, path, cause, own) : [])),
  );
}

const SEEN_OVERRIDE: Cause = {
  rule: 'override-changed',
  level: 'low',
  message: "This changes an override. The package's own row has the version that it leads to.",
};
