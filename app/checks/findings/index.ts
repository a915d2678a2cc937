import type { Comparison } from '../../core/comparison';
import { LEVELS } from '../../model/insights';
import { oncePer } from '../../model/once';
import { withLoadingFaults } from '../loading';
import { type Findings, findingOf, inspect, notScannedSighting } from './inspect';
import type { FindingRule } from './rule';
import { ambiguousArchive } from './rules/ambiguous-archive';
import { binaries } from './rules/binaries';
import { buildOutput } from './rules/build-output';
import { calls } from './rules/calls';
import { dependencies } from './rules/dependencies';
import { entryNames } from './rules/entry-points';
import { hiddenCharacters } from './rules/hidden-characters';
import { hooks } from './rules/hooks';
import { imports } from './rules/imports';
import { licence } from './rules/licence';
import { mentions } from './rules/mentions';
import { nativeStart } from './rules/native-start';
import { opaqueLines } from './rules/opaque-lines';
import { origin } from './rules/origin';
import { packing } from './rules/packing';
import { record } from './rules/record';
import { secrets } from './rules/secrets';

const RULES: readonly FindingRule[] = [
  hooks,
  dependencies,
  opaqueLines,
  hiddenCharacters,
  calls,
  mentions,
  nativeStart,
  binaries,
  buildOutput,
  record,
  ambiguousArchive,
  secrets,
  packing,
  entryNames,
  imports,
  licence,
];
/** What a registry says can change while the two contents stay the same, so these are never stored. */
const REGISTRY_RULES: readonly FindingRule[] = [origin];

export const findingsOf = oncePer(async (comparison: Comparison): Promise<Findings> => {
  const found = await inspect(comparison, RULES);
  const costs = { manifest: 'its scripts and dependencies were not checked', main: 'calls in it may be missed' };
  return { ...found, degraded: await withLoadingFaults(found.degraded, comparison, 'findings', costs) };
});

export function findingsNotMade(cause: string): Findings {
  const degraded = [{ path: null, stage: 'findings', reason: `The checks could not be made: ${cause}.` }];
  return { findings: [findingOf(notScannedSighting(null, cause))], checked: [], degraded };
}

/** All findings, the highest first. */
export async function withRegistryFindings(own: Findings, comparison: Comparison): Promise<Findings> {
  const { findings, checked, degraded } = await inspect(comparison, REGISTRY_RULES);
  return {
    findings: [...own.findings, ...findings].toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level)),
    checked: [...own.checked, ...checked],
    degraded: [...own.degraded, ...degraded.map((gap) => ({ ...gap, stage: 'origin' }))],
  };
}
