/** The start of a text, marked if there was more. */
export const clipped = (text: string, most: number) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** A package's text on one line, cut to fit in a sentence. */
export function shortened(text: string, length = 120): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}
