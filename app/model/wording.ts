import { KIB } from './limits';
import { type FilePair, type SideSummary, type Sides, pathOf } from './report';

/** Whole numbers with thousands separators. Starting `Intl` would add to every run of the command line. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3}){1,7}$)/g, ',');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** "a, b and c" */
export function listed(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}

/** "a, b, c and 9 more" */
export function listedFew(items: readonly string[], most = 3): string {
  return listed(
    items.length > most + 1 ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items,
  );
}

export function formatBytes(bytes: number): string {
  if (bytes < KIB) return plural(bytes, 'byte');
  const power = Math.min(4, Math.floor(Math.log2(bytes) / 10));
  const amount = bytes / KIB ** power;
  return `${Number(amount.toFixed(amount < 100 ? 1 : 0))} ${'KMGT'[power - 1]}B`;
}

/** A character that draws as nothing, or reorders its neighbours. The selector that colours an emoji is neither. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}](?<!\p{Extended_Pictographic}\ufe0f)/gu;

/** Runs of such characters within lines of code, where tabs and line feeds are at home. */
export const UNSEEN_RUNS = new RegExp(`(?:(?=[^\\t\\n -~])${UNSEEN.source}){1,10000}`, 'gu');

/** Spells out control, invisible and direction characters, so that a package's text cannot disguise itself. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => {
    return `<U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}

/** The runners of GitHub, Azure and TeamCity obey `##[…]`, `##vso[…]` and the like anywhere in a line of the log. */
export const withoutLogCommands = (text: string) => text.replace(/##(?=\w*\[)/g, '#<U+0023>');

/** A short name for one of `UNSEEN_RUNS`: `U+200B`, `U+200B ×40`, or its first few and a count. */
export function unseenLabel(run: string): string {
  const characters = [...run];
  const names = (some: string[]) => some.map((each) => visible(each).slice(1, -1)).join(' ');
  if (characters.length <= 3) return names(characters);
  if (new Set(characters).size === 1) return `${names([characters[0]!])} ×${formatCount(characters.length)}`;
  return `${names(characters.slice(0, 2))} and ${formatCount(characters.length - 2)} more`;
}

/** As `visible`, but tabs and line feeds keep their meaning. */
export function visibleLines(text: string): string {
  return text.replace(/[^\t\n]+/g, visible);
}

/**
 * A whole emoji, or a joiner between two letters, as Persian and the scripts of India need. It stays a string until it
 * is used, because compiling it would add 13 ms to every start.
 */
const JOINED = '(\\p{RGI_Emoji}|(?<=[[\\p{L}\\p{M}]--\\p{ASCII}])[\\u200c\\u200d](?=[\\p{L}--\\p{ASCII}]))';

/** As `visibleLines`, for what a reviewer wrote: the characters that join an emoji or a word stay as they are. */
export function visibleNote(text: string): string {
  return text
    .split(new RegExp(JOINED, 'v'))
    .map((part, at) => (at % 2 === 0 ? visibleLines(part) : part))
    .join('');
}

/** A file's path, with the parts that a rename changed in braces: `{a-1.0 → a-1.1}/METADATA`. */
export function fileLabel(file: Pick<FilePair, 'oldPath' | 'newPath'>): string {
  if (file.oldPath === null || file.newPath === null || file.oldPath === file.newPath) return pathOf(file);
  const [from, to] = [file.oldPath.split('/'), file.newPath.split('/')];
  const shared = Math.min(from.length, to.length);
  let head = 0;
  while (head < shared - 1 && from[head] === to[head]) head++;
  let tail = 0;
  while (tail < shared - Math.max(head, 1) && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  if (head + tail === 0) return `${file.oldPath} → ${file.newPath}`;
  const middle = (parts: string[]) => parts.slice(head, parts.length - tail).join('/');
  return [...from.slice(0, head), `{${middle(from)} → ${middle(to)}}`, ...from.slice(from.length - tail)].join('/');
}

type Named = Pick<SideSummary, 'name' | 'version' | 'label'>;

/** How to name two sides: the package that they share, if any, and what tells them apart. */
export function titleParts(sides: Sides<Named>): Sides<string> & { name: string | null } {
  const key = (side: Named) => side.name?.toLowerCase().replace(/[-_.]+/g, '-');
  const name = key(sides.old) === key(sides.new) ? sides.new.name : null;
  const part = (side: Named) => {
    if (side.version === null || side.name === null) return side.label;
    return name === null ? `${side.name} ${side.version}` : side.version;
  };
  return { name, old: part(sides.old), new: part(sides.new) };
}

/** `name old → new` */
export function title(sides: Sides<Named>): string {
  const parts = titleParts(sides);
  return `${parts.name === null ? '' : `${parts.name} `}${parts.old} → ${parts.new}`;
}

/** What differs between two entries apart from their bytes, in a few words each. */
export function attributeChanges(file: FilePair): string[] {
  if (file.oldKind === null || file.newKind === null) {
    const kind = file.oldKind ?? file.newKind;
    return kind === 'file' || kind === null ? [] : [kind];
  }
  if (file.oldKind !== file.newKind) return [`${file.oldKind} → ${file.newKind}`];
  if (file.oldMode === file.newMode) return file.newKind === 'file' ? [] : [file.newKind];
  return [file.newMode === '100755' ? 'now executable' : 'no longer executable'];
}
