// Holds a package against a commit of its repository.
import type { Pair } from '../core/diff/pair';
import { type Comparison, withComparison } from '../core/comparison';
import type { Snapshot } from '../core/snapshot';
import { TareError } from '../model/errors';
import type { Ending, Output, SourceOptions, SourceReport } from '../model/jobs';
import type { SourceOfComparison } from '../model/repository';
import { toJson } from '../output/json';
import { patchOf } from '../output/patch';
import { sourceText } from '../output/source-text';
import { type HeldPackage, withHeldPackage } from '../checks/repository/check';
import { claimsOf } from '../checks/repository/claims';
import { withCommit } from '../checks/repository/locate';
import { uncommittedIn } from '../checks/repository/uncommitted';
import type { Job } from './engine';
import { networkOf, withSides } from './sides';

type SourceOutput = Output<'text' | 'json' | 'patch'>;

async function withSource<T>(
  snapshot: Snapshot,
  { repo, ref }: SourceOptions,
  job: Job,
  work: (held: HeldPackage) => Promise<T>,
) {
  const claims = await claimsOf(snapshot);
  if (repo === undefined) {
    const named =
      claims.address === null ? 'names no https repository' : `says that its repository is ${claims.address}`;
    throw new TareError(
      `${snapshot.artifact.label} ${named}. Tare fetches only what --repo gives: a clone or an address`,
    );
  }
  const request = { repository: repo, ref, ...(await networkOf(job)) };
  return withCommit(claims, request, (located) => withHeldPackage(snapshot, located, work));
}

/** For a comparison that is given a repository. */
export function sourceOfComparison(comparison: Comparison, pairs: Pair[], options: SourceOptions, job: Job) {
  return withSource(comparison.new, options, job, async (held): Promise<SourceOfComparison> => {
    return { check: held.check, uncommitted: await uncommittedIn(comparison, held, pairs) };
  });
}

async function write({ check, differences }: HeldPackage, output: SourceOutput): Promise<Ending> {
  if (output.format === 'json') await output.write(toJson({ schema: 1, ...check } satisfies SourceReport));
  else if (output.format === 'text') await output.write(sourceText(check, differences.new.artifact.label));
  else {
    const ranks = new Map(check.files.map(({ path }, rank) => [path, rank]));
    const pairs = differences.pairs.toSorted((a, b) => ranks.get(a.path)! - ranks.get(b.path)!);
    for await (const chunk of patchOf(pairs, { binary: false })) if ((await output.write(chunk)) === false) break;
  }
  const differs = check.files.some(({ status, explained }) => status !== 'same' && explained !== 'packing-tool');
  return { differs, failures: [], errors: [] };
}

export function source(side: string, options: SourceOptions, output: SourceOutput, job: Job): Promise<Ending> {
  const check = async (comparison: Comparison, verified: Promise<void>) => {
    await verified;
    return withSource(comparison.new, options, job, (held) => write(held, output));
  };
  return withSides({ old: null, new: side }, options, job, (artifacts) =>
    withComparison(artifacts, check, job.onProgress),
  );
}
