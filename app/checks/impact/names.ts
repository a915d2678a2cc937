// How a project declares a package, and by which names its code gets the copy that is compared.
import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { ecosystemOf } from '../../ecosystems';
import type { Declaration } from '../../ecosystems/install-terms';
import type { Surfaces } from '../../languages/surface';
import type { Clients } from '../../languages/usage';
import { SIDES } from '../../model/report';
import type { ProjectFolder } from './folder';

/** A member of a workspace that asks for the package, under a name. */
export interface Member {
  folder: string;
  as: string;
  /** It gets the copy that is compared. */
  takesStep: boolean;
}

export interface Declared extends Declaration {
  /** Its manifest. */
  path: string;
}

export async function declarationsIn(project: ProjectFolder, comparison: Comparison): Promise<Declared[]> {
  const { ecosystem, name } = comparison.new.identity;
  const kinds = (name && (await ecosystemOf(ecosystem)?.project?.installFiles?.())) || [];
  return kinds.flatMap(({ path: paths, read }) =>
    project.pathsLike(paths).flatMap((path) => {
      const text = project.text(path)?.replace(/^\ufeff/, '') ?? '';
      if (!text.includes(name!.split(':').at(-1)!) || project.isIgnored(path)) return [];
      try {
        return (read(text).declarations ?? []).flatMap((each) => (each.name === name ? { ...each, path } : []));
      } catch {
        // A test's fixture may be malformed on purpose, and no tool installs from it.
        return [];
      }
    }),
  );
}

/** `1` for 1.2.3, and `0.4` for 0.4.1. */
const lineOf = (version: string | null | undefined) => /^(?:0\.)*\d+/.exec(version ?? '')?.[0];

/** A project takes an alias to have two versions at once. Those that are on neither side's line are other copies. */
function membersBy(declared: Declared[], comparison: Comparison): Member[] {
  if (declared.every(({ as }) => as === undefined)) return [];
  const onLine = SIDES.map((side) =>
    declared.filter(({ lowest }) => lineOf(lowest) === lineOf(comparison[side].identity.version)),
  ).find((some) => some.length > 0);
  return declared.map((each) => ({
    folder: posix.dirname(each.path),
    as: each.as ?? each.name,
    takesStep: each.lowest === undefined || (onLine?.includes(each) ?? true),
  }));
}

export interface ImportNames extends Pick<Surfaces, 'boundName'> {
  /** As the project's files write them. */
  spelt: string[];
  /** The package's own name for what a file imports. Undefined for another package, and for another copy. */
  moduleOf(module: string, path: string): string | undefined;
}

/** `locked` is what the lockfile says of the members. It comes before what their manifests allow. */
export function importNamesOf(
  comparison: Comparison,
  { importNames, boundName }: Surfaces,
  { separator, importName }: Clients,
  declared: Declared[],
  locked: Member[] = [],
): ImportNames {
  const { name } = comparison.new.identity;
  const depthOf = ({ folder }: Member) => (folder === '.' ? 0 : folder.length);
  // Code gets the copy of the nearest member that asks for the name.
  const members = [...locked, ...membersBy(declared, comparison)].toSorted((a, b) => depthOf(b) - depthOf(a));
  const takesStep = (as: string | null, path: string) =>
    members.find((each) => each.as === as && (each.folder === '.' || path.startsWith(`${each.folder}/`)))?.takesStep;
  const aliases = new Map(members.flatMap(({ as }) => (importName && as !== name ? [[importName(as), as]] : [])));
  return {
    spelt: [...new Set([...importNames, ...aliases.keys()])],
    ...(boundName && { boundName }),
    moduleOf(module, path) {
      const startsWith = (each: string) => module === each || module.startsWith(each + separator);
      for (const [spelt, as] of aliases)
        if (startsWith(spelt) && takesStep(as, path)) return importNames[0] + module.slice(spelt.length);
      return importNames.some(startsWith) && (takesStep(name, path) ?? true) ? module : undefined;
    },
  };
}
