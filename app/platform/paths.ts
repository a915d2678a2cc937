import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Two folders up, from this source file and from the bundles in `dist/node` alike. */
export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A file that the build writes. */
export function builtPath(...parts: string[]): string {
  return join(PROJECT_ROOT, 'dist', ...parts);
}
