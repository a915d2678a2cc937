import { shortened } from '../../../model/shortened';
import { changedInSubstance, firstChangedLine } from '../code/substance';
import type { FindingRule } from '../rule';

export const hooks: FindingRule = {
  looksFor: 'install hooks, build scripts and start-up files that are new or changed',
  start: (inspection) => ({
    async finish() {
      const { comparison, manifests, report } = inspection;
      const reported = new Set<string | null>();
      for (const hook of manifests.new.hooks) {
        const old = manifests.old.hooks.find(({ name }) => name === hook.name);
        // A hook of the lower level matters only as a change: every package of its kind has one.
        if (
          old?.action === hook.action ||
          (hook.level === 'medium' && !old && manifests.old.installScripts.length === 0)
        )
          continue;
        report(
          hook.rule,
          hook.level,
          hook,
          `The ${hook.name} ${old ? 'changed' : 'is new'}, and ${hook.effect}: ${shortened(hook.action)}`,
        );
        reported.add(hook.path);
      }
      for (const pair of comparison.pairs) {
        if (!pair.new || reported.has(pair.path) || !manifests.new.installScripts.includes(pair.path)) continue;
        if (pair.old?.path === pair.path && !(await changedInSubstance(pair, inspection))) continue;
        const message = `This file ${pair.old ? 'changed' : 'is new'}, and runs when the package is installed or built.`;
        report('install-code', 'medium', { path: pair.path, line: firstChangedLine(pair) }, message);
      }
    },
  }),
};
