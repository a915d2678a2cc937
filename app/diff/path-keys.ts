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
