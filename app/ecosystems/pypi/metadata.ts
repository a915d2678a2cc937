/** The headers of METADATA or PKG-INFO, by lower-case name. A header may repeat, and may be folded over lines. */
export function parseMetadata(text: string): Map<string, string[]> {
  const headers = new Map<string, string[]>();
  const [head = ''] = text.split(/\r?\n\r?\n/, 1);
  for (const line of head.split(/\r?\n(?![ \t])/)) {
    const colon = line.indexOf(':');
    if (colon <= 0) continue;
    const name = line.slice(0, colon).toLowerCase();
    const values = headers.get(name) ?? [];
    values.push(
      line
        .slice(colon + 1)
        .replace(/\r?\n[ \t]+/g, ' ')
        .trim(),
    );
    headers.set(name, values);
  }
  return headers;
}
