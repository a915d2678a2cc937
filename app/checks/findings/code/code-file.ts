// A file of code as the rules see it. Each question is first put to its text, which mostly spares reading it.
import { type Entry, bytesOf } from '../../../core/archive/entry';
import { type Pair, diffOf } from '../../../core/diff/pair';
import { movedInEarnest } from '../../../core/diff/path-keys';
import type { Snapshot } from '../../../core/snapshot';
import { TOO_LARGE, factsToScan } from '../../../facts';
import { type Facts, isRead } from '../../../facts/model';
import { filesOf } from '../../../graph';
import { isCompiled, isProgram, isUnreadCode, languageOf, sourceTextOf } from '../../../languages';
import type { CapableCall } from '../../../languages/calls';
import { type Capability, hintsAt } from '../../../languages/calls/table';
import { java } from '../../../languages/java';
import { classFileTexts, isClassFile, readClassFile } from '../../../languages/java/class-file';
import { callsOfClass } from '../../../languages/java/class-file/calls';
import { type Context, contextOf, kindAt } from '../../../languages/kinds';
import type { Language } from '../../../languages/language';
import { isNamedAsTest } from '../../../languages/loading';
import { regionRoleAt } from '../../../languages/regions';
import { causeOf } from '../../../model/errors';
import { MAX_READ_BYTES } from '../../../model/limits';
import { oncePer } from '../../../model/once';
import { placementOf } from '../../roles/files';
import type { Inspection } from '../rule';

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
  const [entry, files] = [snapshot.entries.get(path)!, filesOf(snapshot)];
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

/** A hook may name these, but none is code. */
const SETTINGS = /\.(?:gypi?|toml|cfg|xml)$/;

/** Null for a pair that brings no new code. */
export async function codeFileOf(pair: Pair, inspection: Inspection): Promise<CodeFile | null> {
  const { comparison, notScanned } = inspection;
  const { old: earlier, new: entry, path } = pair;
  if (!entry) return null;
  const own = languageOf(entry);
  // A language runs a file of any name that it is told to load.
  const { load } =
    (own && !own.declarative && own.family === 'JavaScript') || isCompiled(entry)
      ? {}
      : await placementOf(comparison, path);
  const language = (load?.as === 'code' && load.language) || own;
  const isText = load?.as === 'code' && !isProgram(entry) && !(load.from === null && SETTINGS.test(path));
  if (!language && !isText && !isUnreadCode(entry) && !isClassEntry(entry)) return null;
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
  const before = () =>
    isNew ? null : (old ??= codeIn(earlier, language === own ? (languageOf(earlier) ?? own) : language));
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

export interface PlacedCall extends CapableCall {
  path: string;
  /** It lies in code that is compiled only for tests. */
  inTests: boolean;
}

type Named = Omit<Code, 'text'>;

/** Null for a file that could not be read, which the result then says if the file is of the new version. */
export async function factsOfCode({ comparison, notScanned }: Inspection, code: Named): Promise<Facts | null> {
  const facts = await factsToScan(comparison, code.entry, code.language!);
  if (isRead(facts)) return facts;
  if (comparison.new.entries.get(code.path) === code.entry) notScanned(code, facts);
  return null;
}

const hasAnyHint = oncePer(({ text, language }: Code) => hintsAt(text, language!.capabilities));

/** False when the text cannot hold such a call. */
export function mayHaveCalls(code: Code, wanted?: Capability[]): boolean {
  if (!hasCalls(code.language)) return false;
  return wanted ? hintsAt(code.text, code.language!.capabilities, wanted) : hasAnyHint(code);
}

export const placedCallsOf = ({ calls, regions }: Facts, path: string): PlacedCall[] =>
  calls.map((call) => ({ ...call, path, inTests: regionRoleAt(regions, call.start) === 'tests' }));

async function readCalls(inspection: Inspection, code: Named): Promise<PlacedCall[]> {
  const { entry, path } = code;
  if (!code.isClass) {
    const facts = await factsOfCode(inspection, code);
    return facts ? placedCallsOf(facts, path) : [];
  }
  try {
    return callsOfClass(readClassFile(bytesOf(entry))).map((call) => ({ ...call, path, inTests: false }));
  } catch (error) {
    if (inspection.comparison.new.entries.get(path) === entry)
      inspection.notScanned(code, { unread: causeOf(error), stopped: true });
    return [];
  }
}

/** All of a file's capable calls, or none if its text shows that it has none of those `wanted`. */
export function callsOf(inspection: Inspection, code: Code, wanted?: Capability[]): Promise<PlacedCall[]> {
  const { entry, path, language, isClass } = code;
  return mayHaveCalls(code, wanted) ? readCalls(inspection, { entry, path, language, isClass }) : Promise.resolve([]);
}

/** Returns a function that says what lies at a position. Only what is certainly a comment counts as one. */
export async function contextFinder(inspection: Inspection, code: Code): Promise<(index: number) => Context> {
  if (!code.language) return () => 'code';
  const facts = !code.isClass && (await factsOfCode(inspection, code));
  if (!facts) return () => 'string';
  const isCertain = facts.doubt === null && !code.language.misread?.(code.text);
  // The readers of JavaScript and Python mark as code whatever is code in any reading.
  const trustsComments = isCertain || /^(?:JavaScript|Python)$/.test(code.language.family);
  return (index) => {
    const context = contextOf(kindAt(facts.kinds, index));
    return context === 'comment' && !trustsComments ? 'code' : context;
  };
}
