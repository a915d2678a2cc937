import { parse } from 'csv-parse/sync';
import { type Entry, chunksOfEntry, digestOf, sha256Of } from '../../core/archive/entry';

export const RECORD_PATH = /^[^/]+\.dist-info\/RECORD$/;

export interface RecordRow {
  path: string;
  /** `algorithm=base64url`; empty for RECORD itself. */
  hash: string;
  size: string;
  line: number;
}

/** Throws if the text is not CSV. */
export function parseRecord(text: string): RecordRow[] {
  const options = { relax_column_count: true, skip_empty_lines: true, record_delimiter: ['\r\n', '\n'], info: true };
  const rows = parse(text, options) as unknown as { record: string[]; info: { lines: number } }[];
  return rows.map(({ record: [path = '', hash = '', size = ''], info }) => ({ path, hash, size, line: info.lines }));
}

export function rowAgrees({ hash, size }: RecordRow, entry: Entry): boolean {
  const [, algorithm, digest = ''] = /^(sha(?:256|384|512))=([\w-]+)=*$/.exec(hash) ?? [];
  if (!algorithm || (size !== '' && Number(size) !== entry.size)) return false;
  const actual = algorithm === 'sha256' ? sha256Of(entry) : digestOf(chunksOfEntry(entry), algorithm);
  return Buffer.from(actual, 'hex').toString('base64url') === digest;
}
