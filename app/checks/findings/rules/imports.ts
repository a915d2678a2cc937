import type { Entry } from '../../../core/archive/entry';
import { type Manifest, lineAt } from '../../../ecosystems/manifest';
import type { Comparison } from '../../../core/comparison';
import { breathe } from '../../../core/pacing';
import { languageOf } from '../../../languages';
import type { Need } from '../../../languages/loading';
import { groupedBy } from '../../../model/multimap';
import { onceEach } from '../../../model/once';
import type { Side } from '../../../model/report';
import { listedFew } from '../../../model/wording';
import { graphsOf } from '../../loading';
import { codeIn, contextFinder, looksAside } from '../code/code-file';
import type { FindingRule, Inspection } from '../rule';
import { standingOf } from '../standing';

const MAX_NEEDS_IN_FILE = 50;

/** Returns a test of whether a manifest gives its users the package behind an imported name. */
function declarer({ dependencies, usagePattern }: Manifest): (name: string) => boolean {
  const given = dependencies.filter(({ scope }) => scope !== 'dev' && scope !== 'build');
  const names = new Set(given.map(({ name }) => name));
  const patterns = given.flatMap((each) => usagePattern({ ...each, scope: 'runtime' }) ?? []);
  const isDeclared = (name: string) =>
    name.split('/').some((_, at, parts) => names.has(parts.slice(0, at + 1).join('/'))) ||
    patterns.some((pattern) => pattern.test(`import ${name} `));
  return onceEach(isDeclared);
}

/** Where a file or a dependency is gone, an unchanged file can lack it. */
function bystanders({ comparison, manifests }: Inspection): Entry[] {
  const kept = new Set(manifests.new.dependencies.flatMap(({ name, scope }) => (scope === 'dev' ? [] : name)));
  const hasLost =
    comparison.pairs.some(({ old }) => old && !comparison.new.entries.has(old.path)) ||
    manifests.old.dependencies.some(({ name, scope }) => scope !== 'dev' && !kept.has(name));
  return hasLost ? comparison.unchanged.map((pair) => pair.new!).filter(hasNeeds) : [];
}

const hasNeeds = (entry: Entry) => languageOf(entry)?.loading.needs !== undefined;
const isDeclarative = (entry: Entry) => languageOf(entry)?.declarative;

/** Whether a file can be loaded by those who use the package. */
async function isInUse(comparison: Comparison, path: string): Promise<boolean> {
  const standing = await standingOf(comparison, path);
  return standing === 'runs' || standing === 'imported-at-install' || (standing === 'install' && path.endsWith('js'));
}

export const imports: FindingRule = {
  looksFor: 'imports of files that are not shipped, or of packages that are not declared',
  reads: ({ entry }) => hasNeeds(entry),
  start(inspection) {
    const { comparison, manifests, report } = inspection;
    const declares = { old: declarer(manifests.old), new: declarer(manifests.new) };
    const found: (Need & { path: string; line: number })[] = [];

    async function unmet(side: Side, path: string): Promise<Need[]> {
      const { needs } = await (await graphsOf(comparison))[side].linksOf(path);
      return needs.filter(({ kind, name }) => kind === 'file' || !declares[side](name));
    }

    async function check(entry: Entry, earlier: Entry | null): Promise<void> {
      // A folder without a manifest declares nothing, and need not be complete.
      if (comparison.new.identity.ecosystem === null || looksAside(entry.path, comparison.new)) return;
      await breathe();
      const needs = await unmet('new', entry.path);
      const known = new Set(
        (needs.length > 0 && earlier ? await unmet('old', earlier.path) : []).map(({ name }) => name),
      );
      const fresh = needs.filter(({ name }) => !known.has(name)).slice(0, MAX_NEEDS_IN_FILE);
      // Of declarations, only those in use have needs.
      if (
        fresh.length === 0 ||
        !(isDeclarative(entry) ? fresh[0]!.kind === 'file' : await isInUse(comparison, entry.path))
      )
        return;
      const code = codeIn(entry);
      const contextAt = await contextFinder(inspection, code);
      for (const need of fresh.filter(({ at }) => contextAt(code.text.lastIndexOf('\n', at) + 1) === 'code'))
        found.push({ ...need, path: code.path, line: lineAt(code.text, need.at) });
    }

    return {
      file: (file) => check(file.entry, file.earlier),
      async finish() {
        for (const entry of bystanders(inspection)) await check(entry, entry);
        for (const [kind, needs] of groupedBy(found, (each) => each.kind)) {
          const names = [...new Set(needs.map(({ name }) => name))];
          const areTypes = needs.every(({ path }) => isDeclarative(comparison.new.entries.get(path)!));
          const imported = `${areTypes ? 'The type declarations import' : 'The code imports'} ${listedFew(names)}, which`;
          // The name of a Python module only hints at its distribution, and optional integrations are common.
          const isSure = needs.some(({ path }) => !path.endsWith('.py'));
          if (kind === 'file')
            report('missing-import', 'medium', needs, `${imported} ${names.length > 1 ? 'are' : 'is'} not shipped.`);
          else report('undeclared-import', isSure ? 'medium' : 'low', needs, `${imported} no dependency declares.`);
        }
      },
    };
  },
};
