// New production dependencies that the project never imports.
import { posix } from 'node:path';
import { escapeRegExp, tableIn } from '../ecosystems/manifest';
import { usagePattern } from '../ecosystems/pypi/manifest-requirements';
import { causeOf } from '../model/errors';
import type { Upgrade } from '../model/upgrades';
import { ProjectFolder } from '../checks/impact/folder';
import type { QueuePlan } from '../platform/store/planned-upgrade';
import { rowFinding } from './lock-findings';
import { LOCKFILE_NAME } from './lockfile-names';

interface Users {
  /** The files that can use a package: code, and the configuration that names plugins. */
  files: RegExp;
  /** Null where its name does not tell how it is used. */
  patternOf(name: string): RegExp | null;
}

const USERS: Partial<Record<string, Users>> = {
  npm: {
    files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|html|s?css|less|json|ya?ml)$|rc$/,
    patternOf: (name) =>
      name.startsWith('@types/') ? null : new RegExp(`(?:["'\`~]|node_modules/|: )${escapeRegExp(name)}["'\`/?\\r\\n]`),
  },
  pypi: {
    files: /\.(?:pyi?|ipynb)$/,
    patternOf: (name) => usagePattern({ name, scope: 'runtime', range: '', remote: false, path: null, line: null }),
  },
  cargo: {
    files: /\.rs$/,
    // Such a crate is there to be linked.
    patternOf: (name) =>
      /[-_](?:sys|src)$/.test(name) ? null : new RegExp(`\\b${escapeRegExp(name.replaceAll('-', '_'))}\\b`),
  },
};

/** A manifest names every dependency. Only its other fields, such as the words of its scripts, use one. */
function usingText(path: string, text: string): string {
  if (posix.basename(path) !== 'package.json') return text;
  const fields = Object.entries(tableIn(JSON.parse(text.trim())));
  const others = fields.filter(([key]) => !/dependencies|overrides|resolutions|keywords/i.test(key));
  return JSON.stringify(others).replaceAll(' ', '"');
}

/** One that another direct dependency needs, as a peer for instance, is installed in any case. */
const isNewInProduction = ({ old: before, direct, dev, via }: Upgrade) =>
  before === null && direct === true && dev === false && via?.length === 1;

/** The folder is read only if there is a package to look for. */
export function addUnusedFindings(plan: QueuePlan, folder: string): void {
  let project: ProjectFolder | undefined;
  const candidates = plan.rows.filter(({ upgrade, requests }) => requests && isNewInProduction(upgrade));
  for (const [ecosystem, users] of Object.entries(USERS)) {
    const sought = new Map<Upgrade, RegExp>();
    for (const { upgrade } of candidates) {
      const pattern = upgrade.ecosystem === ecosystem && users!.patternOf(upgrade.via![0]!);
      if (pattern) sought.set(upgrade, pattern);
    }
    if (sought.size === 0) continue;
    project ??= new ProjectFolder(folder);
    for (const path of project.pathsLike(users!.files)) {
      if (sought.size === 0) break;
      if (LOCKFILE_NAME.test(posix.basename(path)) || project.isIgnored(path)) continue;
      try {
        const text = usingText(path, project.text(path) ?? '{}');
        for (const [upgrade, pattern] of sought) if (pattern.test(text)) sought.delete(upgrade);
      } catch (error) {
        project.unread.set(path, causeOf(error));
      }
    }
    const [gap] = project.unread;
    for (const upgrade of sought.keys()) {
      if (gap) upgrade.notes.push(`Not every file was searched for its imports (${gap.join(': ')}).`);
      const message = 'It is a new production dependency, and no file of the project imports it.';
      upgrade.findings.push(...rowFinding('never-imported', 'medium', message));
    }
  }
}
