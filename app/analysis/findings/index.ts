import type { Comparison } from '../../engine/comparison';
import { breathe } from '../../engine/pacing';
import { manifestsOf } from '../manifest';
import { causeOf } from '../../model/errors';
import { type Finding, LEVELS } from '../../model/insights';
import { oncePer } from '../../model/once';
import { type Degraded, SIDES } from '../../model/report';
import { codeFileOf } from './code/code-file';
import type { Inspection, Rule } from './rule';
import { ambiguousArchive } from './rules/ambiguous-archive';
import { binaries } from './rules/binaries';
import { buildOutput } from './rules/build-output';
import { capabilities } from './rules/capabilities';
import { decodedExecution } from './rules/decoded-execution';
import { dependencies } from './rules/dependencies';
import { hiddenCharacters } from './rules/hidden-characters';
import { hooks } from './rules/hooks';
import { mentions } from './rules/mentions';
import { opaqueLines } from './rules/opaque-lines';
import { origin } from './rules/origin';
import { record } from './rules/record';

const RULES: readonly Rule[] = [
  hooks,
  dependencies,
  opaqueLines,
  hiddenCharacters,
  decodedExecution,
  capabilities,
  mentions,
  binaries,
  buildOutput,
  record,
  ambiguousArchive,
  origin,
];

export interface Findings {
  findings: Finding[];
  checked: string[];
  degraded: Degraded[];
}

export const findingsOf = oncePer(async (comparison: Comparison): Promise<Findings> => {
  const findings: Finding[] = [];
  const degraded = new Map<string, Degraded>();
  const inspection: Inspection = {
    comparison,
    manifests: await manifestsOf(comparison),
    report: (rule, level, { path, line = null }, message) =>
      findings.push({ rule, level, side: 'new', path, line, message }),
    skip: (path, reason) => degraded.set(`${path} ${reason}`, { path, stage: 'findings', reason }),
  };
  for (const { path, reason } of SIDES.flatMap((side) => inspection.manifests[side].problems)) {
    inspection.skip(
      path,
      `The manifest could not be read (${reason}), so its scripts and dependencies were not checked.`,
    );
  }
  // A file built to break one rule must not silence the others.
  const attempt = async (path: string | null, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      inspection.skip(path, `A check could not be made: ${causeOf(error)}.`);
    }
  };

  const scans = RULES.map((rule) => rule.start(inspection));
  for (const pair of comparison.pairs) {
    await breathe();
    const file = codeFileOf(pair, inspection);
    if (file) for (const scan of scans) await attempt(pair.path, () => scan.file?.(file));
  }
  for (const scan of scans) await attempt(null, () => scan.finish?.());
  return {
    findings: findings.toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level)),
    checked: RULES.map((rule) => rule.looksFor),
    degraded: [...degraded.values()],
  };
});
