import { entriesOf, lineOfNeedles } from '../../../ecosystems/manifest';
import { manifestText } from '../../../ecosystems/roots';
import type { Snapshot } from '../../../core/snapshot';
import { shortened } from '../../../model/shortened';
import { listed } from '../../../model/wording';
import type { FindingRule } from '../rule';

/** What npm acts on. It tidies the other fields as it publishes. */
const TRUSTED = { scripts: /^(?:pre|post)?install$/, dependencies: /./, optionalDependencies: /./ };

/** Where the registry's manifest and the archive's differ, as `[field, key, registry's, archive's]`. */
function disagreements({ artifact, entries, identity }: Snapshot): [string, string, unknown, unknown][] {
  const stated = artifact.origin?.manifest;
  if (!stated || identity.ecosystem !== 'npm') return [];
  const packed = JSON.parse(manifestText(entries.get('package.json'))) as Record<string, unknown>;
  const table = (manifest: Record<string, unknown>, field: string) => {
    // npm copies optional dependencies among the others, and adds the script that a binding.gyp implies.
    const all = [
      ...entriesOf(manifest[field]),
      ...(field === 'dependencies' ? entriesOf(manifest.optionalDependencies) : []),
    ];
    return new Map(all.filter(([, value]) => !(value === 'node-gyp rebuild' && entries.has('binding.gyp'))));
  };
  const spelt = (value: unknown) =>
    String(value)
      .trim()
      .replace(/^\*$|^(?:\.\/)?node_modules\/\.bin\/|^github:/, '');
  const named =
    stated.name === undefined || stated.name === packed.name
      ? []
      : [['name', 'name', stated.name, packed.name] as [string, string, unknown, unknown]];
  const tables = Object.entries(TRUSTED).flatMap(([field, wanted]) => {
    const [theirs, ours] = [table(stated, field), table(packed, field)];
    // A mirror may leave out every script.
    if (field === 'scripts' && stated.scripts === undefined) return [];
    const keys = [...new Set([...theirs.keys(), ...ours.keys()])].filter(
      (key) => wanted.test(key) && spelt(theirs.get(key)) !== spelt(ours.get(key)),
    );
    return keys.map((key): [string, string, unknown, unknown] => [field, key, theirs.get(key), ours.get(key)]);
  });
  return [...named, ...new Map(tables.map((each) => [each[1], each])).values()];
}

export const origin: FindingRule = {
  looksFor({ comparison }) {
    const [before, after] = [comparison.old.artifact.origin, comparison.new.artifact.origin];
    const checks = [
      before?.publisher && after?.publisher && 'a changed publisher',
      typeof before?.provenance === 'boolean' && typeof after?.provenance === 'boolean' && 'lost provenance',
      after?.manifest && after.ecosystem === 'npm' && "a registry's manifest that differs from the archive's",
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

      const known = new Set(disagreements(comparison.old).map((each) => JSON.stringify(each)));
      for (const [field, key, stated, packed] of disagreements(comparison.new).filter(
        (each) => !known.has(JSON.stringify(each)),
      )) {
        const line = lineOfNeedles(manifestText(comparison.new.entries.get('package.json')), `"${field}"`) ?? 1;
        const [theirs, ours] = [stated, packed].map((value) =>
          value === undefined ? 'nothing' : shortened(String(value)),
        );
        report(
          'manifest-mismatch',
          'medium',
          { path: 'package.json', line },
          `For ${key} in ${field}, the registry lists ${theirs} and the archive ${ours}; npm may act on either.`,
        );
      }
    },
  }),
};
