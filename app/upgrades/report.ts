import type { Finding } from '../model/insights';
import { groupedBy } from '../model/multimap';
import type { QueueRow, QueueTitle, Upgrade } from '../model/upgrades';
import { findingsText, inReviewOrder, outcomeText, queueSummary, versionsText } from '../model/upgrades';
import { formatCount, visible } from '../model/wording';
import { type Text, listOf, tableOf } from '../report/document';
import { markdownOf } from '../report/markdown';
import { uncheckedText } from '../report/unchecked';

type Reported = Upgrade & Partial<Pick<QueueRow, 'verdict'>>;

const titleText = (title: QueueTitle) => `${title.name === null ? '' : `${title.name}: `}${title.old} → ${title.new}`;
const placeOf = ({ path, line }: Finding) => (path === null || line === null ? path : `${path}:${line}`);

/** Each check that was not made, once, with the packages that it was not made for. */
function uncheckedIn(rows: readonly Upgrade[]): [check: string, names: string][] {
  const all = rows.flatMap(({ name, degraded }) => degraded.map((each) => ({ name, check: uncheckedText(each) })));
  return [...groupedBy(all, ({ check }) => check)].map(([check, some]) => [
    check,
    some.map(({ name }) => name).join(', '),
  ]);
}

export function queueText(title: QueueTitle, upgrades: readonly Upgrade[], problems: string[] = []): string {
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
  const unchecked = uncheckedIn(upgrades).map(([check, names]) => `${check} (${names})`);
  const lines = [
    titleText(title),
    queueSummary(upgrades),
    ...problems,
    ...[rows, unchecked].flatMap((part) => (part.length > 0 ? ['', ...part] : [])),
  ];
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
    { title: 'Lockfiles', blocks: listOf(problems) },
    { title: 'Failed', blocks: listOf(remarks((row) => [row.error])) },
    { title: 'Findings', blocks: tableOf(['Level', 'Package', 'Finding', 'Where'], findings) },
    { title: 'Packages', blocks: tableOf(columns, packages) },
    { title: 'Not compared', blocks: listOf(remarks((row) => [row.new === null ? null : row.notCompared])) },
    { title: 'Gaps', blocks: listOf(uncheckedIn(rows).map(([check, names]): Text => [`${check} `, { code: names }])) },
    { title: 'Notes', blocks: listOf([...remarks((row) => [row.verdict?.note]), ...remarks((row) => row.notes)]) },
  ];
  return markdownOf({
    title: titleText(title),
    lead: queueSummary(rows),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  });
}
