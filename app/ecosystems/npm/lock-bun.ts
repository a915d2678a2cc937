import stripJsonComments from 'strip-json-comments';
import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import { type LockEntry, type LockFormat, unknownEntry } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { requested, resolvedSource, splitName } from './lock-sources';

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
  read({ text }) {
    const { workspaces, packages } = parse(text);
    if (typeof packages !== 'object') throw new TareError('it is a bun.lock without its "packages"');
    const locked = tableIn(packages);
    // A workspace's own copy of a package has the workspace's name in front of its key.
    const asked = entriesOf(workspaces).flatMap(([folder, workspace]) => {
      const prefix = folder === '' ? '' : `${textIn(tableIn(workspace).name)}/`;
      return requested(workspace).map(([name]) => (prefix + name in locked ? prefix + name : name));
    });
    const direct = new Set(asked);
    return { entries: entriesOf(locked).flatMap(([key, value]) => entryOf(key, value, direct.has(key))) };
  },
};
