const KEY = '"sources"';
const [QUOTE, BACKSLASH, CLOSE] = Buffer.from('"\\]');

/** Each string of a source map's `sources`. The rest of the map, which is most of it, is not parsed. */
export function* mapSources(map: Buffer): Generator<string> {
  // An index map has one list for each section.
  for (let at = map.indexOf(KEY); at >= 0; at = map.indexOf(KEY, at)) {
    at += KEY.length;
    if (!/^\s*:\s*\[/.test(map.toString('latin1', at, at + 16))) continue;
    for (; at < map.length && map[at] !== CLOSE; at++) {
      if (map[at] !== QUOTE) continue;
      const start = ++at;
      while (at < map.length && map[at] !== QUOTE) at += map[at] === BACKSLASH ? 2 : 1;
      yield map.toString('utf8', start, at).replaceAll('\\/', '/');
    }
  }
}

/** The source map that a file ends with, if it carries one. */
export function inlineMapOf(bytes: Buffer): Buffer | null {
  const comment = bytes.indexOf('# sourceMappingURL=data:application/json');
  const data = comment < 0 ? -1 : bytes.indexOf('base64,', comment);
  if (data < 0) return null;
  const end = bytes.indexOf('\n', data);
  return Buffer.from(bytes.toString('latin1', data + 'base64,'.length, end < 0 ? undefined : end), 'base64');
}
