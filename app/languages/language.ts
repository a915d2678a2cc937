import type { Sides } from '../model/report';
import type { Sketch } from './calls/sketch';
import type { Capabilities } from './calls/table';
import type { Named } from './definitions';
import type { Kinds } from './kinds';
import type { FileLinks } from './links';
import type { LoadingRules } from './loading';
import { type LineOf, lineEndAt } from './positions';
import type { Region } from './regions';
import type { ApiSources, Surfaces } from './surface';
import type { Clients } from './usage';

/** All that one reading of a file finds. */
export interface Reading<Outline = unknown> {
  kinds: Kinds;
  /** Why the kinds are not certain enough to fold by. */
  doubt: string | null;
  definitions: Named[];
  regions: Region[];
  /** The calls, one sketch for each way in which the text can be run. None where no capability is hinted at. */
  sketches: Sketch[];
  /** What the file declares, as plain data for the language's own `api`. */
  outline: Outline | null;
  /** Only where they were asked for, and the language has them. */
  links?: FileLinks | undefined;
}

/** A text that a reader had to give up on. */
export interface Unread {
  unread: string;
  /** The text may well run: a limit or a fault of Tare's stopped the reading, and not an error in the text. */
  stopped: boolean;
}

export const NO_PARSE = 'it does not parse';
/** The text may well be valid, and newer than the library that parses it. */
export const UNKNOWN_SYNTAX = "Tare's grammar does not know some of its syntax";

/** A reader or a comparer is loaded with `import()`, so that only the thread that runs it pays for it. */
export interface Language {
  id: string;
  /** As the user knows it. Languages of one family share it, and may be builds of one another. */
  family: string;
  paths: RegExp;
  /** Its files only describe other code. */
  declarative?: boolean;
  /** Tests a `#!` line. */
  interpreter?: RegExp;
  read(text: string, lineOf: LineOf, withLinks?: boolean): Promise<Reading | Unread>;
  /** Finds, with the `g` flag, each comment (as the first group) and each literal, where that takes no tree. */
  skim?: RegExp;
  /** Tests one line's comment for what makes it a directive. Directives that span lines are the reader's to mark. */
  directives: RegExp;
  /** Finds, with the `g` flag, the tokens of a stretch of code. */
  token: RegExp;
  /** Why the file's text may not be what the language reads. Such a file gets no fold at all. */
  misread?(text: string): string | null;
  /** Why not even the calls can be trusted that a reader finds in this text. */
  undecodable?(text: string): string | null;
  /** Whether a line break between two tokens can mean something else than a space. */
  breakMatters(before: string, after: string): boolean;
  loading: LoadingRules;
  capabilities: Capabilities;
  api?: {
    ecosystem: string;
    /** The files that can bear on the API. */
    files: RegExp;
    /** What stands between a holder's name and its member's, if not a dot. */
    separator?: string;
    surfaces(sources: Sides<ApiSources>, packageName: string): Promise<Surfaces>;
    clients(): Promise<Clients>;
  };
}

/** A file can be a comment to one interpreter and a command to the one that its first line names. */
export function foreignShebang(text: string, interpreter: RegExp): string | null {
  const foreign = text.startsWith('#!') && !interpreter.test(text.slice(0, Math.min(lineEndAt(text, 0), 256)));
  return foreign ? 'its first line names the interpreter of another language' : null;
}

const CODING = /coding[ \t]*[:=][ \t]*([-\w.]+)/gi;
const MAY_BE_OTHER = /coding[ \t]*[:=][ \t]*(?!utf-8(?![-\w.]))[-\w.]/i;

/** In Python and Ruby, a comment on the first or second line decides how all the other bytes are read. Null for UTF-8. */
export function declaredEncoding(text: string): string | null {
  const start = text.slice(0, lineEndAt(text, lineEndAt(text, 0) + 1));
  if (!MAY_BE_OTHER.test(start)) return null;
  const comments = start.split('\n').filter((line) => /^\s*#/.test(line));
  const codings = Array.from(comments.join('\n').matchAll(CODING), ([, coding]) => coding!);
  // After a byte-order mark, Python takes only the usual spelling.
  const utf8 = text.startsWith('\ufeff') ? /^utf[-_]8$/i : /^utf[-_]?8$/i;
  return codings.find((coding) => !utf8.test(coding))?.slice(0, 40) ?? null;
}

export function otherEncoding(text: string): string | null {
  const encoding = declaredEncoding(text);
  return encoding && `it declares the encoding ${encoding}`;
}
