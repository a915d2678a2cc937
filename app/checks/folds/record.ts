import { type Entry, sha256Of } from '../../core/archive/entry';
import { diffOf } from '../../core/diff/pair';
import type { Snapshot } from '../../core/snapshot';
import { oncePer } from '../../model/once';
import { type Side, bySide } from '../../model/report';
import { lineText } from '../../languages/tokens';
import { type FoldInput, label, linesOfChange } from './input';

/** A path that CSV has to quote is rare enough to be read. */
const ROW = /^([^",\r\n]+),(?:sha256=([\w-]{43})=?,(\d+)|,)\r?\n?$/;

/** RECORD names files as the archive does, which for `.data` folders is not where they are placed. */
const byArchiveName = oncePer(({ archive }: Snapshot) => new Map(archive.entries.map((entry) => [entry.path, entry])));

const pathIn = (row: string) => row.split(',', 1)[0]!;

function agrees(row: string, snapshot: Snapshot, record: Entry): boolean {
  const [, path, hash, size] = ROW.exec(row) ?? [];
  if (path === undefined) return false;
  const entry = snapshot.entries.get(path) ?? byArchiveName(snapshot).get(path);
  if (!entry || hash === undefined) return entry === record;
  return entry.size === Number(size) && Buffer.from(sha256Of(entry), 'hex').toString('base64url') === hash;
}

export function foldRecord({ comparison, pair, sources, labels }: FoldInput): boolean {
  if (!/^[^/]+\.dist-info\/RECORD$/.test(pair.path)) return false;
  const listed = new Set(sources.new.text.split('\n').map(pathIn));
  // Dropping the row of a file that is still there takes that file out of RECORD's sight.
  const isDropped = (path: string) => !listed.has(path) && comparison.new.entries.has(path);
  const agreeing = (lines: number[], side: Side) =>
    lines.filter((line) => {
      const row = lineText(sources[side], line);
      return agrees(row, comparison[side], pair[side]!) && !isDropped(pathIn(row));
    });
  for (const change of diffOf(pair).changes) label(labels, bySide(linesOfChange(change), agreeing), { fold: 'record' });
  return true;
}
