import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import { TomlError, parse } from 'smol-toml';
import { lineAt } from '../../../ecosystems/manifest';
import { TareError, causeOf } from '../../../model/errors';
import { MIB } from '../../../model/limits';
import { formatBytes } from '../../../model/wording';
import { type WrittenReview, recordSchema } from './record';
import { type TomlPart, itemsOf, keyOf, statementsOf } from './toml-parts';

export const FORMAT_VERSION = 1;
const MAX_BYTES = 32 * MIB;

export interface ReviewFile {
  /** Packages for development alone need no approval. */
  exemptsDevelopment: boolean;
  /** A younger release is a finding. */
  minimumAgeDays: number;
  reviews: WrittenReview[];
}

export const NO_REVIEWS: ReviewFile = { exemptsDevelopment: false, minimumAgeDays: 0, reviews: [] };

/** The same, with where everything stands in the text. */
export interface ParsedReviews extends ReviewFile {
  /** Both are missing from a file that has only comments. */
  version: TomlPart | undefined;
  /** From the list's opening bracket to its closing one, with the reviews and comments in it. */
  list: (TomlPart & { items: TomlPart[] }) | undefined;
}

/** Errors begin with `label`, and name the line. */
export function parseReviews(label: string, text: string): ParsedReviews {
  const damagedLine = (line: number, cause: string) => new TareError(`${label}, line ${line}: ${cause}`);
  const damaged = (part: TomlPart | undefined, cause: string) => damagedLine(lineAt(text, part?.start ?? 0), cause);
  let values: Record<string, unknown>;
  try {
    values = parse(text);
  } catch (error) {
    const line = Math.min(error instanceof TomlError ? error.line : 1, text.trimEnd().split('\n').length);
    const isConflict = /^[<=>|]{7}/.test(text.split('\n')[line - 1] ?? '');
    const cause = causeOf(error).split('\n')[0]!.replace('Invalid TOML document: ', '');
    throw damagedLine(
      line,
      isConflict ? 'it has merge-conflict markers; resolve them first' : `it is not valid TOML (${cause})`,
    );
  }
  const statements = statementsOf(text);
  const firstTable = statements.find(({ start }) => text[start] === '[');
  const fields = firstTable ? statements.slice(0, statements.indexOf(firstTable)) : statements;
  const [version, exemption, age, listed] = ['version', 'exempt-development', 'minimum-age-days', 'reviews'].map(
    (name) => {
      const found = fields.find((each) => keyOf(text, each) === name);
      if (name in values && !found) throw damaged(firstTable, `"${name}" must be written as ${name} = …`);
      return found;
    },
  );
  if (statements.length > 0 && values.version !== FORMAT_VERSION) {
    const isNewer = typeof values.version === 'number' && values.version > FORMAT_VERSION;
    throw damaged(
      version,
      isNewer ? 'a newer release of Tare wrote it; update Tare to use it' : `it must say version = ${FORMAT_VERSION}`,
    );
  }
  const {
    'exempt-development': exemptsDevelopment = false,
    'minimum-age-days': minimumAgeDays = 0,
    reviews: elements = [],
  } = values;
  if (typeof minimumAgeDays !== 'number' || !(minimumAgeDays >= 0))
    throw damaged(age, '"minimum-age-days" takes a number of days');
  if (typeof exemptsDevelopment !== 'boolean') throw damaged(exemption, '"exempt-development" takes true or false');
  if (!Array.isArray(elements)) throw damaged(listed, '"reviews" takes a list');
  const brackets = listed && { ...listed, start: text.indexOf('[', listed.start) };
  const list = brackets && { ...brackets, items: itemsOf(text, brackets) };
  const reviews = (list?.items ?? [])
    .filter(({ isComment }) => !isComment)
    .map((item, at) => {
      const { data, error } = recordSchema.safeParse(elements[at]);
      if (data) return { record: data, text: text.slice(item.start, item.end) };
      const key = error.issues[0]!.path.join('.');
      throw damaged(item, key ? `this review's "${key}" is missing or wrong` : 'this is not a review');
    });
  return { exemptsDevelopment, minimumAgeDays, reviews, version, list };
}

export function decodeReviews(label: string, bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  throw new TareError(`${label}, line ${lineAt(text, text.indexOf('\ufffd'))}: it is not UTF-8 text; save it as UTF-8`);
}

/** Null if there is no such file. A branch could point a link at any file of the machine, so none is followed. */
export function readReviewText(path: string): string | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  if (!stats.isFile()) throw new TareError(`${path} is a link or a folder, not a file`);
  if (stats.size > MAX_BYTES) throw new TareError(`${path} is larger than the limit of ${formatBytes(MAX_BYTES)}`);
  return decodeReviews(path, readFileSync(path));
}
