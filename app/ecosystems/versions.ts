// How versions are ordered, and what a step from one to another promises.
import * as pep440 from '@renovatebot/pep440';
import compareLoose from 'semver/functions/compare-loose.js';
import validSemver from 'semver/functions/valid.js';
import type { Step } from '../model/releases';

export interface Versioning {
  /** Negative when `a` is the earlier version. Never throws: what cannot be parsed sorts first. */
  compareVersions(a: string, b: string): number;
  isPrerelease(version: string): boolean;
  /** Which of a version's numbers announces a break, where that is not always the first. */
  majorPlace?(numbers: number[]): number;
  /** Equal for two spellings of one version, where there are several. */
  versionKey?(version: string): string;
}

/** Orders versions by `compare`, after those that are not `valid`, which go by their text. */
export function versionOrder(valid: (version: string) => unknown, compare: (a: string, b: string) => number) {
  return (a: string, b: string): number => {
    const [validA, validB] = [Boolean(valid(a)), Boolean(valid(b))];
    if (validA && validB) return compare(a, b);
    return Number(validA) - Number(validB) || a.localeCompare(b, 'en', { numeric: true });
  };
}

/** `1` for `1.0.0`, which Python and Ruby take for the same version. */
export function withoutFinalZeros(numbers: string): string {
  const parts = numbers.split('.');
  return parts.slice(0, Math.max(1, parts.findLastIndex((part) => !/^0+$/.test(part)) + 1)).join('.');
}

export const withoutIdleZeros = (version: string) =>
  /^[\d.]+$/.test(version) ? withoutFinalZeros(version.replace(/\b0+(?=\d)/g, '')) : version;

export const SEMVER: Versioning = {
  compareVersions: versionOrder((version) => validSemver(version, { loose: true }), compareLoose),
  isPrerelease: (version) => /^[^+]*-|^v?[\d.]+[a-z]/i.test(version),
};

/** A caret range, which is npm's and Cargo's default, stops at the first number that is not 0. */
export const CARET_SEMVER: Versioning = {
  ...SEMVER,
  majorPlace: (numbers) => numbers.findIndex((part, at) => part > 0 || at === 2),
};

export const PEP_440: Versioning = {
  compareVersions: versionOrder(pep440.valid, pep440.compare),
  isPrerelease: (version) => pep440.explain(version)?.is_prerelease ?? false,
  versionKey: withoutIdleZeros,
};

const numbersOf = (version: string | null) =>
  /^v?(\d+(?:\.\d+)*)/
    .exec(version ?? '')?.[1]!
    .split('.')
    .map(Number);

/** Null where the numbers say nothing, as for a step back within one major version. */
export function stepBetween(
  versioning: Versioning | undefined,
  before: string | null,
  after: string | null,
): Step | null {
  const [from, to] = [numbersOf(before), numbersOf(after)];
  if (!versioning || !from || !to) return null;
  const rises = (from.length > to.length ? from : to).map((_, at) => (to[at] ?? 0) - (from[at] ?? 0));
  const place = rises.findIndex(Boolean);
  if (place >= 0 && place <= Math.max(0, versioning.majorPlace?.(from) ?? 0)) return 'major';
  if (versioning.isPrerelease(before!) || versioning.isPrerelease(after!)) return 'prerelease';
  if (place < 0 || rises[place]! < 0) return null;
  return place > 1 ? 'patch' : from[0] === 0 ? 'minor-before-1' : 'minor';
}
