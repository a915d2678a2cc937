import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { TareError, causeOf, codeOf } from '../../model/errors';
import { type Settings, settingsSchema } from '../../model/settings';
import { makeFolder } from '../system/folders';
import { partialPath } from './cache';
import { replaceUsersFile } from './replace-file';

/** All that the file holds. What cannot be read is an error that names it. */
export function storedSettings(path: string): Record<string, unknown> {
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
    return settingsSchema.parse(storedSettings(path));
  } catch {
    return settingsSchema.parse({});
  }
}

/** Keeps the keys of other releases. A file that cannot be read is left as it is. */
export function saveSettings(path: string, changes: Partial<Record<keyof Settings, unknown>>): void {
  try {
    const stored = storedSettings(path);
    makeFolder(dirname(path));
    replaceUsersFile(partialPath(), path, `${JSON.stringify({ ...stored, ...changes }, null, 2)}\n`);
  } catch (error) {
    throw new TareError(`Settings could not be saved in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
