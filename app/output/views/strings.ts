import { compareBinary } from '../../checks/binaries';
import type { Pair } from '../../core/diff/pair';
import { bySide } from '../../model/report';
import type { Rendering } from './rendering';

/** Strings are compared as sets, since a new build puts the same ones in another order. */
export function renderStrings(pair: Pair): Rendering {
  const { summary, strings, all } = compareBinary(pair);
  const isChanged = pair.old && pair.new && !pair.sameBytes;
  const statement = isChanged
    ? 'These are the strings that only one side has, with new addresses, paths and commands first.'
    : 'These are the strings in it that hold a word or a version.';
  return {
    rendition: 'string set',
    lines: pair.sameBytes ? bySide(all, (side) => [...side]) : strings,
    binary: pair.sameBytes ? undefined : summary,
    grammar: 'plaintext',
    statement: [statement, ...summary.problems].join(' '),
    whenSame: 'The strings are the same, but the bytes differ.',
  };
}
