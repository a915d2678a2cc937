import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import { type AST, ParseError, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { lineAt } from '../ecosystems/manifest';
import { TareError, causeOf } from '../model/errors';
import { MIB } from '../model/limits';
import { formatBytes } from '../model/wording';
import { type ReviewRecord, recordSchema } from './record';

export const FORMAT_VERSION = 1;
const MAX_BYTES = 32 * MIB;

export interface ReviewFile {
  /** Packages for development alone need no approval. */
  exemptsDevelopment: boolean;
  records: ReviewRecord[];
}

export const NO_REVIEWS: ReviewFile = { exemptsDevelopment: false, records: [] };

/** The same, with where everything stands in the text. */
export interface ParsedReviews extends ReviewFile {
  /** Both are missing from a file that has only comments. */
  version: AST.TOMLKeyValue | undefined;
  list: AST.TOMLArray | undefined;
  comments: AST.Comment[];
}

export const keyText = ({ key }: { key: AST.TOMLKey }) => getStaticTOMLValue(key).join('.');

/** Errors begin with `label`, and name the line. */
export function parseReviews(label: string, text: string): ParsedReviews {
  const damaged = (line: number, cause: string) => new TareError(`${label}, line ${line}: ${cause}`);
  let program: AST.TOMLProgram;
  try {
    program = parseTOML(text);
  } catch (error) {
    const line = Math.min(error instanceof ParseError ? error.lineNumber : 1, text.trimEnd().split('\n').length);
    const isConflict = /^[<=>|]{7}/.test(text.split('\n')[line - 1] ?? '');
    throw damaged(
      line,
      isConflict ? 'it has merge-conflict markers; resolve them first' : `it is not valid TOML (${causeOf(error)})`,
    );
  }
  const { body } = program.body[0];
  const field = (name: string) => {
    const found = body.find((each) => keyText(each) === name);
    if (found?.type === 'TOMLTable') throw damaged(found.loc.start.line, `"${name}" must be written as ${name} = …`);
    return found;
  };
  const [version, exemption, reviews] = ['version', 'exempt-development', 'reviews'].map(field);
  const [number, exempts] = [version, exemption].map((each) => each && getStaticTOMLValue(each.value));
  if (body.length > 0 && number !== FORMAT_VERSION) {
    const isNewer = typeof number === 'number' && number > FORMAT_VERSION;
    const cause = isNewer
      ? 'a newer release of Tare wrote it; update Tare to use it'
      : `it must say version = ${FORMAT_VERSION}`;
    throw damaged(version?.loc.start.line ?? 1, cause);
  }
  if (exemption && typeof exempts !== 'boolean')
    throw damaged(exemption.loc.start.line, '"exempt-development" takes true or false');
  const list = reviews?.value;
  if (list && list.type !== 'TOMLArray') throw damaged(list.loc.start.line, '"reviews" takes a list');
  const records = (list?.elements ?? []).map((element) => {
    const { data, error } = recordSchema.safeParse(getStaticTOMLValue(element));
    if (data) return data;
    const key = error.issues[0]!.path.join('.');
    throw damaged(element.loc.start.line, key ? `this review's "${key}" is missing or wrong` : 'this is not a review');
  });
  return { exemptsDevelopment: exempts === true, records, version, list, comments: program.comments };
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
