import { strongest } from '../ecosystems/hashes';
import type { Registry } from '../ecosystems/registry';
import { TareError } from '../model/errors';
import type { Hash } from '../model/releases';
import { hashFile } from '../platform/store/cache';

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
  const actual = algorithm === 'sha256' ? sha256 : await (hashers?.[algorithm]?.(path) ?? hashFile(path, algorithm));
  if (candidates.some((hash) => hash.hex === actual)) return { algorithm, hex: actual };
  throw new TareError(
    `refused: its ${algorithm} hash does not match the ${whose} one (expected ${hex}, got ${actual})`,
  );
}
