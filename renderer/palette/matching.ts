/** How well a text answers a query in lower case: lower is better, and null is not at all. */
function rank(text: string, words: string[]): number | null {
  const name = text.slice(text.lastIndexOf('/') + 1);
  if (words.every((word) => text.includes(word))) {
    if (name.startsWith(words.at(-1)!)) return 0;
    return name.includes(words.at(-1)!) ? 1 : 2;
  }
  let at = 0;
  for (const letter of words.join('')) if ((at = text.indexOf(letter, at) + 1) === 0) return null;
  return 3;
}

/** The items whose text holds the query's words, or else its letters in order. The best come first. */
export function bestMatches<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  query: string,
): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items
    .map((item) => ({ item, rank: rank(textOf(item).toLowerCase(), words), length: textOf(item).length }))
    .filter((match) => match.rank !== null)
    .toSorted((a, b) => a.rank! - b.rank! || a.length - b.length)
    .map(({ item }) => item);
}
