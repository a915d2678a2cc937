import type { Snapshot } from '../../../core/snapshot';
import { filesOf } from '../../../graph';
import { STANDARD_MODULES } from '../../../languages/python/standard-modules';
import { isWheel } from '../../../languages/loading';
import { shortened } from '../../../model/shortened';
import { listedFew } from '../../../model/wording';
import type { FindingRule } from '../rule';

/** Commands that scripts and people call without a thought. */
const COMMON_TOOL =
  /^(?:node(?:js|-gyp)?|np[mx]|yarn|pnpm|corepack|tsc|python[\d.]*|pip[\d.]*|uv|ruby|gem|bundler?|rake|cargo|rustc|go|javac?|mvn|gradle|git|gh|ssh|scp|sudo|su|(?:ba|z)?sh|env|ls|cd|cp|mv|rm|cat|grep|sed|awk|tar|make|g?cc|curl|wget|docker|kubectl|aws|gpg|openssl)(?:\.(?:exe|cmd|bat))?$/i;
/** Beside the standard library, the modules that nearly every environment imports. */
const COMMON_MODULE = /^(?:pip|setuptools|pkg_resources|requests|urllib3|certifi|numpy|yaml|six|boto3|cryptography)$/;
const COMMON_OWNERS: Record<string, RegExp> = { pkg_resources: /^setuptools$/, yaml: /^pyyaml/ };

const wordsOf = (name: string | null) => (name ?? '').toLowerCase().split(/[^a-z\d]+/);

/** `npm` has `npx`, `pip` has `pip3`, `typescript` has `tsc` and `awscli` has `aws`. */
function isOwnCommand(command: string, name: string | null): boolean {
  const stem = command.toLowerCase().replace(/[\d.]{1,9}$/, '');
  const owners: Record<string, string> = { npx: 'npm', tsc: 'typescript', bundle: 'bundler', aws: 'awscli' };
  return name === stem || name === owners[stem];
}

/** The top-level modules that a wheel installs, each with one of its files. */
function topModulesOf(snapshot: Snapshot): Map<string, string> {
  if (snapshot.entries.size === 0 || !isWheel(filesOf(snapshot))) return new Map();
  const paths = [...snapshot.entries.keys()].filter((path) => /\.(?:pyc?|so|pyd)$/.test(path));
  return new Map(paths.toReversed().map((path) => [/^(?:[^/]+\.data\/\w+lib\/)?([^/.]*)/.exec(path)![1]!, path]));
}

export const entryNames: FindingRule = {
  looksFor: ({ comparison }) =>
    comparison.new.identity.ecosystem &&
    'entry points and commands that name a file which is not shipped, or that take the name of a common tool',
  start: ({ comparison, manifests, isFirstVersion, report }) => ({
    finish() {
      const { name: own } = comparison.new.identity;
      const level = isFirstVersion ? 'medium' : 'high';
      const commands = new Set(manifests.old.commands.map(({ name }) => name));
      for (const command of manifests.new.commands) {
        if (!commands.has(command.name) && COMMON_TOOL.test(command.name) && !isOwnCommand(command.name, own))
          report(
            'shadowed-command',
            level,
            command,
            `The package installs a command named ${command.name}, like the common tool.`,
          );
      }

      const modules = topModulesOf(comparison.old);
      for (const [module, path] of topModulesOf(comparison.new)) {
        const isCommon = COMMON_MODULE.test(module) || (STANDARD_MODULES.has(module) && module !== 'test');
        const isOwn =
          wordsOf(own).some((word) => word.startsWith(module)) || COMMON_OWNERS[module]?.test(own!.toLowerCase());
        if (isCommon && !isOwn && !modules.has(module))
          report(
            'shadowed-module',
            level,
            { path },
            `The wheel installs files into ${module}, which is another's module.`,
          );
      }

      const known = new Set(manifests.old.missing.map(({ target }) => target));
      const missing = manifests.new.missing.filter(({ target }) => !known.has(target));
      const targets = [...new Set(missing.map(({ field, target }) => `${shortened(target)} (in ${field})`))];
      const message = `The manifest names ${listedFew(targets)}, which ${targets.length > 1 ? 'are' : 'is'} not shipped.`;
      report('missing-entry', 'medium', missing, message);
    },
  }),
};
