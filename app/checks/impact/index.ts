// What an upgrade does to a project: its uses of the package, and the running lines that they can reach.
import { deserialize } from 'node:v8';
import { apiLanguageOf, openSurfaces, outlinesOf } from '../api';
import type { ReadFile } from '../read-files';
import type { Comparison } from '../../core/comparison';
import type { ApiChange } from '../../model/insights';
import { type ProjectImpact, type Use, inUseOrder } from '../../model/project';
import { plural } from '../../model/wording';
import type { ProjectFolder } from './folder';
import { type Declared, type Member, declarationsIn, importNamesOf } from './names';
import { lostFeatureUses, unmetMinimums } from './unmet-demands';
import { changesOfCode, reachOf } from './reach';
import { touchesIn } from './touches';
import { Suspicions, usesAmong } from './uses';

/** The parts of the package's own analysis that a project's rests on. */
export interface Analysed {
  api: ApiChange[];
  /** Null where only the breaks are wanted, and neither reach nor changed code. */
  files: ReadFile[] | null;
  /** What the API's thread read, so that this one need not parse it again. */
  outlines?: Uint8Array | undefined;
}

/** What a lockfile says of the copy that is compared. Without it, the project's manifests tell. */
export interface LockedCopy {
  /** The folders of its lockfiles. */
  folders: string[];
  dev: boolean | null;
  members: Member[] | undefined;
  /** The project's own code cannot get at it. */
  isHidden: boolean;
}

const MAX_NAMED = 5;
const some = (paths: readonly string[]) =>
  paths.slice(0, MAX_NAMED).join(', ') +
  (paths.length > MAX_NAMED ? ` and ${plural(paths.length - MAX_NAMED, 'other')}` : '');

export async function impactOn(
  project: ProjectFolder,
  comparison: Comparison,
  analysed: Analysed,
  copy?: LockedCopy,
): Promise<ProjectImpact> {
  const declared = copy?.isHidden ? [] : await declarationsIn(project, comparison);
  // What a project allows is for those who install it, and they get no tool of its development.
  const isDev = copy ? copy.dev : declared.length > 0 && declared.every(({ dev }) => dev);
  const demands = [
    ...(isDev ? [] : await unmetMinimums(project, comparison, copy?.folders ?? ['.'])),
    ...(await lostFeatureUses(project, comparison, declared)),
  ];
  if (copy?.isHidden) {
    const notes = ['Only other packages load this copy of it.'];
    return { name: project.name, uses: demands, reach: null, unread: [], searched: true, notes };
  }
  const impact = await impactOnCode(project, comparison, analysed, declared, copy?.members);
  return { ...impact, uses: [...demands, ...impact.uses] };
}

async function impactOnCode(
  project: ProjectFolder,
  comparison: Comparison,
  { api, files, outlines }: Analysed,
  declared: Declared[],
  members: Member[] | undefined,
): Promise<ProjectImpact> {
  const { name } = project;
  const unsearched = (why: string) => ({ name, uses: [], reach: null, unread: [], searched: false, notes: [why] });
  const language = apiLanguageOf(comparison);
  if (!language?.api) return unsearched('Tare finds uses in JavaScript, TypeScript, Python, Go, Rust and Java.');
  if (outlines)
    (deserialize(outlines) as Map<string, unknown>).forEach((outline, key) => outlinesOf(comparison).set(key, outline));
  const clients = await language.api.clients();
  const surfaces = await openSurfaces(comparison, files !== null && clients.linking !== undefined);
  const { importNames } = surfaces;
  const isNamed =
    language.id !== 'javascript' || (comparison.new.identity.name ?? comparison.old.identity.name) !== null;
  if (importNames.length === 0 || !isNamed) return unsearched('The package has no name by which it can be imported.');

  const imports = importNamesOf(comparison, surfaces, clients, declared, members);
  const found = await touchesIn(project, clients, language.loading, imports);
  const judged = await usesAmong(found.touches, {
    surfaces,
    separator: language.api.separator ?? '.',
    hasTypes: language.id === 'javascript',
    byNamesAlone: !clients.linking,
    suspicions: new Suspicions(comparison, api),
  });
  const reaching =
    files &&
    clients.linking &&
    (await reachOf(comparison, files, found, language.loading, clients.linking.plainBases, importNames));
  const changeOf = changesOfCode(files ?? [], reaching?.leadsToChange);
  const uses = judged.map((each): Use => {
    const { touch: _, code, ...use } = each;
    const change = use.effect === 'none' ? changeOf(each) : null;
    return change === null ? use : { ...use, effect: 'changed', detail: change, declared: code ?? use.declared };
  });
  const unchecked = uses.filter((use) => use.declared === null && use.effect === 'none').length;
  const untraced = judged.filter(
    ({ touch, code, effect }) => touch.access.kind === 'call' && !code && effect === 'none',
  );
  const names = new Set(importNames);
  const outermost = imports.spelt.filter((each) => !names.has(/^(?:@[^/]+\/)?[^/]+(?=\/)/.exec(each)?.[0] ?? ''));
  const notes = [
    `Tare looked in ${name} for imports of ${some(outermost)}.`,
    !clients.linking &&
      `In ${language.family}, it follows imports and qualified names, but not methods that are called on values.`,
    unchecked > 0 && `It found no declaration to compare for ${plural(unchecked, 'use')}.`,
    reaching &&
      reaching.reach.lines > 0 &&
      untraced.length > 0 &&
      `It could not find the code behind ${plural(untraced.length, 'call')}, and may miss a change there.`,
    surfaces.degraded.size > 0 &&
      `These files of the package were not read in full: ${some([...surfaces.degraded.keys()])}.`,
    reaching?.unread.length && `No path was followed through ${some(reaching.unread)}, which could not be parsed.`,
    project.linksOut.length > 0 && `Links that lead out of the folder were not followed: ${some(project.linksOut)}.`,
  ];
  return {
    name,
    uses: uses.toSorted(inUseOrder),
    reach: reaching?.reach ?? null,
    unread: [...found.unread].map(([path, { unread: reason, stopped }]) => ({ path, reason, stopped })),
    searched: true,
    notes: notes.filter((note) => typeof note === 'string'),
  };
}
