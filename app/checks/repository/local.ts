import { statSync } from 'node:fs';
import { TareError } from '../../model/errors';
import { gitLines } from '../../platform/system/git';

/** A local clone, or an empty one that fetches what it is asked for. */
export interface Repository {
  /** Where git runs. */
  folder: string;
  /** Every tag and branch by its whole name, with the commit at its tip. */
  refs: Map<string, string>;
  /** Makes sure that a commit is there, and gives its whole hash. Null if the repository lacks it. */
  obtain(ref: string): Promise<string | null>;
  /** A tag or branch that holds a commit further back than its tip. */
  holderOf(commit: string): Promise<string | null>;
  close(): void;
}

export async function commitIn(folder: string, ref: string): Promise<string | null> {
  const input = `${ref.replace(/[\r\n]/g, '')}^{commit}\n`;
  const [answer = ''] = await gitLines(folder, ['cat-file', '--batch-check'], { input });
  return /^([\da-f]+) commit /.exec(answer)?.[1] ?? null;
}

/** A host's own refs, such as those of pull requests, hold commits of forks. */
const OWN_REFS = ['refs/tags', 'refs/heads', 'refs/remotes'];

export async function openClone(folder: string, signal?: AbortSignal): Promise<Repository> {
  if (!statSync(folder).isDirectory()) throw new TareError('it is not a folder');
  const listed = (...args: string[]) => gitLines(folder, ['for-each-ref', ...args, ...OWN_REFS], { signal });
  const rows = (await listed('--format=%(refname) %(objectname) %(*objectname)')).map((line) => line.trim().split(' '));
  return {
    folder,
    refs: new Map(rows.map((row) => [row[0]!, row.at(-1)!])),
    obtain: (ref) => commitIn(folder, ref),
    holderOf: async (commit) => (await listed('--format=%(refname)', '--count=1', `--contains=${commit}`))[0] ?? null,
    close() {},
  };
}
