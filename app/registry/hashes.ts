import { TareError } from '../model/errors';
import type { Hash } from '../model/releases';
import { hashFile } from '../store/cache';
import type { Registry } from './registry';

/** From the strongest. */
const ALGORITHMS = ['h1', 'sha512', 'sha384', 'sha256', 'sha224', 'sha1', 'md5'];

/** Reads Subresource Integrity (`sha512-BASE64`, several apart by spaces) and `sha256:HEX`. */
export function parseHashes(text: string): Hash[] {
  return [...text.matchAll(/(\w+)([-:=])([\w+/=]+)/g)].map(([, algorithm, separator, value]) => ({
    algorithm: algorithm!.toLowerCase(),
    hex: separator === '-' ? Buffer.from(value!, 'base64').toString('hex') : value!.toLowerCase(),
  }));
}

/** The hashes of the strongest algorithm among them. Any one of these may match. */
export function strongest(hashes: Hash[]): Hash[] {
  const best = ALGORITHMS.find((algorithm) => hashes.some((hash) => hash.algorithm === algorithm));
  return hashes.filter((hash) => hash.algorithm === best);
}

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
