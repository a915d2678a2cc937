import { isUtf8 } from 'node:buffer';
import { bytesOf } from '../../core/archive/entry';
import { type Pair, diffOf, entriesOfPair } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import { TOO_LARGE, factsOf } from '../../facts';
import { OVER_BUDGET, isOverBudget } from '../../facts/budget';
import { type Facts, isRead } from '../../facts/model';
import { languageOf } from '../../languages';
import { unpackKinds } from '../../languages/kinds';
import { type Language, UNKNOWN_SYNTAX, type Unread } from '../../languages/language';
import { LONE_RETURN, hasLoneReturn, lineStartsOf } from '../../languages/positions';
import type { SourceText } from '../../languages/tokens';
import { MAX_READ_BYTES } from '../../model/limits';
import { type Degraded, SIDES } from '../../model/report';
import { formatCount } from '../../model/wording';
import type { FoldInput, Labels } from './input';
import { isManifest } from './manifests';
import { foldSourceMap } from './source-maps';

const MAX_CHANGED_LINES = 500_000;
/** The crate windows has two million changed lines past the budget. Folding 6% of them as plain text took 500 MB. */
const MAX_UNPARSED_LINES = 1000;

/** Null for a file that is folded as plain text, such as one that changes its language. */
function languageOfPair(pair: Pair): Language | null {
  const languages = entriesOfPair(pair).map(languageOf);
  const isOneFamily = languages.every((language) => language?.family === languages[0]?.family);
  return isOneFamily && !isManifest(pair.path) ? (languages.at(-1) ?? null) : null;
}

/** Why a file's lines, as they are drawn, may not be what a program reads. */
function misreading(pair: Pair, bytes: Buffer[], texts: string[]): string | null {
  if (texts.some(hasLoneReturn)) return LONE_RETURN;
  if (bytes.some((each) => each.includes(0))) return 'it holds a NUL byte';
  const reasons = SIDES.map((side, at) => pair[side] && languageOf(pair[side])?.misread?.(texts[at]!));
  return reasons.find(Boolean) ?? null;
}

export interface OpenedInput {
  /** Null for a file in which nothing is left to fold. */
  input: FoldInput | null;
  /** Why less folds than usual. */
  degraded: Pick<Degraded, 'reason' | 'status'> | null;
}

const refuse = (reason: string, status?: 'done'): OpenedInput => ({
  input: null,
  degraded: { reason: `Nothing in it is folded: ${reason}.`, ...(status && { status }) },
});

function inputOf(comparison: Comparison, pair: Pair, labels: Labels, readings: (Facts | Unread | null)[]): OpenedInput {
  const bytes = SIDES.map((side) => (pair[side] ? bytesOf(pair[side]) : Buffer.alloc(0)));
  // No limit cut this short: such a file has no text in which a fold could be proved.
  if (!bytes.every((each) => isUtf8(each))) return refuse('it is not UTF-8', 'done');
  if (foldSourceMap(pair, { old: bytes[0]!, new: bytes[1]! }, labels)) return { input: null, degraded: null };
  const texts = bytes.map((each) => each.toString());
  const misread = misreading(pair, bytes, texts);
  if (misread) return refuse(misread);

  const failure = readings.map((facts) => facts && (isRead(facts) ? facts.doubt : facts.unread)).findLast(Boolean);
  const language = failure ? null : languageOfPair(pair);
  const [before, after] = SIDES.map((_, at) => (language ? (readings[at] as Facts | null) : null));
  const source = (text: string, facts: Facts | null | undefined): SourceText => ({
    text,
    starts: facts?.lineStarts ?? lineStartsOf(text),
    read: language && { language, kinds: facts ? unpackKinds(facts.kinds) : new Uint8Array() },
  });
  const sources = { old: source(texts[0]!, before), new: source(texts[1]!, after) };
  return {
    input: { comparison, pair, labels, language, sources, facts: { old: before!, new: after! } },
    degraded: failure
      ? {
          reason: `Its comments and formatting are not folded: ${failure}.`,
          ...(failure === UNKNOWN_SYNTAX && { status: 'not-offered' }),
        }
      : null,
  };
}

/** Starts to read both sides of a file. The function that it returns waits for that, and only then takes memory. */
export function openInput(
  comparison: Comparison,
  pair: Pair,
  labels: Labels,
): () => Promise<OpenedInput> | OpenedInput {
  const { changes, added, removed } = diffOf(pair);
  if (changes.length === 0 || entriesOfPair(pair).some(({ kind }) => kind === 'symlink'))
    return () => ({ input: null, degraded: null });
  if (entriesOfPair(pair).some(({ size }) => size > MAX_READ_BYTES)) return () => refuse(TOO_LARGE);
  if (added + removed > MAX_CHANGED_LINES)
    return () => refuse(`more than ${formatCount(MAX_CHANGED_LINES)} lines changed`);
  const language = languageOfPair(pair);
  if (added + removed > MAX_UNPARSED_LINES && language && isOverBudget(comparison, pair.path, language))
    return () => refuse(OVER_BUDGET);
  const readings = SIDES.map((side) => (pair[side] && language ? factsOf(comparison, pair[side]) : null));
  return async () => inputOf(comparison, pair, labels, await Promise.all(readings));
}
