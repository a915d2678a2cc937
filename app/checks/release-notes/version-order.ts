const STAGES = ['dev', 'a', 'b', 'm', 'rc', '', 'post'];
const SPELLINGS: Record<string, string> = {
  alpha: 'a',
  beta: 'b',
  milestone: 'm',
  c: 'rc',
  cr: 'rc',
  pre: 'rc',
  preview: 'rc',
  next: 'dev',
  canary: 'dev',
};

/** A version as changelogs write it: `2.0`, `1.0b2`, `3.0.0-rc.1`, `2.0 beta 1`. */
export const WRITTEN_VERSION =
  /(\d{1,8}(?:\.\d{1,8}){1,4})(?:(?:[-. ]?(alpha|beta|rc|dev|preview|pre|post|next|canary|milestone)|[-.]?(cr|[abcm])(?=\d))[-. ]?(\d{1,8}(?![-/]\d))?)?(?![a-z\d]|\.[\dx])/i;

function partsOf(version: string) {
  const [, numbers = '', long, short, count = '0'] =
    WRITTEN_VERSION.exec(version) ?? /(\d+(?:\.\d+)*)/.exec(version) ?? [];
  const stage = (long ?? short ?? '').toLowerCase();
  return {
    numbers: numbers.split('.').map(Number),
    stage: STAGES.indexOf(SPELLINGS[stage] ?? stage),
    count: Number(count),
  };
}

/**
 * Negative when `a` is the earlier. An ecosystem's own order will not do: headings shorten versions and leave out what
 * a registry requires, such as Go's `v` and Maven's `-jre`.
 */
export function compareWrittenVersions(a: string, b: string): number {
  const [first, second] = [partsOf(a), partsOf(b)];
  for (let at = 0; at < Math.max(first.numbers.length, second.numbers.length); at++) {
    const difference = (first.numbers[at] ?? 0) - (second.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return first.stage - second.stage || first.count - second.count;
}

/** The same for every way of writing one version. */
export function versionKey(version: string): string {
  const { numbers, stage, count } = partsOf(version);
  return [...numbers.slice(0, numbers.findLastIndex(Boolean) + 1), STAGES[stage], count].join();
}
