// Whether the old version already named a host, a path or a secret variable.
import { bytesOf } from '../../../core/archive/entry';
import type { Comparison } from '../../../core/comparison';
import { breathe } from '../../../core/pacing';
import { CREDENTIAL_PATH, SECRET_VARIABLE } from '../../../languages/calls/table';
import { MAX_READ_BYTES } from '../../../model/limits';
import { activeOldFilesOf } from '../standing';
import { canHaveCalls } from './code-file';

export const QUOTED_CREDENTIALS = new RegExp(`["'\`/\\\\](${CREDENTIAL_PATH})(?=["'\`/\\\\])`, 'g');

/** For more names than this, one pass over a text is quicker than a search for each. */
const FEW_NAMES = 16;
const DOTTED = /(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){1,9}/g;

const SECRET_VARIABLES = new RegExp(SECRET_VARIABLE, 'g');

/** Whether the bytes have a name, and not just as a part of a longer word. */
export function holdsName(bytes: Buffer, name: string): boolean {
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1)) {
    const around =
      bytes.toString('latin1', at - 1, at) + bytes.toString('latin1', at + name.length, at + name.length + 1);
    if (!/[\w-]/.test(around)) return true;
  }
  return false;
}

/** `api.demo.org` also names `demo.org`. */
const partsOf = (host: string) => [host, ...Array.from(host.matchAll(/\./g), ({ index }) => host.slice(index + 1))];

/** Those of the names that neither the old version's code nor its manifest has. */
export async function unknownNames(comparison: Comparison, names: Set<string>): Promise<Set<string>> {
  const unknown = new Set(names);
  const hasVariables = [...names].some((name) => SECRET_VARIABLE.test(name));
  for (const entry of await activeOldFilesOf(comparison)) {
    if (unknown.size === 0) break;
    if (
      entry.size > MAX_READ_BYTES ||
      !(
        canHaveCalls(entry) ||
        /\.json$|\/METADATA$|^(?:PKG-INFO|Cargo\.toml|go\.mod|gem-metadata\.yaml)$|\/pom\.xml$/.test(entry.path)
      )
    )
      continue;
    await breathe();
    const bytes = bytesOf(entry);
    if (unknown.size <= FEW_NAMES) {
      for (const name of unknown) {
        if (holdsName(bytes, name)) unknown.delete(name);
      }
    } else {
      const text = bytes.toString('latin1');
      for (const [word] of text.matchAll(DOTTED)) for (const name of partsOf(word)) unknown.delete(name);
      for (const [, name] of text.matchAll(QUOTED_CREDENTIALS)) unknown.delete(name!);
      if (hasVariables) for (const [name] of text.matchAll(SECRET_VARIABLES)) unknown.delete(name);
    }
  }
  return unknown;
}
