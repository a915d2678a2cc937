import { ecosystemOf } from '../../../ecosystems';
import type { Snapshot } from '../../../core/snapshot';
import { listed } from '../../../model/wording';
import type { FindingRule } from '../rule';

const USUAL_PLATFORM = /^any$|^(?:manylinux|macosx|win) x86_64$|^manylinux aarch64$|^macosx arm64$/;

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
        const [from, to] = [before.trustedPublisher, after.trustedPublisher];
        if (from && to && from !== to)
          report(
            'trusted-publisher-changed',
            'medium',
            { path: null },
            `This version was published by a workflow of ${to}, the old one by one of ${from}.`,
          );
        if (before.publisher === null || after.publisher === null)
          skip(null, 'The publisher is unknown: the registry does not name it for both versions.', 'not-offered');
        else if (from && !to)
          report(
            'trusted-publishing-left',
            'medium',
            { path: null },
            `The old version was published by a workflow of ${from}, and this one by ${after.publisher}.`,
          );
        else if (before.publisher !== after.publisher && !to) {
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

      const [had = [], has] = [comparison.old.artifact.platforms, comparison.new.artifact.platforms];
      const lost = has && !has.includes('any') ? had.filter((each) => !has.includes(each)) : [];
      // A pure wheel that became compiled ones still serves the usual platforms.
      if (lost.length > 0 && !(lost.includes('any') && has!.length > 0)) {
        const level = lost.some((each) => USUAL_PLATFORM.test(each)) ? 'medium' : 'low';
        report(
          'platform-lost',
          level,
          { path: null },
          `This release has no wheel for ${listed(lost.map((each) => each.replace(/^any$/, 'any platform')))}, and the old one had.`,
        );
      }

      const known = new Set(disagreements(comparison.old).map(({ key }) => key));
      for (const { key, message, ...place } of disagreements(comparison.new))
        if (!known.has(key)) report('manifest-mismatch', 'medium', place, message);
    },
  }),
};
