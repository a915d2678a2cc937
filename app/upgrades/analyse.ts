import { bytesOf, digestOf, sha256Of } from '../archive/entry';
import { withoutSecrets } from '../analysis/findings/code/secret-mask';
import { manifestsOf } from '../analysis/manifest';
import { MAX_READ_BYTES } from '../model/limits';
import { type Comparison, degradedOf, totalsOf, withComparison } from '../engine/comparison';
import { insightsOf } from '../analysis/insights';
import { openingOf } from '../analysis/opening';
import { readFilesOf } from '../analysis/read-files';
import { keyOfSnapshot } from '../engine/snapshot';
import { analyse } from '../analysis';
import type { Artifact } from '../model/artifact';
import type { Finding } from '../model/insights';
import { foldTotals } from '../model/folds';
import type { Sides } from '../model/report';
import { roleTotals } from '../model/roles';
import { type RowSearch, impactOfRow } from '../project/of-row';

/** How many of the release notes a row keeps. */
const NOTES_KEPT = 12;

/** A finding's code is its whole file, apart from the package's own version. That of a hook is also all that an install runs. */
async function codeDigestsOf(comparison: Comparison, findings: Finding[]): Promise<Record<string, string>> {
  const { hooks, installScripts } = (await manifestsOf(comparison)).new;
  const digestAt = (path: string) => {
    const { entries, identity } = comparison.new.entries.has(path) ? comparison.new : comparison.old;
    const entry = entries.get(path);
    if (!entry || entry.size > MAX_READ_BYTES) return entry ? sha256Of(entry) : '';
    return digestOf([Buffer.from(bytesOf(entry).toString('latin1').replace(`"${identity.version}"`, ''), 'latin1')]);
  };
  const paths = new Set(findings.flatMap(({ path }) => path ?? []));
  return Object.fromEntries(
    [...paths].map((path) => {
      const parts = [path, ...(hooks.some((hook) => hook.path === path) ? installScripts : [])];
      return [path, digestOf(parts.map((part) => Buffer.from(digestAt(part))))];
    }),
  );
}

/** The same figures as the full report gives, without its files. `known` are the row's findings so far. */
export function figuresOf(artifacts: Sides<Artifact>, search: RowSearch | null, known: Finding[]) {
  return withComparison(artifacts, async (comparison) => {
    const [folding, insights] = await Promise.all([analyse(comparison)('folding'), insightsOf(comparison)]);
    const { toRead, filesToRead } = foldTotals(folding.files);
    const files = await readFilesOf(comparison);
    const { releaseNotes } = insights;
    const figures = {
      codeDigests: await codeDigestsOf(comparison, insights.findings),
      preview: {
        sentences: await openingOf(comparison, comparison.pairs, null, known),
        releaseNotes: releaseNotes && {
          ...releaseNotes,
          notes: releaseNotes.notes.slice(0, NOTES_KEPT),
          omitted: releaseNotes.omitted + Math.max(0, releaseNotes.notes.length - NOTES_KEPT),
        },
      },
      keys: { old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) },
      totals: {
        ...totalsOf(comparison.pairs),
        toRead,
        filesToRead,
        roles: roleTotals(files.map(({ roles }) => roles)),
      },
      findings: [...known, ...insights.findings],
      breaking: insights.api.filter((change) => change.breaking).length,
      project: search && (await impactOfRow(comparison, search)),
      degraded: [...degradedOf(comparison), ...folding.degraded, ...insights.degraded],
    };
    const { preview, project, degraded } = figures;
    return { ...figures, ...(await withoutSecrets({ preview, project, degraded }, comparison)) };
  });
}
