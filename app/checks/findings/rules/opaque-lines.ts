import { unescaped } from '../../../languages/calls/constants';
import type { Level } from '../../../model/insights';
import { formatCount } from '../../../model/wording';
import { type AddedLine, type CodeFile, contextFinder, hasCalls, looksAside, mayHaveCalls } from '../code/code-file';
import type { RuleId } from '../advice';
import type { FindingRule } from '../rule';
import { weighed } from '../standing';

const HUGE_LINE = 2000;
const BUILD_FOLDER = /(?:^|\/)(?:dist|build|static|assets|vendor|_vendor|compiled|chunks|min|umd|bundles?)\//;
/** A larger file is a bundle, and bundles take in libraries that come minified. */
const MAX_WRITTEN_CHARACTERS = 300_000;
/** The first bytes of a module, in Base64. */
const WEBASSEMBLY = 'AGFzbQEAAAA';
/** Generators align a lone bracket or backslash far to the right, and it can do nothing there. */
const OFF_SCREEN = /(?<![ \t])[ \t]{150,}(?=\S)(?![{}\\];?\r?$)/gm;
const BLOB = /[A-Za-z0-9+/=_-]{1000}/;
const KNOWN_DATA = /data:(?:image|font|application\/(?:json|(?:x-)?font))[\w/+.;=-]*base64,/;
const OBFUSCATED_NAME = /\b_0x[0-9a-f]{3,8}\b/g;
/** Letters and digits that need no escape, written as escapes. */
const ESCAPED_TEXT = /(?:\\(?:x|u00)(?:2[0-9a-f]|[3-6][0-9a-f]|7[0-9a])){16}/i;
/** V8 skips ahead only over what is spelt out, which makes this thirty times as fast as one repetition of 200. */
const PUNCTUATION_ONLY = new RegExp(`${'[[\\]()!+]'.repeat(9)}{192}`);

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const longestLine = (text: string) => text.split('\n').reduce((longest, line) => Math.max(longest, line.length), 0);

/** A table of bytes has such runs too, but they spell nothing. */
function hasEscapedWords(text: string): boolean {
  const run = ESCAPED_TEXT.exec(text)?.[0];
  const letters = run && unescaped(run).match(/[a-z]/g);
  return Boolean(
    letters &&
    letters.length >= 8 &&
    new Set(letters).size >= 5 &&
    !/\\x(?:[01][0-8b-f]|[89a-f][\da-f])/i.test(text.slice(0, 400)),
  );
}

/** A huge line is gravest where it joins code that people wrote, or in a new file that can run it. */
function hugeLineLevel(file: CodeFile, lines: AddedLine[], isFirstVersion: boolean): Level {
  const isBuilt =
    file.isClass || file.text.length > MAX_WRITTEN_CHARACTERS || lines.every(({ text }) => text.includes(WEBASSEMBLY));
  return isBuilt || isFirstVersion || (file.oldText() === '' && !mayHaveCalls(file, ['eval', 'process']))
    ? 'medium'
    : 'high';
}

function isObfuscated(text: string): boolean {
  return (
    (text.includes('_0x') && count(text, OBFUSCATED_NAME) >= 4) || hasEscapedWords(text) || PUNCTUATION_ONLY.test(text)
  );
}

/** Where in a long line its encoded data or its packed code lies; -1 for a long list, pattern or sentence. */
function opaqueSpot({ text }: AddedLine): number {
  const blob = KNOWN_DATA.test(text) ? -1 : text.search(BLOB);
  if (blob >= 0) return blob;
  const bare = text.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, (quoted) => ' '.repeat(quoted.length));
  return count(bare, /;|=>|\b(?:function|lambda)\b/g) >= 20 || count(bare, /\b\d{1,3}, ?/g) * 6 > text.length
    ? bare.search(/[;(,]/)
    : -1;
}

/** Written for people: its old version had no long line, or, if it is new, nearly all of its lines are short. */
function isReadable(file: CodeFile, huge: AddedLine[]): boolean {
  if (/[.-]min\.\w+$/.test(file.path) || (file.text.includes('"Lkotlin/Metadata;"') && file.isClass)) return false;
  const before = file.oldText();
  const isBuilt = BUILD_FOLDER.test(file.path);
  // A bundle that is minified from this version on has lost nearly all of its lines.
  const wasMinified = isBuilt && count(file.text, /\n/g) * 10 < count(before, /\n/g);
  if (before !== '') return !wasMinified && longestLine(before) < HUGE_LINE / 2;
  return !isBuilt && file.added.filter(({ text }) => /^\s*[^\s/*#]/.test(text)).length >= 5 * huge.length;
}

export const opaqueLines: FindingRule = {
  looksFor: 'huge or obfuscated lines in readable files, and code pushed off the screen by spaces',
  start: (inspection) => ({
    async file(file) {
      const { comparison, report } = inspection;
      const reportFirst = async (
        rule: RuleId,
        spots: [AddedLine, number][],
        inStrings: boolean,
        message: string,
        level: Level = 'high',
      ) => {
        if (spots.length === 0) return false;
        const contextAt = await contextFinder(inspection, file);
        const counted = inStrings ? ['code', 'string'] : ['code'];
        const line = spots.find(([{ index }, at]) => counted.includes(contextAt(index + at)))?.[0];
        if (line)
          report(rule, await weighed(comparison, file.path, level), { path: file.path, line: line.number }, message);
        return line !== undefined;
      };
      const long = file.added.filter(({ text }) => text.length > 60);

      // Deep nesting indents step by step, so the line before is indented nearly as far.
      const isNested = (line: AddedLine) =>
        /^[ \t]{120}/.test(file.text.slice(file.text.lastIndexOf('\n', line.index - 2) + 1, line.index));
      const gaps = long
        .filter((line) => line.text.length > 150 && !isNested(line))
        .flatMap((line) =>
          [...line.text.matchAll(OFF_SCREEN)].map((gap): [AddedLine, number] => [line, gap.index + gap[0].length]),
        );
      await reportFirst('off-screen-code', gaps, false, 'A long run of spaces pushes code out of sight on this line.');

      const scrambled = long.filter(({ text }) => isObfuscated(text));
      const scattered = file.text.includes('_0x')
        ? file.added.filter(({ text }) => text.search(OBFUSCATED_NAME) >= 0)
        : [];
      const suspects = scrambled.length > 0 || scattered.length < 8 ? scrambled : scattered;
      if (suspects.length > 0 && !isObfuscated(file.oldText())) {
        const spots = suspects.map((line): [AddedLine, number] => [
          line,
          Math.max(...[OBFUSCATED_NAME, ESCAPED_TEXT, PUNCTUATION_ONLY].map((pattern) => line.text.search(pattern))),
        ]);
        if (
          await reportFirst('obfuscated-code', spots, true, 'This code is obfuscated, so what it does cannot be read.')
        )
          return;
      }

      const huge = long.filter(({ text }) => text.length > HUGE_LINE);
      if (huge.length === 0 || !hasCalls(file.language) || !isReadable(file, huge)) return;
      const spots = huge.map((line): [AddedLine, number] => [line, opaqueSpot(line)]).filter(([, at]) => at >= 0);
      await reportFirst(
        'huge-line',
        spots,
        true,
        `A line of more than ${formatCount(HUGE_LINE)} characters cannot be read, in a file that otherwise can.`,
        // Tests are full of long samples.
        looksAside(file.path, comparison.new) ? 'medium' : hugeLineLevel(file, huge, inspection.isFirstVersion),
      );
    },
  }),
};
