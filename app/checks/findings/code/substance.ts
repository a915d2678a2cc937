import { type Pair, diffOf, linesOf } from '../../../core/diff/pair';
import { escapeRegExp } from '../../../ecosystems/manifest';
import { COMMENT } from '../../../languages/kinds';
import { MAX_READ_BYTES } from '../../../model/limits';
import { SIDES } from '../../../model/report';
import type { Inspection } from '../rule';
import { type Code, codeIn, factsOfCode } from './code-file';

/** These comments change how the rest is run. */
const RUNS = /^#!|coding[:=]/;

/** The code without its comments, blank lines and trailing space. */
async function withoutComments(inspection: Inspection, code: Code): Promise<string> {
  const { text, language } = code;
  const facts = language && !language.misread?.(text) ? await factsOfCode(inspection, code) : null;
  if (!facts || facts.doubt) return text;
  const kept = Array.from(facts.kinds.subarray(0, -1), (run, at) => {
    const piece = text.slice(run >> 4, facts.kinds[at + 1]! >> 4);
    return (run & 15) === COMMENT && !RUNS.test(piece) ? '' : piece;
  });
  return kept
    .join('')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** Whether a file changed in more than its comments and the package's own version. */
export async function changedInSubstance(pair: Pair, inspection: Inspection): Promise<boolean> {
  if (pair.sameBytes) return false;
  if (!pair.old || !pair.new || diffOf(pair).binary || Math.max(pair.old.size, pair.new.size) > MAX_READ_BYTES)
    return true;
  const versions = SIDES.flatMap((side) => inspection.comparison[side].identity.version ?? []).filter((version) =>
    /^[\w.+!-]{3,}$/.test(version),
  );
  const version = new RegExp(`(?<![\\d.])(?:${versions.map(escapeRegExp).join('|') || '(?!)'})(?!\\.?\\d)`, 'g');
  const differ = (a: string, b: string) => a.replace(version, '0') !== b.replace(version, '0');
  const [before, after] = [codeIn(pair.old), codeIn(pair.new)];
  return (
    differ(before.text, after.text) &&
    differ(await withoutComments(inspection, before), await withoutComments(inspection, after))
  );
}

/** Whole lines that cannot do anything: a flag for the compiler and its condition, a classifier, a version, a comment. */
const DECLARATION =
  /^(?:println!\("cargo::?(?:rustc-(?:check-)?cfg|rerun-if-[a-z-]+)=(?:[\w(), =./-]|\\")*"\);|if [\w.]+ [<>]=? \d+ \{|\}|["'][\w .]+ :: [\w :.+/()-]+["'],|(?:python_requires|version|__version__) ?= ?["'][\w<>=!.,* ]+["'],?|(?:\/\/|# )[\w ,.:`'()/-]*|)$/i;

export function changesOnlyDeclarations(pair: Pair): boolean {
  const lines = /\.(?:rs|py)$/.test(pair.path) && pair.old?.path === pair.path && linesOf(pair);
  if (!lines) return false;
  const changed = diffOf(pair).changes.flatMap((change) =>
    SIDES.map((side) => {
      const { bytes, starts } = lines[side];
      return bytes.toString('latin1', starts[change[`${side}Start`]], starts[change[`${side}End`]]);
    }),
  );
  // In Python two slashes divide.
  const isInert = (line: string) =>
    DECLARATION.test(line) && !RUNS.test(line) && !(line[0] === '/' && pair.path.endsWith('.py'));
  return changed.every((text) => text.split('\n').every((line) => isInert(line.trim())));
}

/** The first line that the new side gained or changed. */
export function firstChangedLine(pair: Pair): number {
  return (diffOf(pair).changes[0]?.newStart ?? 0) + 1;
}
