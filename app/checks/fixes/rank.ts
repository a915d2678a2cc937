// Weighs what an advisory and the release notes say against each edit. The weights were set on the `fixes` benchmark.
import { type AdvisoryFacts, type Clues, namesOf } from '../../model/advisories';
import { groupedBy } from '../../model/multimap';
import { oncePer } from '../../model/once';
import { type ReleaseNote, noteText } from '../../model/release-notes';
import { SIDES } from '../../model/report';
import { shortened } from '../../model/shortened';
import { listed } from '../../model/wording';
import type { Edit, EditedLine } from './edits';
import { FLAWS, SPEAKS_OF_HARM, looksLikeFix } from './flaws';

export type Sought = AdvisoryFacts & { clues: Clues };

export interface Ranked {
  edit: Edit;
  line: EditedLine;
  score: number;
  basis: string[];
}

const NAME = /[a-z_$][\w$]*/gi;
const PATH = /(?<![\w./-])[\w./-]+\.(?:[cm]?[jt]sx?|py[ix]?|go|rs|java|rb|c|h)\b/g;
const COMMON = new Set(
  `the and for that this with from are was can has have not when which will all any its may could would via use used using user
  into does than then been also only other such these there their they but you your should before after prior through allow
  attacker attack vulnerability vulnerable affected version issue fix fixed patch patched security advisory workaround upgrade
  impact cause lead result possible due remote service denial http https www com org github cve ghsa return self none null nil
  true false func function def const var let else err error string int len new type value import class`
    .split(/\s+/)
    .map((word) => stemOf(word)),
);

/** `parsing`, `parses` and `parser` are one word. */
function stemOf(word: string): string {
  return word.length <= 4
    ? word.replace(/(?<=\w{3})s$/, '')
    : word.replace(/(?:ation|ing|ion|e[drs]|[es])$/, '').slice(0, 7);
}

function wordsOf(text: string): Set<string> {
  const words = text.match(/[A-Z]?[a-z]{2,}|[A-Z]{3,40}(?![a-z])/g) ?? [];
  return new Set(
    words.map((word) => stemOf(word.toLowerCase())).filter((word) => word.length > 2 && !COMMON.has(word)),
  );
}

/** A name that no sentence would hold by chance. */
const looksLikeCode = (name: string) =>
  name.length > 3 && /[a-z][A-Z]|[a-z\d]_|_[a-z]|[A-Z]_|[A-Z]{2}[a-z]{2}/.test(name);

/** What one text says. A name has more weight near its start, and in a sentence than in a listing. */
function reading(whole: string, ownName: string) {
  const text = whole.replace(/https?:\/\/\S+/g, (link) => (link.includes('/blob/') ? link : ''));
  const prose = text.replace(/```[^]*?(?:```|$)/g, '');
  const quoted = new Set(
    (
      prose
        .replace(PATH, '')
        .match(
          /`[^`\n]+`|[\w$.]{1,99}\(|\w{1,99}(?:\.|::)\w{2,}|\w{1,99} (?:function|method|class|helper|filter)\b|['"][\w$]+['"]/g,
        ) ?? []
    )
      .join(' ')
      .match(NAME),
  );
  const names = new Map<string, number>();
  for (const name of text.match(NAME) ?? []) if (looksLikeCode(name)) names.set(name, 0.4);
  for (const { 0: name, index } of [...prose.matchAll(NAME)].toReversed())
    if (looksLikeCode(name) || (quoted.has(name) && name.length > 2 && !COMMON.has(stemOf(name.toLowerCase()))))
      names.set(name, index < 500 ? 1 : 0.7);
  const words = new Map([...wordsOf(prose)].map((word) => [word, 0.5]));
  for (const word of wordsOf(prose.slice(0, 600))) words.set(word, 1);
  for (const word of wordsOf(ownName)) words.delete(word);
  const ownParts = ownName.toLowerCase().split(/[^a-z\d]+/);
  for (const name of names.keys()) if (ownParts.includes(name.toLowerCase())) names.delete(name);
  const paths = (some: string) => some.match(PATH) ?? [];
  return {
    names,
    words,
    paths: new Map([
      ...paths(text).map((path) => [path, 0.5] as const),
      ...paths(prose).map((path) => [path, 1] as const),
    ]),
  };
}

const MAX_READ_LINES = 400;

/** The names and words of each edit, and in how many edits each stands. */
const vocabularyOf = oncePer((edits: readonly Edit[]) => {
  const counts = new Map<string, number>();
  const each = edits.map(({ symbol, paths, lines }) => {
    const textOf = (isMeant: (line: EditedLine) => boolean) =>
      lines
        .slice(0, MAX_READ_LINES)
        .flatMap((line) => (isMeant(line) ? line.text : []))
        .join('\n');
    const text = textOf(() => true);
    const [before, after] = SIDES.map((side) => textOf((line) => line.isCode && line.side === side));
    const own = {
      text,
      code: { old: before!, new: after! },
      comments: textOf(({ isCode, side }) => !isCode && side === 'new'),
      names: new Set(text.match(NAME)),
      words: wordsOf(text),
      title: wordsOf(`${symbol} ${paths.new.replace(/\.\w+$/, '')}`),
    };
    for (const term of new Set([...own.names, ...own.words, ...own.title]))
      counts.set(term, (counts.get(term) ?? 0) + 1);
    return own;
  });
  /** From 1 for a term of one edit, towards 0 for one of all. */
  const rarity = (term: string) => Math.log((edits.length + 2) / (counts.get(term) ?? 1)) / Math.log(edits.length + 2);
  return { each, rarity };
});

const partsOf = (name: string) => name.split(/\.|::/);

/** A Go record names the package that holds a symbol. Its path ends with the folder, unless that is the module's root. */
function isInScope(path: string, scope: string | null, module: string): boolean {
  return scope === null || `${scope}/`.replace(`${module}/`, '') === path.slice(0, path.lastIndexOf('/') + 1);
}

/** The notes that name the advisory, or an issue that it links to. */
function citingNotes(advisory: Sought, notes: readonly ReleaseNote[]): string {
  const names = namesOf(advisory).map((name) => name.replace(/^(?:CVE|GHSA)-/, ''));
  const issues = new Set(advisory.clues.links.flatMap((link) => /\/(?:pull|issues)\/(\d+)/.exec(link)?.[1] ?? []));
  const cites = (text: string) =>
    names.some((name) => text.includes(name)) || (text.match(/(?<=[#`])\d+/g) ?? []).some((each) => issues.has(each));
  // One note may hold a whole list of changes, of which one item is meant.
  return notes
    .flatMap(({ blocks }) => blocks.map((block) => noteText({ blocks: [block] })))
    .filter(cites)
    .join('\n')
    .slice(0, 4000);
}

