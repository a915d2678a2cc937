import type { Hash } from '../model/releases';

/** From the strongest. */
const ALGORITHMS = ['h1', 'sha512', 'sha384', 'sha256', 'sha224', 'sha1', 'md5'];

/** Reads Subresource Integrity (`sha512-BASE64`, several apart by spaces) and `sha256:HEX`. */
export function parseHashes(text: string): Hash[] {
  return [...text.matchAll(/\b(\w+)([-:=])([\w+/=]+)/g)].map(([, algorithm, separator, value]) => ({
    algorithm: algorithm!.toLowerCase(),
    hex: separator === '-' ? Buffer.from(value!, 'base64').toString('hex') : value!.toLowerCase(),
  }));
}

/** The hashes of the strongest algorithm among them. Any one of these may match. */
export function strongest(hashes: Hash[]): Hash[] {
  const best = ALGORITHMS.find((algorithm) => hashes.some((hash) => hash.algorithm === algorithm));
  return hashes.filter((hash) => hash.algorithm === best);
}
