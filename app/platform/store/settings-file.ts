import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { TareError, causeOf, codeOf } from '../../model/errors';
import { type Settings, settingsSchema } from '../../model/settings';
import { folders, makeFolder } from '../system/folders';
import { partialPath } from './cache';
import { replaceUsersFile } from './replace-file';

const address = z.string().refine((text) => text === '' || (/^https?:\/\//i.test(text) && URL.canParse(text)));

/** These have no safe default: without them a private name would go to a public registry. */
const networkSchema = z.object({
  registries: z.partialRecord(z.enum(['npm', 'pypi', 'cargo', 'go', 'maven', 'gem']), address).default({}),
  allowedSources: z.record(z.string(), z.array(z.string())).default({}),
  offline: z.boolean().default(false),
});

const EXPECTED: Record<string, string> = {
  registries: 'an http or https address for each of npm, pypi, cargo, go, maven or gem',
  allowedSources: 'a list of addresses for each ecosystem',
  offline: 'true or false',
};

function readStored(path: string): Record<string, unknown> {
  try {
    return z.looseObject({}).parse(JSON.parse(new TextDecoder().decode(readFileSync(path)).trim() || '{}'));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return {};
    // The parser's message quotes the text, which may hold a password.
    const cause = codeOf(error) ? `could not be read (${causeOf(error)})` : 'is not a valid JSON object';
    throw new TareError(`${path} ${cause}; mend it or delete it`);
  }
}

/** For how things look. What cannot be read has its default. */
export function readSettings(path: string): Settings {
  try {
    return settingsSchema.parse(readStored(path));
  } catch {
    return settingsSchema.parse({});
  }
}

/** For where requests go. What cannot be read is an error that names the file. */
export function readNetworkSettings(
  path = folders().settingsFile,
): Pick<Settings, keyof z.infer<typeof networkSchema>> {
  const { data, error } = networkSchema.safeParse(readStored(path));
  if (data) return data;
  const key = String(error.issues[0]!.path[0]);
  throw new TareError(`${path} has a wrong "${key}": it takes ${EXPECTED[key]}`);
}

/** Keeps the keys of other releases. A file that cannot be read is left as it is. */
export function saveSettings(path: string, changes: Partial<Record<keyof Settings, unknown>>): void {
  try {
    const stored = readStored(path);
    makeFolder(dirname(path));
    replaceUsersFile(partialPath(), path, `${JSON.stringify({ ...stored, ...changes }, null, 2)}\n`);
  } catch (error) {
    throw new TareError(`Settings could not be saved in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
