import { cargo } from './cargo';
import { conda } from './conda';
import type { Ecosystem } from './ecosystem';
import { gem } from './gem';
import { goModules } from './go';
import { maven } from './maven';
import { npm } from './npm';
import { nuget } from './nuget';
import { pypi } from './pypi';
import { vsix } from './vsix';

/** In the order of recognition. Those whose installers run code come first, so that a stray file cannot disguise one. */
export const ECOSYSTEMS: readonly Ecosystem[] = [gem, pypi, cargo, npm, goModules, conda, nuget, vsix, maven];

export function ecosystemOf(id: string | null): Ecosystem | undefined {
  return ECOSYSTEMS.find((ecosystem) => ecosystem.id === id);
}

/** The ecosystem whose lockfiles usually have this name. One that the user names is told by its content instead. */
export function ecosystemLocking(fileName: string): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ project }) => project?.lockfileName.test(fileName));
}
