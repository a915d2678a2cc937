import { contextFinder } from '../code/code-file';
import type { FindingRule } from '../rule';
import { weighed } from '../standing';

const DIRECTION = /[\u202a-\u202e\u2066-\u2069]/u;
const HIDDEN = /[\u202a-\u202e\u2066-\u2069]|\p{Default_Ignorable_Code_Point}+/gu;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}\p{Script=Syriac}\p{Script=Nko}]/u;
/** In a class file, where a lexer's packed tables can hold any character, only names are judged. */
const NAME = /^"[\w$]*\p{Default_Ignorable_Code_Point}[\w$\p{Default_Ignorable_Code_Point}]*"$(?<=[a-z]{2}.{0,99})/iu;
/** A flag emoji has six tags in a row. More than that is data, unless it is one character again and again. */
const SUSPICIOUS_RUN = 8;

const countIn = (text: string) =>
  text
    .replace(/^\ufeff/, '')
    .match(HIDDEN)
    ?.join('').length ?? 0;

export const hiddenCharacters: FindingRule = {
  looksFor: 'invisible and bidirectional characters in code',
  start: (inspection) => ({
    async file(file) {
      const { comparison, report } = inspection;
      const lines = file.added.filter(({ text }) => /[^\0-\x7f]/.test(text) && (!file.isClass || NAME.test(text)));
      const found = lines.flatMap((line) =>
        [...line.text.matchAll(HIDDEN)].slice(0, 500).map((match) => ({ line, run: match[0], at: match.index })),
      );
      if (found.length === 0) return;
      const before = file.oldText();
      const fresh = countIn(file.text) > countIn(before) ? found : found.filter(({ run }) => !before.includes(run));
      if (fresh.length === 0) return;
      const contextAt = await contextFinder(inspection, file);
      const hit = fresh.find(({ line, run, at }) => {
        if (file.isClass || (file.language && contextAt(line.index + at) === 'code')) return true;
        // Text in a right-to-left script has an honest use for direction marks.
        if (DIRECTION.test(run)) return !RIGHT_TO_LEFT.test(line.text.slice(Math.max(0, at - 200), at + 200));
        return [...run].length >= SUSPICIOUS_RUN && new Set(run).size > 1;
      });
      if (!hit) return;
      const name = `U+${hit.run.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
      const effect = DIRECTION.test(hit.run)
        ? 'can make code read differently from how it runs'
        : 'cannot be seen, and can carry code or change a name';
      report(
        'hidden-characters',
        await weighed(comparison, file.path, 'high'),
        { path: file.path, line: hit.line.number },
        `This line holds the character ${name}, which ${effect}.`,
      );
    },
  }),
};
