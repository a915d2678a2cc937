import { textOf } from '../../../core/archive/entry';
import { RECORD_PATH, type RecordRow, parseRecord, rowAgrees } from '../../../ecosystems/pypi/manifest-record';
import { breathe } from '../../../core/pacing';
import type { Snapshot } from '../../../core/snapshot';
import type { FindingRule } from '../rule';

const recordEntryOf = ({ entries }: Snapshot) => [...entries.values()].find(({ path }) => RECORD_PATH.test(path));

function recordOf(snapshot: Snapshot): { path: string; rows: Map<string, RecordRow> } | null {
  const entry = recordEntryOf(snapshot);
  return entry ? { path: entry.path, rows: new Map(parseRecord(textOf(entry)).map((row) => [row.path, row])) } : null;
}

export const record: FindingRule = {
  looksFor: ({ comparison }) =>
    recordEntryOf(comparison.new) ? "a wheel's RECORD that disagrees with its files" : null,
  start: ({ comparison, report }) => ({
    async finish() {
      const now = comparison.pairs.length > 0 && recordOf(comparison.new);
      if (!now) return;
      const oldRows = recordOf(comparison.old)?.rows;
      const unchanged = new Set(comparison.unchanged.map(({ path }) => path));
      const fault = (path: string, message: string, line = 1) =>
        report('record-mismatch', 'medium', { path, line }, message);
      for (const entry of comparison.new.entries.values()) {
        const [row, oldRow] = [now.rows.get(entry.path), oldRows?.get(entry.path)];
        const isAsBefore = unchanged.has(entry.path) && row?.hash === oldRow?.hash && row?.size === oldRow?.size;
        if (isAsBefore || entry.path.replace(/\.(?:jws|p7s)$/, '') === now.path) continue;
        await breathe();
        if (!row) fault(entry.path, 'RECORD does not list this file, yet pip installs it.');
        else if (!rowAgrees(row, entry))
          fault(entry.path, 'This file is not the one that RECORD describes, as if it was changed after the build.');
      }
      for (const { path, line } of now.rows.values()) {
        const wasMissing = oldRows?.has(path) && !comparison.old.entries.has(path);
        if (!comparison.new.entries.has(path) && !path.endsWith('/') && !wasMissing)
          fault(now.path, 'RECORD lists a file that the wheel lacks.', line);
      }
    },
  }),
};
