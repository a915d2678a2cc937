import { ecosystemOf } from '../../../ecosystems';
import type { Snapshot } from '../../../core/snapshot';
import { listed } from '../../../model/wording';
import type { FindingRule } from '../rule';

function disagreements({ artifact: { origin }, entries, identity }: Snapshot) {
  return (origin?.manifest && ecosystemOf(identity.ecosystem)?.disagreements?.(entries, origin.manifest)) ?? [];
}

export const origin: FindingRule = {
  looksFor({ comparison }) {
    const [before, after] = [comparison.old.artifact.origin, comparison.new.artifact.origin];
    const checks = [
      before?.publisher && after?.publisher && 'a changed publisher',
      typeof before?.provenance === 'boolean' && typeof after?.provenance === 'boolean' && 'lost provenance',
      after?.manifest &&
        ecosystemOf(after.ecosystem)?.disagreements &&
        "a registry's manifest that differs from the archive's",
    ];
    return listed(checks.filter((each) => typeof each === 'string')) || null;
  },
  start: ({ comparison, isFirstVersion, report, skip }) => ({
    finish() {
      const [before, after] = [comparison.old.artifact.origin, comparison.new.artifact.origin];
      if (!before || !after) {
        if ((before ?? after) && !isFirstVersion)
          skip(
            null,
            'The publisher and provenance were not compared: only one side comes from a registry.',
            'not-offered',
          );
      } else {
        if (before.publisher === null || after.publisher === null)
          skip(null, 'The publisher is unknown: the registry does not name it for both versions.', 'not-offered');
        else if (before.publisher !== after.publisher) {
          report(
            'publisher-changed',
            'medium',
            { path: null },
            `This version was published by ${after.publisher}, the old one by ${before.publisher}.`,
          );
        }
        if (before.provenance === null || after.provenance === null)
          skip(null, 'Provenance is unknown: the registry does not report it for both versions.', 'not-offered');
        else if (before.provenance && !after.provenance) {
          report(
            'provenance-lost',
            'medium',
            { path: null },
            'The old version came with a record of where it was built, and this one does not.',
          );
        }
      }

      const known = new Set(disagreements(comparison.old).map(({ key }) => key));
      for (const { key, message, ...place } of disagreements(comparison.new))
        if (!known.has(key)) report('manifest-mismatch', 'medium', place, message);
    },
  }),
};
