import { isProgram } from '../../../languages';
import type { FindingRule } from '../rule';
import { weighed } from '../standing';

const CONSTRUCTOR = /__attribute__ ?\(\( ?(?:__)?constructor|\[\[gnu::constructor/;

/** Go's C code stands in comments, so a comment counts here. */
export const nativeStart: FindingRule = {
  looksFor: 'C functions that run as soon as a program or a library is loaded',
  reads: ({ path, text, entry, language }) =>
    /\.(?:[ch]|cc|cpp|cxx|hpp)$/.test(path) ||
    !(language || isProgram(entry)) ||
    (path.endsWith('.go') && text.includes('"C"')),
  start: ({ comparison, isFirstVersion, report }) => ({
    async file({ path, added, oldText }) {
      const lines = added.filter(({ text }) => CONSTRUCTOR.test(text));
      if (lines.length === 0 || CONSTRUCTOR.test(oldText())) return;
      const level = isFirstVersion ? 'low' : await weighed(comparison, path, 'medium');
      const places = lines.map(({ number }) => ({ path, line: number }));
      report('loaded-unasked', level, places, 'This C function runs as soon as the compiled code is loaded.');
    },
  }),
};
