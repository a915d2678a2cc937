import type { Pair } from '../diff/pair';
import { type Comparison, withComparison } from '../engine/comparison';
import type { Snapshot } from '../engine/snapshot';
import { TareError } from '../model/errors';
import type { SourceOfComparison } from '../model/repository';
import { toJson } from '../report/json';
import { patchOf } from '../report/patch';
import { sourceText } from '../report/source-text';
import { type HeldPackage, withHeldPackage } from '../repository/check';
import { claimsOf } from '../repository/claims';
import { withCommit } from '../repository/locate';
import { uncommittedIn } from '../repository/uncommitted';
import { readNetworkSettings } from '../store/settings-file';
import { withSides } from './sides';
import type { RepositoryOptions, SourceOptions } from './source-command';
import { printResult, showProgress } from './terminal';

async function withSource<T>(snapshot: Snapshot, options: RepositoryOptions, work: (held: HeldPackage) => Promise<T>) {
  const claims = await claimsOf(snapshot);
  if (options.repo === undefined) {
    const named =
      claims.address === null ? 'names no https repository' : `says that its repository is ${claims.address}`;
    throw new TareError(
      `${snapshot.artifact.label} ${named}. Tare fetches only what --repo gives: a clone or an address`,
    );
  }
  const offline = readNetworkSettings().offline || options.offline;
  const request = { repository: options.repo, ref: options.ref, offline };
  return withCommit(claims, request, (located) => withHeldPackage(snapshot, located, work));
}

/** For `tare diff --repo`. */
export function sourceOfComparison(comparison: Comparison, pairs: Pair[], options: RepositoryOptions) {
  return withSource(comparison.new, options, async (held): Promise<SourceOfComparison> => {
    return { check: held.check, uncommitted: await uncommittedIn(comparison, held, pairs) };
  });
}

async function print({ check, differences }: HeldPackage, options: SourceOptions): Promise<void> {
  if (
    options.exitCode &&
    check.files.some(({ status, explained }) => status !== 'same' && explained !== 'packing-tool')
  )
    process.exitCode = 1;
  if (!options.patch)
    return void (await printResult(
      options.json ? toJson({ schema: 1, ...check }) : sourceText(check, differences.new.artifact.label),
    ));
  const ranks = new Map(check.files.map(({ path }, rank) => [path, rank]));
  const pairs = differences.pairs.toSorted((a, b) => ranks.get(a.path)! - ranks.get(b.path)!);
  for await (const chunk of patchOf(pairs, { binary: false })) if (!(await printResult(chunk))) break;
}

export function printSource(side: string, options: SourceOptions): Promise<void> {
  return withSides({ old: null, new: side }, options, (artifacts) =>
    withComparison(
      artifacts,
      async (comparison, verified) => {
        await verified;
        await withSource(comparison.new, options, (held) => print(held, options));
      },
      showProgress,
    ),
  );
}
