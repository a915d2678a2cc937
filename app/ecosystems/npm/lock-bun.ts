import stripJsonComments from 'strip-json-comments';
import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import { type LockEntry, type LockFormat, unknownEntry } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { termsOf } from '../install-terms';
import { clientTerms } from './install-files';
import {
  entryTerms,
  patchAt,
  isDevIn,
  nearestKeys,
  neededBy,
  requested,
  resolvedSource,
  splitName,
} from './lock-sources';

function parse(text: string): Record<string, unknown> {
  try {
    return tableIn(JSON.parse(stripJsonComments(text, { trailingCommas: true })));
  } catch {
    throw new TareError('it is a bun.lock that is damaged or cut short');
  }
}

/** A registry's package is `["name@version", address, facts, integrity]`. Others have their place for a version. */
function entryOf(key: string, value: unknown, direct: boolean): LockEntry[] {
  const [id, ...rest] = listIn(value);
  const [name, reference] = splitName(textIn(id) ?? '');
  if (reference === '') throw unknownEntry(key);
  if (reference.startsWith('root:')) return [];
  const hashes = parseHashes(rest.map(textIn).find((text) => /^sha\d+-/.test(text ?? '')) ?? '');
  if (!/^\d+\.\d+\.\d[\w.+-]*$/.test(reference))
    return [{ name, version: '', direct, hashes, source: resolvedSource(reference, name, '') }];
  const [address, facts, integrity] = rest;
  if (typeof address !== 'string' || typeof integrity !== 'string') throw unknownEntry(key);
  const source = tableIn(facts).bundled
    ? ({ kind: 'bundled', url: null } as const)
    : resolvedSource(address, name, reference);
  return [{ name, version: reference, direct, hashes, source }];
}

export const bunLock: LockFormat = {
  fileName: 'bun.lock',
  ecosystem: 'npm',
  recognise: ({ text }) =>
    /^\s*\{/.test(text) && /"lockfileVersion"/.test(text) && /"workspaces"\s*:\s*\{\s*""/.test(text),
  read({ text, companion }) {
    const { workspaces, packages, lockfileVersion: _, configVersion, overrides: __, ...settings } = parse(text);
    if (typeof packages !== 'object') throw new TareError('it is a bun.lock without its "packages"');
    const locked = tableIn(packages);
    // A workspace's own copy of a package has the workspace's name in front of its key.
    const find = (place: string, name: string) =>
      // A scope is no place: `@a/b` is not the copy of b that `@a/c` uses.
      nearestKeys(locked, place, (prefix) => (/(?:^|\/)@[^/]*\/$/.test(prefix) ? '' : prefix + name));
    const roots = entriesOf(workspaces).flatMap(([folder, value]) => {
      const workspace = tableIn(value);
      return requested(workspace).flatMap(([name]) =>
        find(folder && (textIn(workspace.name) ?? ''), name).map((node) => ({
          name,
          node,
          dev: isDevIn(workspace, name),
        })),
      );
    });
    const needs = entriesOf(locked).map(([key, value]): [string, string[]] => [
      key,
      neededBy(listIn(value).find((part) => typeof part === 'object')).flatMap(([name]) => find(key, name)),
    ]);
    const direct = new Set(roots.map(({ node }) => node));
    const linksOf = (place: string, asked: [string, unknown][]) =>
      asked.flatMap(([as]) => find(place, as).map((node) => ({ as, node })));
    const detailsOf = (node: string, { name, version }: LockEntry) => {
      const facts = tableIn(listIn(locked[node]).find((part) => typeof part === 'object'));
      const patch = patchAt(tableIn(settings.patchedDependencies)[`${name}@${version}`], companion);
      return {
        node,
        patch,
        links: linksOf(node, neededBy(facts)),
        peers: facts.peerDependencies,
        terms: entryTerms(facts),
      };
    };
    return {
      entries: entriesOf(locked).flatMap(([node, value]) =>
        entryOf(node, value, direct.has(node)).map((entry) => ({ ...entry, ...detailsOf(node, entry) })),
      ),
      terms: [...clientTerms(settings), ...termsOf(configVersion, ['configVersion'], { kind: 'choice' })],
      members: new Map(
        entriesOf(workspaces).map(([folder, value]) => [
          folder || '.',
          linksOf(folder && (textIn(tableIn(value).name) ?? ''), requested(value)),
        ]),
      ),
      graph: { roots, needs: new Map(needs) },
    };
  },
};
