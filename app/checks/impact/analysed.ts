import { analyse, handedOutlines } from '..';
import { readFilesOf } from '../read-files';
import type { Comparison } from '../../core/comparison';
import type { Analysed } from '.';

export async function analysedOf(comparison: Comparison): Promise<Analysed> {
  const [{ api }, files] = await Promise.all([analyse(comparison)('api'), readFilesOf(comparison)]);
  return { api, files, outlines: handedOutlines.get(comparison) };
}
