import { InvalidArgumentError, Option } from 'commander';
import type { Pair } from '../diff/pair';
import type { Comparison } from '../engine/comparison';
import { ROLE_ORDER, type Role } from '../model/roles';

function addRoles(text: string, earlier: Role[] = []): Role[] {
  const roles = text.split(',').map((name) => ROLE_ORDER.find((role) => role === name.trim()));
  if (roles.includes(undefined)) throw new InvalidArgumentError(`The roles are ${ROLE_ORDER.join(', ')}.`);
  return [...earlier, ...(roles as Role[])];
}

export const roleOption = (): Option =>
  new Option('--role <role...>', `show only the files with these roles: ${ROLE_ORDER.join(', ')}`).argParser(addRoles);

export async function pairsWithRole(comparison: Comparison, pairs: Pair[], wanted: Role[]): Promise<Pair[]> {
  const files = await (await import('../analysis/read-files')).readFilesOf(comparison, pairs);
  return files.filter(({ roles }) => wanted.includes(roles.role)).map(({ pair }) => pair);
}
