import { sha256Of } from '../archive/entry';
import { type Pair, describePair, diffOf } from '../diff/pair';
import { type Comparison, degradedOf, totalsOf } from '../engine/comparison';
import { insightsOf } from '../engine/insights';
import { type Snapshot, sha256OfSnapshot, summarise } from '../engine/snapshot';
import type { Report, ReportFile, ReportSide } from '../model/json-report';

function reportSide(snapshot: Snapshot): ReportSide {
  return { ...summarise(snapshot), sha256: sha256OfSnapshot(snapshot) };
}

function reportFile(pair: Pair): ReportFile {
  const { added, removed, binary } = diffOf(pair);
  return {
    ...describePair(pair),
    oldSha256: pair.old && sha256Of(pair.old),
    newSha256: pair.new && sha256Of(pair.new),
    added,
    removed,
    binary,
  };
}

export async function reportOf(comparison: Comparison, pairs = comparison.pairs): Promise<Report> {
  const insights = await insightsOf(comparison);
  return {
    schema: 1,
    old: reportSide(comparison.old),
    new: reportSide(comparison.new),
    totals: totalsOf(pairs),
    files: pairs.map(reportFile),
    ...insights,
    degraded: [...degradedOf(comparison, pairs), ...insights.degraded],
  };
}

/** JSON in which no control, invisible or direction character stands raw. */
export function toJson(value: unknown): string {
  const escape = (character: string) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, escape)}\n`;
}
