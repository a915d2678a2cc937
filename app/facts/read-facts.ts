// The only caller of the languages' readers. It runs on a reader's thread.
import type { Entry } from '../core/archive/entry';
import { LANGUAGES, sourceTextOf } from '../languages';
import { capableCalls } from '../languages/calls';
import { packDefinitions } from '../languages/definitions';
import { COMMENT, type Kinds, keepComments, packKinds } from '../languages/kinds';
import type { Language, Reading, Unread } from '../languages/language';
import { LONE_RETURN, hasLoneReturn, lineEndAt, lineFinder, lineStartAt, lineStartsOf } from '../languages/positions';
import { packRegions } from '../languages/regions';
import { causeOf } from '../model/errors';
import type { Facts } from './model';

/** A deprecation's text runs to the next tag or blank line. */
const DEPRECATION = /@[dD]eprecated\b[^\n]*(?:\n[ \t]*\*[ \t]+[^@\s][^\n]*)*/g;

function keepDeprecations(text: string, kinds: Kinds): void {
  // A plain search for a rare first character is ten times as fast as a pattern.
  if (!text.includes('@d') && !text.includes('@D')) return;
  for (const { index, 0: notice } of text.matchAll(DEPRECATION))
    if (kinds[index] === COMMENT) keepComments(kinds, lineStartAt(text, index), lineEndAt(text, index + notice.length));
}

function factsOfReading(text: string, lineStarts: Int32Array, reading: Reading, language: Language): Facts {
  const { kinds, doubt, definitions, regions, sketches, outline, links } = reading;
  const lineOf = lineFinder(text, lineStarts);
  keepDeprecations(text, kinds);
  const calls = sketches.flatMap((sketch) => capableCalls(text, kinds, sketch, language.capabilities, lineOf));
  return {
    kinds: packKinds(kinds),
    doubt,
    misread: hasLoneReturn(text) ? LONE_RETURN : (language.misread?.(text) ?? null),
    lineStarts,
    definitions: packDefinitions(definitions, lineOf),
    regions: packRegions(regions),
    calls: [...new Map(calls.map((call) => [`${call.start} ${call.end}`, call])).values()].sort(
      (a, b) => a.start - b.start,
    ),
    outline,
    links,
  };
}

/** `reader` is a language's id. With `+links` after it, the same parse gives the links too. */
export async function readFacts(entry: Entry, reader: string): Promise<Facts | Unread> {
  const [languageId, links] = reader.split('+');
  const language = LANGUAGES.find(({ id }) => id === languageId)!;
  try {
    const text = sourceTextOf(entry);
    const undecodable = language.undecodable?.(text);
    if (undecodable) return { unread: undecodable, stopped: true };
    const lineStarts = lineStartsOf(text);
    const reading = await language.read(text, lineFinder(text, lineStarts), links !== undefined);
    return 'unread' in reading ? reading : factsOfReading(text, lineStarts, reading, language);
  } catch (error) {
    return { unread: error instanceof RangeError ? 'it is nested too deeply' : causeOf(error), stopped: true };
  }
}
