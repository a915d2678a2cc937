import {
  type QueueRow,
  type UpgradeScope,
  brokenUseCount,
  hasHighFinding,
  isMajor,
  scopeOf,
} from '../../app/model/upgrades';

const SIGNS = {
  any: (row: QueueRow) => row.findings.length > 0,
  high: hasHighFinding,
  none: (row: QueueRow) => row.totals !== null && row.findings.length === 0,
  broken: (row: QueueRow) => brokenUseCount(row) > 0,
  breaking: (row: QueueRow) => row.breaking > 0,
  major: isMajor,
  failed: (row: QueueRow) => row.error !== null,
};

/** An empty value lets every row through. */
export interface QueueFilter {
  text: string;
  scope: UpgradeScope | '';
  sign: keyof typeof SIGNS | '';
}

export const NO_FILTER: QueueFilter = { text: '', scope: '', sign: '' };

export const isFiltering = (filter: QueueFilter) => Object.values(filter).some((value) => value.trim() !== '');

/** Each word must be in the row's name, in that of a dependency which brings it, or in one of its findings. */
export function passes(row: QueueRow, { text, scope, sign }: QueueFilter): boolean {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const texts = () => [row.name, ...(row.via ?? []), ...row.findings.flatMap(({ rule, message }) => [rule, message])];
  return (
    (scope === '' || scopeOf(row) === scope) &&
    (sign === '' || SIGNS[sign](row)) &&
    words.every((word) => texts().some((each) => each.toLowerCase().includes(word)))
  );
}
