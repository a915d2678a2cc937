// The parts of an analysis. One that fails costs only itself, and says so in its own terms.
import { type Comparison, keepChangedFiles } from '../core/comparison';
import { wasInterrupted } from '../facts';
import { causeOf } from '../model/errors';
import { apiNotCompared, apiOf } from './api';
import { findingsNotMade, findingsOf } from './findings';
import { foldingOf, nothingFolded } from './folds';
import { contentsNotRead, contentsOf } from './manifest/contents';
import { rolesNotFound, rolesOf } from './roles';

const PARTS = {
  findings: { compute: findingsOf, failed: findingsNotMade },
  folding: { compute: foldingOf, failed: nothingFolded },
  roles: { compute: rolesOf, failed: rolesNotFound },
  api: { compute: apiOf, failed: apiNotCompared },
  contents: { compute: contentsOf, failed: contentsNotRead },
};

export type PartName = keyof typeof PARTS;
export type Part<Name extends PartName> = Awaited<ReturnType<(typeof PARTS)[Name]['compute']>>;
export const PART_NAMES = Object.keys(PARTS) as PartName[];

export interface Computed<Name extends PartName = PartName> {
  value: Part<Name>;
  /** The same contents would give it again, so it may be stored. */
  lasting: boolean;
  /** From another thread, with the API: its outlines, serialised, since few comparisons ever open them. */
  outlines?: Uint8Array;
}

const failures = new WeakMap<object, string>();

/** Why a part failed as a whole; undefined for one that did not. */
export const failureOfPart = (part: Part<PartName>) => failures.get(part);

export function failedPart<Name extends PartName>(comparison: Comparison, name: Name, error: unknown): Computed<Name> {
  const value = PARTS[name].failed(causeOf(error), comparison) as Part<Name>;
  for (const gap of value.degraded) gap.status = 'failed';
  failures.set(value, causeOf(error));
  return { value, lasting: false };
}

export async function computePart<Name extends PartName>(comparison: Comparison, name: Name): Promise<Computed<Name>> {
  try {
    keepChangedFiles(comparison);
    const value = (await PARTS[name].compute(comparison)) as Part<Name>;
    return { value, lasting: !wasInterrupted(comparison) };
  } catch (error) {
    return failedPart(comparison, name, error);
  }
}
