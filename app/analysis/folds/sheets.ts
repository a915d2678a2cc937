import { isUtf8 } from 'node:buffer';
import { type Pair, diffOf, linesOf } from '../../diff/pair';
import type { Comparison } from '../../engine/comparison';
import { MIB } from '../../model/limits';
import { SIDES } from '../../model/report';
import { formatBytes, formatCount } from '../../model/wording';
import type { Language } from '../../syntax/language';
import { languageOf } from '../../syntax/languages';
import type { ParserPool } from '../../syntax/parser-pool';
import type { Parsed } from '../../syntax/roles';
import { sourceOf } from '../../syntax/tokens';
import { isManifest } from './manifests';
import type { Labels, Sheet } from './sheet';

/** A syntax tree takes up to fifty times its source's size. */
const MAX_PARSED_BYTES = 16 * MIB;
const MAX_BYTES = 48 * MIB;
const MAX_CHANGED_LINES = 500_000;

const entriesOf = (pair: Pair) => SIDES.flatMap((side) => pair[side] ?? []);
const largest = (pair: Pair) => Math.max(...entriesOf(pair).map(({ size }) => size));

/** The language in which to parse both sides. A file that changes its language is not parsed. */
export function languageOfPair(pair: Pair): Language | null {
  const languages = entriesOf(pair).map(({ path }) => languageOf(path));
  const isOneFamily = languages.every((language) => language?.family === languages[0]?.family);
  return isOneFamily && !isManifest(pair.path) ? (languages.at(-1) ?? null) : null;
}

/** Why a file's lines, as they are drawn, may not be what a program reads. */
function misreading(pair: Pair, texts: string[]): string | null {
  if (texts.some((text) => text.includes('\r') && /\r(?!\n)/.test(text)))
    return 'a carriage return stands alone, and may end a line';
  if (texts.some((text) => text.includes('\0'))) return 'it holds a NUL byte';
  const reasons = SIDES.map((side, at) => pair[side] && languageOf(pair[side].path)?.misread?.(texts[at]!));
  return reasons.find(Boolean) ?? null;
}

/** The old side's result, then the new side's. The new side, where an attack would be, is the one parsed afresh. */
async function parseSides(pair: Pair, pool: ParserPool): Promise<Parsed[]> {
  if (largest(pair) > MAX_PARSED_BYTES) return [`it is larger than ${formatBytes(MAX_PARSED_BYTES)}`];
  const parsed = await pool.parse(entriesOf(pair).toReversed());
  return SIDES.map((side) => (pair[side] ? parsed.pop()! : new Uint8Array()));
}

export interface Opened {
  /** Null for a file in which nothing folds. */
  sheet: Sheet | null;
  /** Why less folds than usual. */
  degraded: string | null;
}

/** Reads and parses both sides of a file. */
export async function openSheet(comparison: Comparison, pair: Pair, labels: Labels, pool: ParserPool): Promise<Opened> {
  const refuse = (reason: string) => ({ sheet: null, degraded: `Nothing in it is folded: ${reason}.` });
  const { changes, added, removed } = diffOf(pair);
  if (changes.length === 0 || entriesOf(pair).some(({ kind }) => kind === 'symlink'))
    return { sheet: null, degraded: null };
  if (largest(pair) > MAX_BYTES) return refuse(`it is larger than ${formatBytes(MAX_BYTES)}`);
  if (added + removed > MAX_CHANGED_LINES) return refuse(`more than ${formatCount(MAX_CHANGED_LINES)} lines changed`);
  const lines = linesOf(pair)!;
  if (!SIDES.every((side) => isUtf8(lines[side].bytes))) return refuse('it is not UTF-8');
  const texts = SIDES.map((side) => lines[side].bytes.toString());
  const misread = misreading(pair, texts);
  if (misread) return refuse(misread);

  const language = languageOfPair(pair);
  const parsed = language ? await parseSides(pair, pool) : [];
  const failure = parsed.find((result) => typeof result === 'string');
  const source = (at: number) =>
    sourceOf(texts[at]!, failure ? null : ((parsed[at] as Uint8Array | undefined) ?? null));
  return {
    sheet: {
      comparison,
      pair,
      labels,
      language: failure ? null : language,
      sources: { old: source(0), new: source(1) },
    },
    degraded: failure ? `Its comments and formatting are not folded: ${failure}.` : null,
  };
}
