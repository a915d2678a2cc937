// The only caller of the languages' readers. It runs on a reader's thread.
import type { Entry } from '../core/archive/entry';
import { LANGUAGES, sourceTextOf } from '../languages';
import { capableCalls } from '../languages/calls';
import { hintsAt } from '../languages/calls/table';
import { packDefinitions } from '../languages/definitions';
import { COMMENT, DIRECTIVE, type Kinds, LITERAL, keepComments, packKinds } from '../languages/kinds';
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

/** A file needs no tree if, outside its comments, it has no sign of a capability. Null for any other. */
function skimmed(text: string, { skim, capabilities }: Language): Reading | null {
  if (!skim) return null;
  const kinds = new Uint8Array(text.length);
  const code = text.replace(skim, (piece, comment: string | undefined, at: number) => {
    // Any comment may be a directive, so none is ever left out of a comparison.
    kinds.fill(comment ? DIRECTIVE : LITERAL, at, at + piece.length);
    return comment ? ' ' : piece;
  });
  const reading = { kinds, doubt: null, definitions: [], regions: [], sketches: [], outline: null };
  return hintsAt(code, capabilities) ? null : reading;
}

/** `reader` is a language's id. With `+links` after it, the same parse gives the links too. `+scan` asks for the calls. */
export async function readFacts(entry: Entry, reader: string): Promise<Facts | Unread> {
  const [languageId, purpose] = reader.split('+');
  const language = LANGUAGES.find(({ id }) => id === languageId)!;
  try {
    const text = sourceTextOf(entry);
    const undecodable = language.undecodable?.(text);
    if (undecodable) return { unread: undecodable, stopped: true };
    const lineStarts = lineStartsOf(text);
    const reading =
      (purpose === 'scan' && skimmed(text, language)) ||
      (await language.read(text, lineFinder(text, lineStarts), purpose === 'links'));
    if ('unread' in reading) return reading;
    return factsOfReading(
      text,
      lineStarts,
      purpose === 'scan' ? { ...reading, definitions: [], outline: null } : reading,
      language,
    );
  } catch (error) {
    return { unread: error instanceof RangeError ? 'it is nested too deeply' : causeOf(error), stopped: true };
  }
}
