// Finds running lines whose edit is already shown in the source or in another build. Builds differ in their layout
// and their imports, so this compares the words of the edits. It only orders lines, and need not be proof.
import { withoutHashes } from '../../core/diff/path-keys';
import { breathe } from '../../core/pacing';
import { addTo, groupedBy } from '../../model/multimap';
import { SIDES, type Side, type Sides } from '../../model/report';
import { isRunning } from '../../model/roles';
import { moduleOf } from '../folds/builds';
import { isSourcePath } from './files';
import type { LineToRead } from './lines';

export interface EditedScript {
  path: string;
  lines: Sides<LineToRead[]>;
}

/** What a compiler or a bundler adds, drops or rewrites. */
const BUILD_NOISE =
  /\(0, (?=[\w$]+\.)|\b(?:\w{1,60}_\d+(?:\.default)?|import_\w+|(?:module\.)?exports)\.(?=\w)|(?<=\w)\$(?:\d+|[\w$]{1,2})(?![\w$])|\b(?:export|default|const|let|var|as \w+|void 0|undefined)\b/g;
const WORD = /[\w$]+|[-+*/%&|^<>=!?~]+/g;
const CALLED = /\s*\)?(?:\?\.)?\(/y;

/** `force` is 0 in a string, 1 in code and 2 where it is called. A word only stands for one that does no more. */
type Word = [text: string, force: number];

const wordsOf = ({ code, bare }: LineToRead): Word[] =>
  Array.from(code.replace(BUILD_NOISE, (noise) => ' '.repeat(noise.length)).matchAll(WORD), ({ 0: text, index }) => {
    CALLED.lastIndex = index + text.length;
    return [text, bare[index] === ' ' ? 0 : /^[\w$]/.test(text) && CALLED.test(bare) ? 2 : 1];
  });

type Owner = [path: string, line: LineToRead];

/** The words of the changed lines that are shown, of some files, in one row. */
class ShownWords {
  readonly words: Word[] = [];
  readonly owners: Owner[] = [];
  readonly places = new Map<string, number[]>();

  add(path: string, line: LineToRead, words: Word[]): void {
    const owner: Owner = [path, line];
    for (const word of words) {
      const at = this.words.push(word) - 1;
      addTo(this.places, word[0], at);
      this.owners.push(owner);
    }
  }

  /** Where these words stand in a row, and are not yet taken. `hint` is tried first. */
  find(words: Word[], hint: number, isFree: (at: number) => boolean): number {
    const fits = (start: number) =>
      words.every(
        ([text, force], at) =>
          this.words[start + at]?.[0] === text && this.words[start + at]![1] >= force && isFree(start + at),
      );
    if (fits(hint)) return hint;
    const counts = words.map(([text]) => this.places.get(text)?.length ?? 0);
    const rarest = counts.indexOf(Math.min(...counts));
    const places = this.places.get(words[rarest]![0])?.slice(0, MAX_CANDIDATES) ?? [];
    return places.map((place) => place - rarest).find(fits) ?? -1;
  }
}

const MAX_CANDIDATES = 40;
/** Any two files share a few short lines. A build shares most of them with what it was built from. */
const MIN_SHARE = { sameName: 0.2, bundle: 0.5 };

type Match = [line: LineToRead, start: number, end: number];

function matchesIn(lines: [LineToRead, Word[]][], shown: ShownWords, isOriginal: (path: string) => boolean): Match[] {
  const taken = new Set<number>();
  const matches: Match[] = [];
  for (const [line, words] of lines) {
    const isFree = (at: number) => !taken.has(at) && isOriginal(shown.owners[at]![0]);
    const start = words.length > 0 ? shown.find(words, matches.at(-1)?.[2] ?? 0, isFree) : -1;
    if (start < 0) continue;
    for (let at = start; at < start + words.length; at++) taken.add(at);
    matches.push([line, start, start + words.length]);
  }
  return matches;
}

/** A line of brackets alone goes with the line of words before it, or else with the one after it. */
function spreadToBrackets(lines: [LineToRead, Word[]][], from: (line: LineToRead) => boolean): void {
  for (const order of [lines, lines.toReversed()]) {
    order.forEach(([line, words], at) => {
      const other = order[at - 1]?.[0];
      const isAlone = words.length === 0 && line.code.trim() !== '' && !from(line);
      if (!isAlone || !other || !from(other) || Math.abs(other.index - line.index) > 1) return;
      Object.assign(line, { role: other.role, reason: other.reason });
    });
  }
}

/** Each build of a chunk has a hash of its own in its name, and some hashes look like words. */
const chunkOf = (path: string) =>
  moduleOf(withoutHashes(path).replace(/-(?=[\w-]{0,7}[A-Z])[\w-]{8}(?=\.[cm]?js$)/, '-\0'));

const isBuild = (path: string) => /^(?:dist|build|out|umd|bundles?)\b/.test(path);

const hasRunning = ({ lines }: EditedScript) => SIDES.some((side) => lines[side].some(({ role }) => isRunning(role)));

/** Sources first, then modules before scripts, and both before the bundles that hold them. */
const rankOf = ({ path }: EditedScript) =>
  isSourcePath(path) ? 0 : 1 + 2 * Number(isBuild(path)) + Number(/\bc(?:ommon)?js\b|\bumd\b/.test(path));

/** Changes the roles of the lines. The source of a running edit runs too, even where nothing imports it. */
export async function markCopies(edited: EditedScript[]): Promise<void> {
  const scripts = edited.filter((script) => isSourcePath(script.path) || hasRunning(script));
  const fresh = (): Sides<ShownWords> => ({ old: new ShownWords(), new: new ShownWords() });
  const everything = fresh();
  const builds = groupedBy(scripts, ({ path }) => chunkOf(path));
  const byModule = new Map<string, Sides<ShownWords>>();
  for (const script of scripts.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    await breathe();
    const { path, lines } = script;
    const module = chunkOf(path);
    const sameName = byModule.get(module) ?? fresh();
    if (builds.get(module)!.length > 1) byModule.set(module, sameName);
    const worded = (side: Side) =>
      lines[side]
        .filter(({ role }) => isRunning(role) || role === 'unreached')
        .map((line): [LineToRead, Word[]] => [line, wordsOf(line)]);
    const own = { old: worded('old'), new: worded('new') };
    const total = SIDES.flatMap((side) => own[side]).reduce((sum, [, words]) => sum + words.length, 0);
    const mayBeBundled = (other: string) =>
      isSourcePath(other) ? !isSourcePath(path) : isBuild(path) && !isBuild(other);
    const attempts = [
      [sameName, MIN_SHARE.sameName, () => true],
      [everything, MIN_SHARE.bundle, mayBeBundled],
    ] as const;
    let matched = 0;
    for (const [shown, share, isOriginal] of hasRunning(script) ? attempts : []) {
      const left = (side: Side) => own[side].filter(([{ role }]) => role !== 'copies');
      const matches = SIDES.map((side) => matchesIn(left(side), shown[side], isOriginal));
      matched += matches.flat().reduce((sum, [, start, end]) => sum + end - start, 0);
      if (matched < Math.max(1, share * total)) continue;
      SIDES.forEach((side, at) => {
        for (const [line, start, end] of matches[at]!.filter(([each]) => isRunning(each.role))) {
          const owners = shown[side].owners.slice(start, end);
          for (const [, original] of owners)
            if (original.role === 'unreached') Object.assign(original, { role: line.role, reason: `runs as ${path}` });
          Object.assign(line, { role: 'copies', reason: `the same edit as in ${owners[0]![0]}` });
        }
        spreadToBrackets(own[side], ({ role }) => role === 'copies');
      });
    }
    for (const side of SIDES) {
      for (const [line, words] of own[side]) {
        if (line.role === 'copies') continue;
        if (byModule.has(module)) sameName[side].add(path, line, words);
        if (isSourcePath(path) || !isBuild(path)) everything[side].add(path, line, words);
      }
    }
  }
  for (const { lines } of scripts) {
    for (const side of SIDES) {
      const waiting = lines[side].filter(({ role, reason }) => role === 'unreached' || reason.startsWith('runs as '));
      spreadToBrackets(
        waiting.map((line) => [line, wordsOf(line)]),
        ({ role }) => isRunning(role),
      );
    }
  }
}
