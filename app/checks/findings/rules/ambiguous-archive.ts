import type { FindingRule } from '../rule';

export const ambiguousArchive: FindingRule = {
  looksFor: 'an archive that two installers would read differently',
  start: ({ comparison, report }) => ({
    finish() {
      const known = new Set(comparison.old.oddities.map(({ kind, path }) => `${kind} ${path}`));
      const changed = new Set(comparison.pairs.map(({ path }) => path.replace(/ \(earlier copy \d+\)$/, '')));
      for (const oddity of comparison.new.oddities) {
        const isOld =
          known.has(`${oddity.kind} ${oddity.path}`) &&
          (oddity.path === null ? changed.size === 0 : !changed.has(oddity.path));
        if (oddity.ambiguous && !isOld) report('ambiguous-archive', 'high', oddity, oddity.message);
      }
    },
  }),
};
