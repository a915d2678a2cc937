import type { Finding } from '../model/insights';
import type { QueueRow, QueueTitle, Upgrade } from '../model/upgrades';
import { findingsText, inReviewOrder, outcomeText, queueSummary, versionsText } from '../model/upgrades';
import { formatCount, visible } from '../model/wording';
import { type Text, listOf, tableOf } from '../report/document';
import { markdownOf } from '../report/markdown';

type Reported = Upgrade & Partial<Pick<QueueRow, 'verdict'>>;

const titleText = (title: QueueTitle) => `${title.name === null ? '' : `${title.name}: `}${title.old} → ${title.new}`;
const placeOf = ({ path, line }: Finding) => (path === null || line === null ? path : `${path}:${line}`);

export function queueText(title: QueueTitle, upgrades: readonly Upgrade[]): string {
  const rows = inReviewOrder(upgrades).flatMap((row) => {
    const facts = [
      row.direct && 'direct',
      row.totals && `+${row.totals.added} -${row.totals.removed}`,
      outcomeText(row),
      row.breaking > 0 && `${formatCount(row.breaking)} breaking`,
    ];
    const details = [
      ...row.findings.map((each) => [each.level, placeOf(each), each.message].filter(Boolean).join(': ')),
      row.error,
      row.new !== null && row.notCompared,
      ...row.notes,
    ];
    return [
      `${row.name} ${versionsText(row)} (${facts.filter(Boolean).join(', ')})`,
      ...details.flatMap((detail) => (detail ? `    ${detail}` : [])),
    ];
  });
  const lines = [titleText(title), queueSummary(upgrades), ...(rows.length > 0 ? ['', ...rows] : [])];
  return `${lines.map(visible).join('\n')}\n`;
}

/** One comment, of a size that a code host takes. */
export function queueMarkdown(title: QueueTitle, upgrades: readonly Reported[], problems: string[] = []): string {
  const rows = inReviewOrder(upgrades);
  const hasVerdicts = rows.some((row) => row.verdict);
  const hasSeveralFiles = rows.some((row) => row.lockfile !== rows[0]!.lockfile);
  const about = (row: Reported, text: string): Text => [
    { code: `${row.name} ${row.new ?? row.old}`.trim() },
    `: ${text}`,
  ];
  const findings = rows
    .flatMap((row) => row.findings.map((finding) => ({ row, finding })))
    .toSorted((a, b) => Number(b.finding.level === 'high') - Number(a.finding.level === 'high'))
    .map(({ row, finding }): Text[] => [
      finding.level === 'high' ? { strong: 'high' } : finding.level,
      { code: row.name },
      finding.message,
      { code: placeOf(finding) ?? '' },
    ]);
  const packages = rows.map((row): Text[] => [
    [{ code: row.name }, row.direct ? ' (direct)' : '', ...(hasSeveralFiles ? [' in ', { code: row.lockfile }] : [])],
    versionsText(row),
    findingsText(row),
    row.breaking > 0 ? formatCount(row.breaking) : '',
    row.totals ? formatCount(row.totals.toRead) : outcomeText(row),
    ...(hasVerdicts ? [row.verdict?.decision ?? ''] : []),
  ]);
  const columns = ['Package', 'Versions', 'Findings', 'Breaking', 'Lines to read', ...(hasVerdicts ? ['Verdict'] : [])];
  const remarks = (texts: (row: Reported) => (string | null | undefined)[]) =>
    rows.flatMap((row) => texts(row).flatMap((text) => (text ? [about(row, text)] : [])));
  const sections = [
    { title: 'Failed', blocks: listOf([...problems, ...remarks((row) => [row.error])]) },
    { title: 'Findings', blocks: tableOf(['Level', 'Package', 'Finding', 'Where'], findings) },
    { title: 'Packages', blocks: tableOf(columns, packages) },
    { title: 'Not compared', blocks: listOf(remarks((row) => [row.new === null ? null : row.notCompared])) },
    { title: 'Notes', blocks: listOf([...remarks((row) => [row.verdict?.note]), ...remarks((row) => row.notes)]) },
  ];
  return markdownOf({
    title: titleText(title),
    lead: queueSummary(rows),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  });
}
