// The sources that a branch's configuration names and its base's does not. They are only read about, never asked.
import { homedir } from 'node:os';
import { join, posix } from 'node:path';
import { ECOSYSTEMS } from '../ecosystems';
import type { Registry } from '../ecosystems/registry';
import { causeOf } from '../model/errors';
import type { Sides } from '../model/report';
import { originText, sourceAddress } from '../platform/network/address';
import type { Setup } from '../platform/network/setup';
import { registryOf } from '../registry/catalogue';
import type { BaseConfiguration } from '../registry/sources';
import type { PlannedUpgrade, QueuePlan } from '../platform/store/planned-upgrade';
import { newSourceFindings } from './lock-findings';
import { indexRow } from './rows';
import { type ProjectTree, isInside } from './working-tree';

/** Without the user's variables, which would hide what the files say, and could put a secret into an address. */
const setupIn = (registry: Registry, cwd: string, name: string | null) =>
  registry.setUp(name, { env: { PATH: process.env.PATH, HOME: homedir() }, cwd, override: null });

function addressesOf({ indexes, others = [], proxy, httpsProxy }: Setup): string[] {
  const own = [...indexes, ...others].flatMap(({ url, isPublic }) => (isPublic ? [] : url));
  return [...own, proxy, httpsProxy].flatMap((url) => (url ? sourceAddress(url) : []));
}

/** A new package waits for consent, since no other registry may stand in. The base's own registry knows the others. */
async function markRerouted({ upgrade, requests }: PlannedUpgrade, registry: Registry, added: string[]): Promise<void> {
  const sources = requests?.new?.sources;
  if (!sources?.folder || (sources.locked !== null && !sources.locked.startsWith('prefix:'))) return;
  const { indexes, others = [] } = await setupIn(registry, sources.folder, upgrade.name);
  const asked = sources.locked === null ? indexes : others.filter(({ mirrors }) => mirrors === sources.locked);
  const address = asked.map(({ url }) => sourceAddress(url)).find((each) => added.includes(each));
  if (address === undefined) return;
  upgrade.findings = upgrade.findings.filter(({ rule }) => rule !== 'new-source');
  upgrade.findings.push(...newSourceFindings(originText(address)));
  if (upgrade.old === null || sources.locked !== null) requests!.new!.sources = { ...sources, locked: address };
  else upgrade.notes.push("It was fetched from the base's registry, not from the one that the branch names.");
}

/** Adds a row for each such source, and a finding to each row that the branch would fetch from one. */
export async function addBranchSources(
  plan: QueuePlan,
  { folder, trees, base }: { folder: string; trees: Sides<ProjectTree>; base: BaseConfiguration },
  lockfiles: string[],
): Promise<void> {
  const foldersAbove = (path: string): string[] =>
    path === '.' ? [] : [posix.dirname(path), ...foldersAbove(posix.dirname(path))];
  const listed = new Set([...trees.old.paths, ...trees.new.paths]);
  const textOf = (tree: ProjectTree, path: string) => tree.read(path)?.toString();
  for (const place of new Set(lockfiles.flatMap(foldersAbove))) {
    for (const { id: ecosystem, project: { configuration = [] } = {} } of ECOSYSTEMS) {
      const paths = configuration.map((name) => posix.join(place, name)).filter((path) => listed.has(path));
      try {
        const changed = paths.find((path) => textOf(trees.old, path) !== textOf(trees.new, path));
        if (changed === undefined) continue;
        const [{ registry }, real] = [await registryOf(ecosystem), join(folder, place)];
        const known = new Set(addressesOf(await setupIn(registry, base.at(real), null)));
        const added = [...new Set(addressesOf(await setupIn(registry, real, null)))].filter((each) => !known.has(each));
        if (added.length === 0) continue;
        for (const row of plan.rows)
          if (row.upgrade.ecosystem === ecosystem && isInside(place, row.upgrade.lockfile))
            await markRerouted(row, registry, added);
        plan.rows.push(...added.map((address) => indexRow(ecosystem, address, changed)));
      } catch (error) {
        plan.unread.push(`${paths.join(' or ')}: ${causeOf(error)}`);
      }
    }
  }
}
