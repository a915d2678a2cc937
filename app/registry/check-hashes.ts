import { strongest } from '../ecosystems/hashes';
import type { Registry } from '../ecosystems/registry';
import { TareError } from '../model/errors';
import { onceEach } from '../model/once';
import type { Hash } from '../model/releases';
import { hashFile } from '../platform/store/cache';

/** A file is held against its lockfile's hash and its registry's, which are mostly of one algorithm. */
const digestsOf = onceEach((sha256: string) => new Map([['sha256', sha256]]));

/** Returns the hash that matched, or null if there is none to check. `whose` names who gave the hashes. */
export async function checkHashes(
  path: string,
  sha256: string,
  hashes: Hash[],
  whose: string,
  { hashers }: Pick<Registry, 'hashers'>,
): Promise<Hash | null> {
  const candidates = strongest(hashes);
  if (!candidates[0]) return null;
  const { algorithm, hex } = candidates[0];
  const known = digestsOf(sha256);
  const actual = known.get(algorithm) ?? (await (hashers?.[algorithm]?.(path) ?? hashFile(path, algorithm)));
  known.set(algorithm, actual);
  if (candidates.some((hash) => hash.hex === actual)) return { algorithm, hex: actual };
  throw new TareError(
    `refused: its ${algorithm} hash does not match the ${whose} one (expected ${hex}, got ${actual})`,
  );
}
