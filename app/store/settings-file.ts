import { existsSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { TareError, causeOf } from '../model/errors';
import { type Settings, settingsSchema } from '../model/settings';
import { makeFolder } from './folders';

/** Null when the file is there but is no JSON object. */
function readStored(path: string): Record<string, unknown> | null {
  try {
    return z.looseObject({}).parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return existsSync(path) ? null : {};
  }
}

export function readSettings(path: string): Settings {
  return settingsSchema.parse(readStored(path) ?? {});
}

/** Keeps the keys of other releases, and sets a damaged file aside instead of writing over it. */
export function saveSettings(path: string, changes: Partial<Record<keyof Settings, unknown>>): void {
  try {
    const stored = readStored(path);
    if (!stored) renameSync(path, `${path}.damaged-${Date.now()}`);
    makeFolder(dirname(path));
    writeFileAtomic.sync(path, `${JSON.stringify({ ...stored, ...changes }, null, 2)}\n`);
  } catch (error) {
    throw new TareError(`Settings could not be saved in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
