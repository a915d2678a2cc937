import {
  type SourceCheck,
  type SourceOfComparison,
  commitSentences,
  sourceCounts,
  sourceSentence,
  sourceStatusText,
  uncommittedSentence,
} from '../model/repository';
import { listedFew, visible } from '../model/wording';

/** Lines for a terminal, with a blank one between two paragraphs. */
export const paragraphsText = (paragraphs: string[][]): string =>
  paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(visible).join('\n')}\n`)
    .join('\n');

/** `tare source`, for a terminal. */
export function sourceText(check: SourceCheck, label: string): string {
  const rows = check.files
    .filter(({ status }) => status !== 'same')
    .map((file) => ({ ...file, state: sourceStatusText(file) }));
  const widthOf = (key: 'state' | 'role') => rows.reduce((most, row) => Math.max(most, row[key]?.length ?? 0), 0);
  const [stateWidth, roleWidth] = [widthOf('state'), widthOf('role')];
  const name = check.name && check.version ? `${check.name} ${check.version}` : label;
  return paragraphsText([
    [`${name} against ${check.repository}`, sourceSentence(check), sourceCounts(check)],
    rows.map(({ state, role, path, remark }) =>
      [state.padEnd(stateWidth), (role ?? '').padEnd(roleWidth), path, remark].filter(Boolean).join('  '),
    ),
    commitSentences(check),
  ]);
}

export function uncommittedLines({ check, uncommitted }: SourceOfComparison): string[] {
  const rangeText = ([first, last]: [number, number]) => (first === last ? `${first}` : `${first}-${last}`);
  return [
    uncommittedSentence(uncommitted, check.commit),
    ...uncommitted.map(
      ({ path, lines }) =>
        `not in the commit: ${path}${lines.length > 0 ? `: ${listedFew(lines.map(rangeText), 8)}` : ''}`,
    ),
    ...commitSentences(check),
  ];
}

/** How the package stands to its commit, and then the lines that the commit lacks. */
export const sourceLines = (source: SourceOfComparison) => [sourceSentence(source.check), ...uncommittedLines(source)];
