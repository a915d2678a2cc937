import { type Identity, SIDES, type Sides } from '../../model/report';

/** A whole word of a path that may be a bundler's or a linker's content hash. */
const HASH_CANDIDATE = /(?<=^|[-./_])(?:[0-9a-f]{8,64}|[\w-]{8})(?=[./]|$)/g;

function looksLikeHash(word: string): boolean {
  if (/^[0-9a-f]+$/.test(word)) return /[a-f]/.test(word) && /\d/.test(word);
  const turns = word.match(/[a-z][A-Z]|[A-Z]{2}[a-z]|\d[A-Za-z]|[A-Za-z]\d/g) ?? [];
  return turns.length >= 2 || /^(?=.*\d)[A-Z2-7]{8}$/.test(word);
}

export function withoutHashes(path: string): string {
  return path.replace(HASH_CANDIDATE, (word) => (looksLikeHash(word) ? '\0' : word));
}

/** Takes out the package's own version, however it is spelt, and any other dotted version after a separator. */
export function withoutVersions(path: string, version: string | null): string {
  const spellings = version === null || version.length < 3 ? [] : [version, version.replace(/[-+]/g, '_')];
  const withoutOwn = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '\0'), path);
  return withoutOwn.replace(/(?<=[-_@]v?|\.so\.)\d+(?:\.\d+)+(?:\.?(?:a|b|rc|post|dev)\d+)*/g, '\0');
}

/** Whether a file has moved other than with its versioned folder or its hashed name. */
export function movedInEarnest(pair: Sides<{ path: string } | null>, sides: Sides<{ identity: Identity }>): boolean {
  if (!pair.old || !pair.new || pair.old.path === pair.new.path) return false;
  const [from, to] = SIDES.map((side) => withoutVersions(pair[side]!.path, sides[side].identity.version));
  return !differInHash(from!, to!);
}

/** Some hashes look like words, so one of the two is enough if the other is not plain lower case. */
export function differInHash(from: string, to: string): boolean {
  if (withoutHashes(from) === withoutHashes(to)) return true;
  const [a, b] = [from, to].map((name) =>
    name.replace(/(?<=[-.])(?=[\w-]{0,7}[A-Z\d])[\w-]{8}(?=(?:\.\w{1,5}){0,3}$)/, '\0'),
  );
  return a === b && [from, to].some((name) => withoutHashes(name) !== name);
}
