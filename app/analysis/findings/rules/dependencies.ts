import { textOf } from '../../../archive/entry';
import { breathe } from '../../../engine/pacing';
import { languageOf } from '../../../languages';
import { MAX_READ_BYTES } from '../../../model/limits';
import { shortened } from '../../../model/shortened';
import { hasCalls } from '../code/code-file';
import type { FindingRule } from '../rule';

/** Beside code, the files that can name a dependency in order to use it. */
const USERS = /\.(?:d\.[cm]?ts|pyi|css|scss|less|vue|svelte|gypi?|sh)$/;

export const dependencies: FindingRule = {
  looksFor: 'dependencies from git or an address, and new ones that are never imported',
  start: ({ comparison, manifests, report }) => ({
    async finish() {
      const installed = (side: 'old' | 'new') => manifests[side].dependencies.filter(({ scope }) => scope !== 'dev');
      const before = installed('old');
      const unused = new Map<RegExp, (typeof before)[number]>();
      const commands = manifests.new.hooks.map(({ action }) => ` ${action} `).join('');
      for (const dependency of installed('new')) {
        const same = before.filter(({ name }) => name === dependency.name);
        if (dependency.remote && !same.some(({ range }) => range === dependency.range)) {
          const message = `${dependency.name} now comes from ${shortened(dependency.range)}, outside the registry, where it can change unseen.`;
          report('remote-dependency', 'high', dependency, message);
        }
        const pattern = same.length === 0 && manifests.new.usagePattern(dependency);
        if (pattern && !pattern.test(commands)) unused.set(pattern, dependency);
      }
      for (const entry of comparison.new.entries.values()) {
        if (unused.size === 0) return;
        if (
          entry.size > MAX_READ_BYTES ||
          entry.path === 'setup.py' ||
          !(USERS.test(entry.path) || hasCalls(languageOf(entry)))
        )
          continue;
        await breathe();
        const text = textOf(entry);
        for (const pattern of unused.keys()) if (pattern.test(text)) unused.delete(pattern);
      }
      for (const dependency of new Map([...unused.values()].map((each) => [each.name, each])).values()) {
        report(
          'unused-dependency',
          'medium',
          dependency,
          `${dependency.name} is a new dependency that no file imports, yet it gets installed.`,
        );
      }
    },
  }),
};
