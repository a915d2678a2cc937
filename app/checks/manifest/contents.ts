import { type Comparison, stepOf } from '../../core/comparison';
import { breathe } from '../../core/pacing';
import { causeOf } from '../../model/errors';
import type { Contents } from '../../model/insights';
import type { Degraded } from '../../model/report';
import { binaryChanges } from '../binaries';
import { bundledLibraries } from '../bundles';
import { minifiedFiles } from '../minified';
import { upgradeGuidesOf } from '../release-notes/guides';
import { releaseNotesOf } from '../release-notes';

type SomeContents = Partial<Contents> & { degraded?: Degraded[] };

function releaseNotesPart({ old: before, new: after }: Comparison): SomeContents {
  if (!before.identity.version || !after.identity.version) return {};
  return releaseNotesOf({
    name: after.identity.name ?? '',
    versions: { old: before.identity.version, new: after.identity.version },
    entries: { old: before.entries, new: after.entries },
  });
}

const PARTS: Record<string, (comparison: Comparison) => SomeContents | Promise<SomeContents>> = {
  'release-notes': releaseNotesPart,
  'upgrade-guides': (comparison) => ({ upgradeGuides: upgradeGuidesOf(comparison, stepOf(comparison) === 'major') }),
  bundles: ({ pairs, unchanged }) => ({ bundled: bundledLibraries(pairs, unchanged) }),
  binaries: ({ pairs }) => binaryChanges(pairs, breathe),
  minified: ({ pairs }) => ({ minified: minifiedFiles(pairs) }),
};

const noContents = (): Contents => ({ releaseNotes: null, upgradeGuides: [], bundled: [], binaries: [], minified: [] });

export function contentsNotRead(cause: string): Contents & { degraded: Degraded[] } {
  const reason = `Release notes, bundles and binaries were not read: ${cause}.`;
  return { ...noContents(), degraded: [{ path: null, stage: 'contents', reason }] };
}

/** A part that fails is listed in `degraded`, and the others stand. */
export async function contentsOf(comparison: Comparison): Promise<Contents & { degraded: Degraded[] }> {
  const contents = noContents();
  let degraded: Degraded[] = [];
  for (const [stage, read] of Object.entries(PARTS)) {
    await breathe();
    try {
      const part = await read(comparison);
      Object.assign(contents, part);
      degraded = degraded.concat(part.degraded ?? []);
    } catch (error) {
      degraded.push({ path: null, stage, reason: `The check of ${stage.replace('-', ' ')} failed: ${causeOf(error)}` });
    }
  }
  return { ...contents, degraded };
}
