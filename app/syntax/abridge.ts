import type { Language } from './language';

export interface Abridged {
  text: string;
  /** Where each stand-in starts in the short text, and how many characters it saves. */
  cuts: { at: number; saved: number }[];
}

/**
 * Puts a short stand-in in the place of each thing that looks like a long comment or docstring: in generated packages
 * they are four fifths of the bytes. It is only a guess, which holds if the parser finds a node at every stand-in.
 */
export function abridge(text: string, { bulk }: Language): Abridged {
  const cuts: Abridged['cuts'] = [];
  let savedSoFar = 0;
  if (!bulk) return { text, cuts };
  const short = text.replace(bulk.pattern, (long: string, ...rest: unknown[]) => {
    // The search stops at the end of the text too, or each unclosed opening would start another.
    if (!long.endsWith(bulk.standIn.slice(-2))) return long;
    const offset = rest.find((value) => typeof value === 'number')!;
    cuts.push({ at: offset - savedSoFar, saved: long.length - bulk.standIn.length });
    savedSoFar += cuts.at(-1)!.saved;
    return bulk.standIn;
  });
  return { text: short, cuts };
}
