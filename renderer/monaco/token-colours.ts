/** For each syntax colour in theme.css, the starts of the names of Monaco's tokens that take it. */
export const TOKENS = {
  comment: ['comment'],
  keyword: ['keyword', 'tag', 'metatag', 'annotation'],
  string: ['string', 'regexp', 'attribute.value'],
  number: ['number', 'constant'],
  type: ['type', 'key', 'attribute.name', 'variable', 'predefined'],
};

const colours = new Map<string, string>();

/** The name of a token's colour; empty for plain text. */
export function colourOf(type: string): string {
  if (!colours.has(type)) {
    const takes = (starts: string[]) => starts.some((start) => `${type}.`.startsWith(`${start}.`));
    colours.set(type, Object.entries(TOKENS).find(([, starts]) => takes(starts))?.[0] ?? '');
  }
  return colours.get(type)!;
}
