import { posix } from 'node:path';
import { type Entry, bytesOf } from '../../../archive/entry';
import { type Manifest, escapeRegExp, lineAt } from '../../../ecosystems/manifest';
import type { Comparison } from '../../../engine/comparison';
import { breathe } from '../../../engine/pacing';
import { languageOf } from '../../../languages';
import type { Need } from '../../../languages/loading';
import { KIB } from '../../../model/limits';
import { groupedBy } from '../../../model/multimap';
import type { Side } from '../../../model/report';
import { listedFew } from '../../../model/wording';
import { graphsOf } from '../../loading';
import { codeIn, looksAside } from '../code/code-file';
import { contextsAt } from '../code/reading';
import type { FindingRule, Inspection } from '../rule';
import { standingOf } from '../standing';

const MAX_NEEDS_IN_FILE = 50;
/** A larger file is a bundle, and removing a file beside it takes nothing from it. */
const MAX_UNCHANGED_BYTES = 256 * KIB;

/** Returns a test of whether a manifest gives its users the package behind an imported name. */
function declarer({ dependencies, usagePattern }: Manifest): (name: string) => boolean {
  const given = dependencies.filter(({ scope }) => scope !== 'dev' && scope !== 'build');
  const names = new Set(given.map(({ name }) => name));
  const patterns = given.flatMap((each) => usagePattern({ ...each, scope: 'runtime' }) ?? []);
  const known = new Map<string, boolean>();
  const isDeclared = (name: string) =>
    name.split('/').some((_, at, parts) => names.has(parts.slice(0, at + 1).join('/'))) ||
    patterns.some((pattern) => pattern.test(`import ${name} `));
  return (name) => (known.has(name) ? known : known.set(name, isDeclared(name))).get(name)!;
}

/** The unchanged files that name a file which is gone or a dependency which was dropped. */
async function bystanders({ comparison, manifests }: Inspection): Promise<Entry[]> {
  const removed = comparison.pairs.flatMap(({ old }) => (old && !comparison.new.entries.has(old.path) ? old : []));
  const stemOf = (path: string) => posix.basename(path.replace(/(?:\/(?:index|__init__|mod))?\.\w+$/, ''));
  const kept = new Set(manifests.new.dependencies.flatMap(({ name, scope }) => (scope === 'dev' ? [] : name)));
  const words = new Set([
    ...removed.flatMap((entry) => (languageOf(entry) || entry.path.endsWith('.json') ? stemOf(entry.path) : [])),
    ...manifests.old.dependencies.flatMap(({ name, scope }) => (scope === 'dev' || kept.has(name) ? [] : name)),
  ]);
  if (words.size === 0) return [];
  const hint = new RegExp(
    [...words]
      .slice(0, 300)
      .map((word) => escapeRegExp(word).replaceAll('-', '.'))
      .join('|'),
  );
  const found: Entry[] = [];
  for (const { new: entry } of comparison.unchanged) {
    if (entry!.size > MAX_UNCHANGED_BYTES || !hasNeeds(entry!)) continue;
    await breathe();
    if (words.size > 300 || hint.test(bytesOf(entry!).toString('latin1'))) found.push(entry!);
  }
  return found;
}

const hasNeeds = (entry: Entry) => languageOf(entry)?.loading.needs !== undefined && !languageOf(entry)!.declarative;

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
      const needs = await unmet('new', entry.path);
      const known = new Set(
        (needs.length > 0 && earlier ? await unmet('old', earlier.path) : []).map(({ name }) => name),
      );
      const fresh = needs.filter(({ name }) => !known.has(name)).slice(0, MAX_NEEDS_IN_FILE);
      if (fresh.length === 0 || !(await isInUse(comparison, entry.path))) return;
      const code = codeIn(entry);
      const contexts = await contextsAt(
        inspection,
        code,
        fresh.map(({ at }) => code.text.lastIndexOf('\n', at) + 1),
      );
      for (const need of fresh.filter((_, at) => contexts[at] === 'code'))
        found.push({ ...need, path: code.path, line: lineAt(code.text, need.at) });
    }

    return {
      file: (file) => check(file.entry, file.earlier),
      async finish() {
        for (const entry of await bystanders(inspection)) await check(entry, entry);
        for (const [kind, needs] of groupedBy(found, (each) => each.kind)) {
          const names = [...new Set(needs.map(({ name }) => name))];
          const imported = `The code imports ${listedFew(names)}, which`;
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
