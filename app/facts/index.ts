import { type Entry, sha256Of } from '../core/archive/entry';
import type { Comparison } from '../core/comparison';
import { languageOf } from '../languages';
import type { Language, Unread } from '../languages/language';
import { MAX_READ_BYTES } from '../model/limits';
import { oncePer } from '../model/once';
import { formatBytes } from '../model/wording';
import { OVER_BUDGET, isOverBudget } from './budget';
import type { Facts } from './model';
import { readOnThread } from './readers';

export const TOO_LARGE = `it is larger than ${formatBytes(MAX_READ_BYTES)}`;

interface Readings {
  /** By content and language. */
  known: Map<string, Promise<Facts | Unread>>;
  /** A reading overran or crashed, so a result built on these is not to be stored. */
  interrupted: boolean;
}

const readingsOf = oncePer((_: Comparison): Readings => ({ known: new Map(), interrupted: false }));

/** What any of the readers found will do. If none has read this content, the first does. */
function readOnce(comparison: Comparison, entry: Entry, readers: string[]): Promise<Facts | Unread> {
  const readings = readingsOf(comparison);
  const keys = readers.map((reader) => `${reader} ${sha256Of(entry)}`);
  const key = keys.find((each) => readings.known.has(each)) ?? keys[0]!;
  if (!readings.known.has(key)) {
    const reading = readOnThread(entry, readers[0]!);
    void reading.then((facts) => (readings.interrupted ||= 'interrupted' in facts));
    readings.known.set(key, reading);
  }
  return readings.known.get(key)!;
}

/** Reads a file as a program, at most once for each content in a comparison. The entry must have a language. */
export function factsOf(
  comparison: Comparison,
  entry: Entry,
  language: Language = languageOf(entry)!,
  withLinks = false,
): Promise<Facts | Unread> {
  if (entry.size > MAX_READ_BYTES) return Promise.resolve({ unread: TOO_LARGE, stopped: true });
  if (isOverBudget(comparison, entry.path, language)) return Promise.resolve({ unread: OVER_BUDGET, stopped: true });
  return readOnce(comparison, entry, withLinks ? [`${language.id}+links`] : [language.id, `${language.id}+links`]);
}

/** No budget keeps a file from the scan. Past it, the facts are only good for their kinds, regions and calls. */
export function factsToScan(comparison: Comparison, entry: Entry, language: Language): Promise<Facts | Unread> {
  const isLeftOut = entry.size <= MAX_READ_BYTES && isOverBudget(comparison, entry.path, language);
  return isLeftOut ? readOnce(comparison, entry, [`${language.id}+scan`]) : factsOf(comparison, entry, language);
}

export const wasInterrupted = (comparison: Comparison): boolean => readingsOf(comparison).interrupted;
