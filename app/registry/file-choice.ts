import { NotPublished } from '../model/errors';
import type { ReleaseFile } from '../model/releases';
import type { Sides } from '../model/report';
import type { Variants } from '../ecosystems/registry';

const NAMED_IN_A_REFUSAL = 12;
/** Beyond this many of a release's most usual files, one is only paired with its exact like. */
const MAX_CROSSED_FILES = 100;

/** The files that the user's text picks: by name, variant or kind, and else by a part of the name. */
export function filesMatching(files: ReleaseFile[], text: string | undefined, variants?: Variants): ReleaseFile[] {
  if (text === undefined) return files;
  const exact = files.filter(({ name, variant }) => [name, variant, variant && variants?.kind(variant)].includes(text));
  const matching = exact.length > 0 ? exact : files.filter(({ name }) => name.includes(text));
  if (matching.length > 0) return matching;
  const names = files.slice(0, NAMED_IN_A_REFUSAL).map(({ name }) => name);
  throw new NotPublished(
    `no file matches "${text}"; it has ${names.join(', ')}${files.length > names.length ? ', …' : ''}`,
  );
}

type Candidate = Pick<ReleaseFile, 'variant' | 'yanked'>;

/** The most alike pair; among equals, files that are not yanked, and then those that most users get. */
export function pairFiles<File extends Candidate>(files: Sides<File[]>, variants?: Variants): Sides<File> {
  const rank = ({ variant }: File) => (variant === null ? 0 : (variants?.rank(variant) ?? 0));
  const yanked = (file: File) => Number(file.yanked !== null);
  const usual = (all: File[]) => all.toSorted((a, b) => yanked(a) - yanked(b) || rank(a) - rank(b));
  const [olds, news] = [usual(files.old), usual(files.new)];
  const twins = new Map(news.toReversed().map((file) => [file.variant, file]));
  const pairs = olds.flatMap((old, at) => {
    const twin = twins.get(old.variant);
    const others = at < MAX_CROSSED_FILES ? news.slice(0, MAX_CROSSED_FILES) : [];
    return [...(twin ? [twin] : []), ...others].map((next) => {
      const pair = { old, new: next };
      return {
        pair,
        distance: distanceOf(pair, variants),
        yanked: yanked(old) + yanked(next),
        rank: rank(old) + rank(next),
      };
    });
  });
  return pairs.toSorted((a, b) => a.distance - b.distance || a.yanked - b.yanked || a.rank - b.rank)[0]!.pair;
}

function distanceOf(pair: Sides<Candidate>, variants?: Variants): number {
  const [a, b] = [pair.old.variant, pair.new.variant];
  return a === null || b === null ? 0 : (variants?.distance(a, b) ?? 0);
}

export function unlikeWarning(pair: Sides<Candidate>, variants?: Variants): string | undefined {
  if (distanceOf(pair, variants) === 0) return undefined;
  return `The two files are not of one kind (${pair.old.variant} and ${pair.new.variant}), so some differences may come from how they were built.`;
}
