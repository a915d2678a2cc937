import type { Ecosystem } from './ecosystem';
import { npm } from './npm';
import { pypi } from './pypi';

/** In the order of recognition: packages of other kinds often ship a package.json, so npm comes last. */
export const ECOSYSTEMS: readonly Ecosystem[] = [pypi, npm];

export function ecosystemOf(id: string | null): Ecosystem | undefined {
  return ECOSYSTEMS.find((ecosystem) => ecosystem.id === id);
}
