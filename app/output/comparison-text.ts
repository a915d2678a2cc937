// A comparison as text: in full with its running code, or in brief. Both are a choice among the document's sections.
import { lookUpText } from '../model/advisories';
import { checkText, didNotEnd } from '../model/checks';
import type { DiffOptions } from '../model/jobs';
import { originNotes } from '../model/origin-wording';
import { SIDES } from '../model/report';
import { ROLES, ROLE_ORDER, isRunning } from '../model/roles';
import { plural } from '../model/wording';
import { type BriefPart, type CommandWith, briefOf } from './brief';
import { type Block, listOf, sentence } from './document';
import { blockLines, plainOf } from './plain';
import { documentOf, openingSection, sourceSection } from './sections';
import { advisoriesSection } from './sections/advisories';
import { apiSection } from './sections/api';
import { binariesSection, manifestSection, releaseNotesSection } from './sections/contents';
import { checkedSection, findingsSection, remarksSection } from './sections/findings';
import { accountingSection, repeatsSection, restSection, rolesSection, runningSection } from './sections/lines';
import { projectSection } from './sections/project';
import type { DocumentRequest, SectionBuilder } from './sections/section';
import { wrappedSection } from './sections/wrapped';
import { remarksOf } from './stat';

/** Each role that does not run and has something to read, with how much. */
function otherRoles({ files, totals }: DocumentRequest) {
  return ROLE_ORDER.filter((role) => !isRunning(role)).flatMap((role) => {
    const lines = totals.roles[role] ?? 0;
    const { length } = files.filter(({ roles, folds }) => folds.needsReading && roles.role === role);
    return lines + length > 0 ? `${role} (${lines > 0 ? plural(lines, 'line') : plural(length, 'file')})` : [];
  });
}

const otherRolesSection: SectionBuilder = (request) => {
  const roles = otherRoles(request);
  const advice = `Not shown: ${roles.join(', ')}. To read one, add --role ROLE or a path.`;
  return roles.length > 0 ? { title: 'The rest', blocks: [sentence(advice)] } : null;
};

/** A release may have hundreds of images and translations. They are listed with their role. */
const programsSection: SectionBuilder = (request) =>
  binariesSection({
    ...request,
    pairs: request.files.filter(({ roles }) => isRunning(roles.role)).map(({ pair }) => pair),
  });

/** Where nothing changed, the opening has said so. */
const changedApiSection: SectionBuilder = (request) =>
  request.api.length + request.apiUnread.length > 0 || !request.apiCompared ? apiSection(request) : null;

/** The sections that each list of builders gives, masked together. */
async function sectionsOf(request: DocumentRequest, lists: SectionBuilder[][]) {
  const built = lists.map((builders) => builders.flatMap((build) => build(request) ?? []));
  const document = await documentOf(request, built.flat());
  return { document, lists: built.map(({ length }) => document.sections.splice(0, length)) };
}

/** To name a role or a path is to ask for those lines, so what concerns the whole package is then only summed up. */
export async function comparisonText(
  request: DocumentRequest,
  { role, paths = [] }: Pick<DiffOptions, 'role' | 'paths'>,
  hasColour?: boolean,
): Promise<string> {
  const asked = [advisoriesSection, sourceSection, projectSection];
  const chosen = role
    ? ROLE_ORDER.filter((each) => role.includes(each)).map((each) => rolesSection(ROLES[each].name, [each]))
    : [runningSection, restSection];
  const whole = [findingsSection, ...asked, changedApiSection, manifestSection, releaseNotesSection, wrappedSection];
  const closing = [repeatsSection, accountingSection];
  const { document, lists } = await sectionsOf(
    request,
    role || paths.length > 0
      ? [
          [openingSection, ...asked, binariesSection],
          [...chosen, ...closing, remarksSection],
        ]
      : [
          [openingSection, ...whole, programsSection],
          [runningSection, ...closing, otherRolesSection, checkedSection, remarksSection],
        ],
  );
  return plainOf(document, lists[0]!, lists[1]!, hasColour);
}

/** That a download matched its hash is no news, and the two hashes would take a sixth of a brief. */
const briefRemarksSection: SectionBuilder = (request) => {
  const { comparison, degraded } = request;
  const routine = SIDES.flatMap((side) => {
    const { origin } = comparison[side].artifact;
    return origin?.verified ? originNotes(origin).slice(0, 1) : [];
  });
  const remarks = remarksOf(comparison, degraded).filter((remark) => !routine.some((note) => remark.endsWith(note)));
  const section = remarksSection(request);
  return section && { ...section, blocks: listOf(remarks) };
};

/** Low findings alone do not stand before a break. */
const findingsIf =
  (areAllLow: boolean): SectionBuilder =>
  (request) =>
    request.findings.every(({ level }) => level === 'low') === areAllLow ? findingsSection(request) : null;

/** The worst first, each with its share of the room. */
const WEIGHTS: [SectionBuilder, number][] = [
  [findingsIf(false), 4],
  [projectSection, 4],
  [advisoriesSection, 3],
  [sourceSection, 2],
  [changedApiSection, 3],
  [findingsIf(true), 1],
  [manifestSection, 1],
  [programsSection, 1],
  [runningSection, 2],
  [wrappedSection, 1],
  [briefRemarksSection, 1],
  [releaseNotesSection, 0],
];

/** A table's heading goes with its first row, and the start of a diff with the line that says what it is. */
function itemsOf(blocks: Block[]): string[][] {
  const items: string[][] = [];
  for (const block of blocks) {
    const lines = blockLines(block).filter(Boolean);
    if (block.kind === 'table') items.push(lines.splice(0, 2));
    if (block.kind === 'diff' || block.kind === 'code') items.at(-1)?.push(...lines.splice(0, 2));
    for (const line of lines) items.push([line]);
  }
  return items;
}

export async function comparisonBrief(request: DocumentRequest, commandWith: CommandWith): Promise<string> {
  const { document, lists } = await sectionsOf(
    request,
    WEIGHTS.map(([build]) => [build]),
  );
  const { summary, checks, advisories, totals } = request;
  const parts = WEIGHTS.flatMap(([build, weight], at) =>
    lists[at]!.map(({ title, blocks }): BriefPart => {
      // Of the running code, a brief names the files.
      const kept = [...blocks].filter(({ kind }) => build !== runningSection || kind === 'heading');
      return {
        title,
        items: itemsOf(kept).filter(([line]) => !summary.includes(line!)),
        weight,
        flags: '--text',
      };
    }),
  );
  const hasCode = lists[WEIGHTS.findIndex(([build]) => build === runningSection)]!.length > 0;
  const check = checks.find(({ name }) => name === 'advisories')!;
  const roles = otherRoles(request);
  const folded = totals.added + totals.removed - totals.toRead;
  return briefOf(
    {
      opening: [
        document.title,
        ...blockLines({ kind: 'sentence', text: document.lead }),
        ...(request.pairs.length > 0 ? summary : []),
        ...checks.filter(didNotEnd).map(checkText),
        didNotEnd(check) || advisories?.length ? '' : lookUpText({ advisories, check }),
      ],
      parts,
      omitted: [
        ...(hasCode ? [{ what: 'the lines of running code', flags: '--text' }] : []),
        ...(roles.length > 0 ? [{ what: roles.join(', '), flags: '--text --role ROLE' }] : []),
        ...(folded > 0 ? [{ what: plural(folded, 'folded line'), flags: '--patch' }] : []),
      ],
    },
    commandWith,
  );
}
