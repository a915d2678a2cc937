import type { Entry } from '../../../archive/entry';
import { type Pair, diffOf } from '../../../diff/pair';
import { movedInEarnest } from '../../../diff/path-keys';
import { TOO_LARGE } from '../../../facts';
import { isUnreadCode, languageOf, languageOfScript, sourceTextOf } from '../../../languages';
import type { Language } from '../../../languages/language';
import { MAX_READ_BYTES } from '../../../model/limits';
import type { Inspection } from '../rule';

/** One version of a file of code. */
export interface Code {
  entry: Entry;
  path: string;
  text: string;
  /** Null for a language that Tare does not read. */
  language: Language | null;
}

export interface AddedLine {
  number: number;
  /** Where it starts in the text. */
  index: number;
  text: string;
}

export interface CodeFile extends Code {
  pair: Pair;
  added: AddedLine[];
  /** The old version; null for code that is new. */
  before(): Code | null;
  /** The old version's text; empty for code that is new. */
  oldText(): string;
}

const NOT_SHIPPED_TO_RUN =
  /(?:^|\/)(?:(?:tests?|__tests__|spec|examples?|docs?|benchmarks?)\/|test_[^/]*$|conftest\.py$)|[._](?:test|spec)\.\w+$/;

/** Tests, examples and docs: scanned like the rest, but not loaded by those who import the package. */
export const isAside = (path: string): boolean => NOT_SHIPPED_TO_RUN.test(path);

/** Whether Tare finds the calls in files of this language. */
export const hasCalls = (language: Language | null): boolean =>
  Boolean(language?.capabilities && !language.declarative);

export function codeOf(entry: Entry, language = languageOf(entry)): Code {
  return { entry, path: entry.path, text: sourceTextOf(entry), language };
}

function addedLines(pair: Pair, text: string, whole: boolean): AddedLine[] {
  const ranges = whole ? [{ newStart: 0, newEnd: Infinity }] : diffOf(pair).changes;
  const added: AddedLine[] = [];
  let [number, index] = [0, text.startsWith('\ufeff') ? 1 : 0];
  for (const { newStart, newEnd } of ranges) {
    for (; number < newEnd && index < text.length; number++) {
      const end = text.indexOf('\n', index) + 1 || text.length;
      if (number >= newStart) added.push({ number: number + 1, index, text: text.slice(index, end) });
      index = end;
    }
  }
  return added;
}

/** Null for a pair that brings no new code. */
export function codeFileOf(pair: Pair, { comparison, manifests, notScanned }: Inspection): CodeFile | null {
  const { old: earlier, new: entry, path } = pair;
  if (!entry) return null;
  const language = manifests.new.installScripts.includes(path) ? languageOfScript(entry) : languageOf(entry);
  if (!language && !isUnreadCode(entry)) return null;
  // A file that was data or a test, under another name, is new as code.
  const becameCode =
    earlier !== null &&
    ((languageOf(entry) !== null && languageOf(earlier) === null) || (isAside(earlier.path) && !isAside(path)));
  if (pair.sameBytes && !becameCode && !movedInEarnest(pair, comparison)) return null;
  if (entry.size > MAX_READ_BYTES) {
    notScanned({ path, language }, { unread: TOO_LARGE, stopped: true });
    return null;
  }
  const isNew = !earlier || becameCode || earlier.size > MAX_READ_BYTES;
  let old: Code | undefined;
  const before = () => (isNew ? null : (old ??= codeOf(earlier, languageOf(earlier) ?? language)));
  const code = codeOf(entry, language);
  // A NUL in a comment makes a script binary to a differ, and no less a script.
  const added = addedLines(pair, code.text, isNew || diffOf(pair).binary);
  return { ...code, pair, added, before, oldText: () => before()?.text ?? '' };
}
