import { TareError } from '../../model/errors';
import { formatCount } from '../../model/wording';
import { type MarkupLine, noteSpans, spansText } from './markup-lines';
import { WRITTEN_VERSION, compareWrittenVersions } from './version-order';

/** The part of a changelog that is about one release. */
export interface ChangelogEntry {
  version: string;
  date: string | null;
  line: number;
  body: MarkupLine[];
}

export const UNRELEASED = 'Unreleased';

const MAX_TITLE_LENGTH = 400;
/** Lines that could be the title of a release. The longest real changelogs have a few thousand. */
const MAX_TITLES = 20_000;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const DAY = '\\d\\d?(?:st|nd|rd|th)?';
const DATE = new RegExp(
  `\\b(?:\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?[-/]\\d\\d?[-/]\\d{4}|(?:${DAY} )?${MONTH}(?: ${DAY})?,? \\d{4})\\b`,
  'i',
);
const FILLER = new Set(
  'v ver version release released releases notes what whats s is new in for of changes changelog noteworthy major overview tag'.split(
    ' ',
  ),
);
const CATEGORY =
  /fix|feature|change|add|remov|deprecat|secur|break|improv|enhanc|perf|doc|depend|misc|other|internal|note/i;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

interface Title extends Omit<ChangelogEntry, 'body' | 'line'> {
  index: number;
  /** The words before the version, other than the usual ones and the package's name. */
  subject: string;
  /** What follows the version, without the date. */
  rest: string;
}

function titleAt(lines: MarkupLine[], index: number, nameWords: Set<string>): Title | null {
  const markup = lines[index]!.text;
  if (markup.length > MAX_TITLE_LENGTH || !/\d\.\d|unreleased/i.test(markup)) return null;
  const text = spansText(noteSpans(markup));
  const date = DATE.exec(text)?.[0] ?? null;
  const undated = date ? text.replace(date, '') : text;
  const found = WRITTEN_VERSION.exec(undated);
  if (!found)
    return /^\W*unreleased\b/i.test(text) ? { index, version: UNRELEASED, date, subject: '', rest: '' } : null;
  const subject = wordsOf(undated.slice(0, found.index)).filter((word) => !FILLER.has(word) && !nameWords.has(word));
  const version = found[0].replace(/[-. ]$/, '');
  return { index, version, date, subject: subject.join(' '), rest: undated.slice(found.index + version.length) };
}

/** In plain text a title is a line at the margin with a version and little else. Sphinx's changelogs use a field. */
function looksLikeTitle({ text, indent }: MarkupLine, { rest, date }: Title, above: MarkupLine | undefined): boolean {
  if (text.startsWith(':version:')) return true;
  if (indent > 0) return false;
  const standsApart = !above?.text || above.indent > 0 || /^[-*+] /.test(above.text);
  return (
    (standsApart || date !== null) &&
    (wordsOf(rest).length === 0 || (/^\)?\s*[-–—:([/,]|^\) /.test(rest) && !/^[-*+] [^N]/.test(text)))
  );
}

function titlesIn(lines: MarkupLine[], name: string, known: readonly string[]): Title[] {
  const nameWords = new Set(wordsOf(name));
  if (
    lines.filter(({ text, indent }) => indent < 4 && /\d\.\d/.test(text) && !/^[-*+] /.test(text)).length > MAX_TITLES
  )
    throw new TareError(`a changelog names more than ${formatCount(MAX_TITLES)} releases`);
  const [headings, plain] = (['heading', 'text'] as const).map((kind) => {
    const titles = lines.flatMap((line, index) => {
      const title =
        line.kind === kind &&
        (kind === 'heading' || line.indent === 0 || line.text[0] === ':') &&
        titleAt(lines, index, nameWords);
      return title && (kind === 'heading' || looksLikeTitle(line, title, lines[index - 1])) ? [title] : [];
    });
    // "Rails 7.1.2" is a release of this package, since it has its version. "Python 3.8" is not.
    const own = titles.filter(({ version }) => known.some((each) => compareWrittenVersions(version, each) === 0));
    const subject = own.some((title) => title.subject === '') ? '' : own[0]?.subject;
    return titles.filter((title) => title.subject === '' || title.subject === subject);
  });
  return plain!.length > headings!.length ? [...plain!, ...headings!].toSorted((a, b) => a.index - b.index) : headings!;
}

/** Takes a date that stands on the first line of an entry out of it. */
export function datedEntry(entry: ChangelogEntry): ChangelogEntry {
  const first = entry.body.find(({ text }) => text !== '');
  const date = first && first.text.length < 50 ? DATE.exec(first.text)?.[0] : undefined;
  if (!date || wordsOf(first!.text.replace(date, '')).some((word) => !/^(?:released?|date|on)$/.test(word)))
    return entry;
  return { ...entry, date: entry.date ?? date, body: entry.body.filter((line) => line !== first) };
}

/** A changelog's entries. `known` has the versions that the package is known to have had. */
export function changelogEntries(lines: MarkupLine[], name: string, known: readonly string[]): ChangelogEntry[] {
  const titles = titlesIn(lines, name, known);
  return titles.map(({ index, version, date }, at) => {
    const { line, level } = lines[index]!;
    const body = lines.slice(index + 1, titles[at + 1]?.index);
    // Some generators put "Bug Fixes" on the level of the release, and a README goes on with other matters.
    const isLast = at === titles.length - 1;
    const end = body.findIndex(
      (each) =>
        each.kind === 'heading' &&
        each.level < level + Number(isLast) &&
        (each.level < level - 1 || !CATEGORY.test(each.text)),
    );
    return datedEntry({ version, date, line, body: end < 0 ? body : body.slice(0, end) });
  });
}