/** A fix shows there too, but its own place is elsewhere. */
const BUILT = /(?:^|\/)(?:dist|build|bundles?|umd|amd|cjs|vendor|_vendor|tests?)\/|\.pb\.go$/;
const GUARD = /^(?:\}? ?(?:else )?if\b|elif\b|raise\b|throw\b|assert\b)/;
const code = (name: string) => shortened(name, 60);

/** Below this, nothing points anywhere. */
const MIN_SCORE = 2;
/** Below this, signs that point nearly as much to another file point nowhere. */
const CLEAR_SCORE = 4;
const RIVAL_SHARE = 0.8;
const SHARED_WORDS = 'it shares rare words with the advisory';
/** A release with no more edits than this is mostly its fix. */
const FEW_EDITS = 4;

interface Setting {
  name: string;
  notes: readonly ReleaseNote[];
  /** What a sentence calls the edits as a whole: a version, or "the upgrade". */
  subject: string;
}

/** The most likely first, and only those to which something points. */
export function rankEdits(
  edits: readonly Edit[],
  advisory: Sought,
  { name: module, notes, subject }: Setting,
): Ranked[] {
  const { each: vocabularies, rarity } = vocabularyOf(edits);
  const kinds = FLAWS.filter(({ said }) => said.test(advisory.clues.text.slice(0, 1500)));
  const sources = [
    { who: 'the advisory names', ...reading(advisory.clues.text, module) },
    {
      who: 'the release note on it names',
      ...reading(citingNotes(advisory, notes), module),
    },
  ];
  const [ids, { symbols }] = [namesOf(advisory), advisory.clues];
  const scopes = [...new Set(symbols.flatMap(({ scope }) => scope ?? []))];
  const bySymbol = groupedBy(symbols, ({ name }) => partsOf(name).at(-1));
  const distinct = new Set(
    edits.filter(({ paths }) => !BUILT.test(paths.new)).map(({ symbol, file }) => symbol ?? file),
  ).size;

  const ofKind = new Map(
    kinds.map((kind) => [
      kind,
      new Set(edits.filter((_, at) => looksLikeFix(kind, vocabularies[at]!.code)).map(({ file }) => file)).size,
    ]),
  );

  const ranked = edits.map((edit, at): Ranked => {
    const [own, path, parts] = [vocabularies[at]!, edit.paths.new, partsOf(edit.symbol ?? '')];
    const reasons: [weight: number, text: string][] = [];
    const add = (weight: number, text: string) => weight > 0 && reasons.push([weight, text]);

    const id = ids.find((each) => own.text.includes(each));
    if (id) add(10, `the changed lines cite ${id}`);
    const kind = kinds.find((each) => looksLikeFix(each, own.code));
    // The fewer edits look like such a fix, the more it says.
    if (kind) add(3.5 / Math.sqrt(ofKind.get(kind)!), `it ${kind.does}`);
    if (SPEAKS_OF_HARM.test(own.comments)) add(2, 'a new comment there speaks of an attack');
    const listedAs = bySymbol
      .get(parts.at(-1))
      ?.find(
        ({ name, scope }) =>
          isInScope(path, scope, module) &&
          (scope === null ? partsOf(name).slice(-parts.length).join('.') : name) === parts.join('.'),
      );
    // A record also lists the public functions that only call the flawed one, so a private name says more.
    if (listedAs) add(/^[a-z]/.test(parts.at(-1)!) ? 8 : 7, `the advisory lists ${code(listedAs.name)}`);
    else if (scopes.some((scope) => isInScope(path, scope, module))) add(1, 'the advisory lists its package');

    const terms = new Map<string, number>();
    for (const { who, names, words, paths } of sources) {
      const weights = parts.map((part, depth) => (names.get(part) ?? 0) * (depth === parts.length - 1 ? 5 : 2.5));
      const best = weights.indexOf(Math.max(...weights));
      add(weights[best]! * (0.5 + rarity(parts[best]!) / 2), `${who} ${code(parts[best]!)}`);
      const [file, weight = 0] =
        [...paths].findLast(([each]) => `/${path}`.endsWith(`/${each}`) || each.endsWith(`/${path}`)) ?? [];
      add(3 * weight, `${who} ${code(file?.split('/').at(-1) ?? '')}`);
      const held = [...names]
        .filter(([name]) => own.names.has(name) && !parts.includes(name))
        .map(([name, each]) => [name, each * rarity(name) * (looksLikeCode(name) ? 1 : 0.4)] as const)
        .toSorted((a, b) => b[1] - a[1])
        .slice(0, 3);
      add(
        held.reduce((sum, [, each], rank) => sum + (2.5 * each) / (rank + 1), 0),
        `${who} ${listed(held.map(([name]) => code(name)))}, which the changed lines hold`,
      );
      for (const [term, each] of held) terms.set(term, 2 * each);
      for (const [word, each] of words)
        if (own.words.has(word) || own.title.has(word))
          terms.set(word, Math.max(terms.get(word) ?? 0, each * rarity(word) * (own.title.has(word) ? 1.5 : 1)));
    }
    const shared = [...terms]
      .filter(([term]) => own.words.has(term) || own.title.has(term))
      .map(([, weight]) => weight)
      .toSorted((a, b) => b - a);
    // A long edit shares some words with any text.
    const likeness =
      shared.slice(0, 8).reduce((sum, weight) => sum + weight, 0) / Math.max(1, Math.log10(own.words.size + 1)) ** 1.5;
    const inName = [...wordsOf(path.replace(/^.*\/|\.\w+$/g, ''))].reduce(
      (sum, word) => sum + (sources[0]!.words.get(word) ?? 0),
      0,
    );
    if (shared.length > 1) add(likeness + 0.4 * Math.min(2, inName), SHARED_WORDS);
    if (distinct <= FEW_EDITS) add(2, `${subject} changes ${edits.length === 1 ? 'no other' : 'little other'} code`);

    const lines = edit.lines.filter(({ isCode }) => isCode).slice(0, MAX_READ_LINES);
    const total = reasons.reduce((sum, [weight]) => sum + weight, 0);
    const score =
      total *
      (BUILT.test(path) ? 0.6 : 1) *
      (lines[0]!.side === 'old' ? 0.7 : 1) *
      (lines.some(({ text }) => GUARD.test(text)) ? 1.1 : 1);
    const before = new Set(lines.flatMap(({ side, text }) => (side === 'old' ? text : [])));
    const weightOf = ({ side, text }: EditedLine) =>
      (side === 'new' && !before.has(text) ? 100 : 0) +
      [...wordsOf(text), ...new Set(text.match(NAME))].reduce(
        (sum, term) => sum + (terms.get(term) ?? 0),
        (GUARD.test(text) ? 0.5 : 0) + (kind?.shown.test(text) ? 2 : 0),
      );
    // A name tells a reader more than shared words do, whatever their weights.
    const telling = reasons
      .filter(([weight]) => weight >= total / 8)
      .toSorted((a, b) => Number(a[1] === SHARED_WORDS) - Number(b[1] === SHARED_WORDS) || b[0] - a[0]);
    return {
      edit,
      line:
        score < MIN_SCORE
          ? lines[0]!
          : lines.map((line) => ({ line, weight: weightOf(line) })).toSorted((a, b) => b.weight - a.weight)[0]!.line,
      score,
      basis: telling.slice(0, 3).map(([, text]) => text),
    };
  });
  const [best, ...others] = ranked.toSorted((a, b) => b.score - a.score);
  const isRival = ({ edit, score }: Ranked) =>
    score >= RIVAL_SHARE * best!.score && edit.file !== best!.edit.file && edit.symbol !== best!.edit.symbol;
  if (!best || (best.score < CLEAR_SCORE && others.some(isRival))) return [];
  return [best, ...others].filter(({ score }) => score >= MIN_SCORE);
}
