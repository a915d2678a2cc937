import { type Entry, bytesOf } from '../../../archive/entry';
import { type Pair, diffOf } from '../../../diff/pair';
import { movedInEarnest } from '../../../diff/path-keys';
import type { Snapshot } from '../../../engine/snapshot';
import { TOO_LARGE } from '../../../facts';
import { isProgram, isUnreadCode, languageOf, languageOfScript, sourceTextOf } from '../../../languages';
import { java } from '../../../languages/java';
import { classFileTexts, isClassFile } from '../../../languages/java/class-file';
import type { Language } from '../../../languages/language';
import { isNamedAsTest } from '../../../languages/references';
import { MAX_READ_BYTES } from '../../../model/limits';
import { packageFilesOf } from '../../loading/package-files';
import type { Inspection } from '../rule';
import { requiredFilesOf } from '../standing';

/** One version of a file of code. */
export interface Code {
  entry: Entry;
  path: string;
  text: string;
  /** Null for a language that Tare does not read. */
  language: Language | null;
  /** A class file's `text` is its names and strings, each in quotes on a line of its own. */
  isClass: boolean;
}

export interface AddedLine {
  /** Null in a class file. */
  number: number | null;
  /** Where it starts in the text. */
  index: number;
  text: string;
}

export interface CodeFile extends Code {
  pair: Pair;
  added: AddedLine[];
  /** The old version; null for code that is new. */
  earlier: Entry | null;
  /** The same with its text. */
  before(): Code | null;
  /** The old version's text; empty for code that is new. */
  oldText(): string;
}

export const isClassEntry = ({ path, kind }: Entry): boolean => kind !== 'symlink' && path.endsWith('.class');

/** Whether Tare finds the calls in files of this language. */
export const hasCalls = (language: Language | null): boolean => language !== null && !language.declarative;
export const canHaveCalls = (entry: Entry): boolean => isClassEntry(entry) || hasCalls(languageOf(entry));

/** Whether a file lies where tests and examples do, whatever loads it. */
export function looksAside(path: string, snapshot: Snapshot): boolean {
  const [entry, files] = [snapshot.entries.get(path)!, packageFilesOf(snapshot)];
  const language = isClassEntry(entry) ? java : languageOf(entry);
  return language ? language.loading.standing(path, files) === 'tests' : isNamedAsTest(path, files);
}

/** Null for a damaged file. */
function constantsOf(entry: Entry): string | null {
  try {
    return classFileTexts(bytesOf(entry))
      .map((each) => `"${each.replaceAll('\n', ' ')}"\n`)
      .join('');
  } catch {
    return null;
  }
}

export function codeIn(entry: Entry, language = languageOf(entry)): Code {
  return isClassEntry(entry)
    ? { entry, path: entry.path, text: constantsOf(entry) ?? '', language: java, isClass: true }
    : { entry, path: entry.path, text: sourceTextOf(entry), language, isClass: false };
}

function addedConstants(text: string, oldText: string): AddedLine[] {
  const known = new Set(oldText.split('\n'));
  const lines = Array.from(text.matchAll(/[^\n]+/g), ({ 0: line, index }) => ({ number: null, index, text: line }));
  return lines.filter((line) => !known.has(line.text));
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

/** A bundler's plugin reads these, and Node does not. */
const FOR_BUNDLERS = /\.(?:mdx?|g(?:raph)?ql|ya?ml|sass|styl|woff2?|ttf|jpe?g|gif|webp)$/;

/** Node runs a file of any name, if a hook names it or running code requires it. */
async function languageAsLoaded(entry: Entry, { comparison, manifests }: Inspection): Promise<Language | null> {
  if (manifests.new.installScripts.includes(entry.path)) return languageOfScript(entry);
  if (isProgram(entry) || comparison.new.identity.ecosystem !== 'npm' || FOR_BUNDLERS.test(entry.path))
    return languageOf(entry);
  return (await requiredFilesOf(comparison)).has(entry.path) ? languageOfScript(entry) : null;
}

/** Null for a pair that brings no new code. */
export async function codeFileOf(pair: Pair, inspection: Inspection): Promise<CodeFile | null> {
  const { comparison, notScanned } = inspection;
  const { old: earlier, new: entry, path } = pair;
  if (!entry) return null;
  const language = await languageAsLoaded(entry, inspection);
  if (!language && !isUnreadCode(entry) && !isClassEntry(entry)) return null;
  // A file that was data or a test, under another name, is new as code.
  const becameCode =
    earlier !== null &&
    ((languageOf(entry) !== null && languageOf(earlier) === null) ||
      (earlier.path !== path && looksAside(earlier.path, comparison.old) && !looksAside(path, comparison.new)));
  if (pair.sameBytes && !becameCode && !movedInEarnest(pair, comparison)) return null;
  if (entry.size > MAX_READ_BYTES) {
    notScanned({ path, language }, { unread: TOO_LARGE, stopped: true });
    return null;
  }
  const isNew = !earlier || becameCode || earlier.size > MAX_READ_BYTES;
  let old: Code | undefined;
  const before = () => (isNew ? null : (old ??= codeIn(earlier, languageOf(earlier) ?? language)));
  const code = codeIn(entry, language);
  const oldText = () => before()?.text ?? '';
  if (code.isClass && code.text === '') {
    notScanned(code, { unread: 'it is not a class file that can be read', stopped: isClassFile(bytesOf(entry)) });
    return null;
  }
  // A NUL in a comment makes a script binary to a differ, and no less a script.
  const added = code.isClass
    ? addedConstants(code.text, oldText())
    : addedLines(pair, code.text, isNew || diffOf(pair).binary);
  return { ...code, pair, added, earlier: isNew ? null : earlier, before, oldText };
}
