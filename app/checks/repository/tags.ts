/** `v1.02.0-rc.1` and `1.2.0rc1` end in the same words. */
const wordsOf = (text: string) =>
  (text.toLowerCase().match(/[a-z]+|\d+/g) ?? []).map((word) => word.replace(/^0+(?=\d)/, ''));

const FILLER = new Set(['v', 'r', 'rel', 'release', 'releases', 'version', 'tag', 'tags', 'parent', 'root', 'project']);
const tellingIn = (words: string[]) => words.filter((word) => !FILLER.has(word));
const endsWith = (words: string[], end: string[]) => end.every((word, at) => word === words.at(at - end.length));

/**
 * The tags that fit a release best. One that ends the package's name (`sub/v1.0.0`, `@scope/a@1.0.0`) beats a bare
 * version, and that beats one with other words of the name. A tag with any other word is another package's.
 */
export function tagsOfRelease(tags: Iterable<string>, name: string, version: string): string[] {
  const numbers = tellingIn(wordsOf(version.replace(/\+incompatible$/, '')));
  const named = tellingIn(wordsOf(name.replace(/\/v\d+$/, '')));
  const fitOf = (tag: string) => {
    const words = tellingIn(wordsOf(tag));
    const prefix = words.slice(0, -numbers.length);
    if (numbers.length === 0 || !endsWith(words, numbers)) return 0;
    if (endsWith(named, prefix)) return 2 + prefix.length;
    return Number(prefix.every((word) => named.includes(word)));
  };
  const fitting = [...tags].map((tag) => ({ tag, fit: fitOf(tag) })).filter(({ fit }) => fit > 0);
  const best = fitting.reduce((most, { fit }) => Math.max(most, fit), 0);
  return fitting.filter(({ fit }) => fit === best).map(({ tag }) => tag);
}
