import type { Degraded } from '../model/report';

/** One line for a check that was not made, or was made only in part. */
export function uncheckedText({ path, reason }: Degraded): string {
  return `not checked: ${path === null ? '' : `${path}: `}${reason}`;
}
