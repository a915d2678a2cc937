// An answer in a fixed number of bytes, which says what it left out and how to get that.
import type { Output } from '../model/jobs';
import { groupedBy } from '../model/multimap';
import { formatCount, visible, withoutLogCommands } from '../model/wording';

const BRIEF_BYTES = 3000;
const LINE_BYTES = 240;
const OPENING_LINE_BYTES = 600;
const OPENING_BYTES = 1200;
/** A longer command would crowd out the answer, so its arguments are not repeated. */
const COMMAND_BYTES = 160;

export interface BriefPart {
  title: string;
  /** The worst first. An item's lines are kept or left out together. */
  items: string[][];
  /** How many items it may take each time that the parts take turns. With 0 it is only named. */
  weight: number;
  /** The options that show all of it, in the place of `--brief`. */
  flags?: string;
}

export interface Brief {
  /** The title and the answer. */
  opening: string[];
  /** The worst first. */
  parts: BriefPart[];
  /** What no brief holds, such as the changed lines, with the options that show it. */
  omitted?: { what: string; flags?: string }[];
}

export type CommandWith = Output<string>['commandWith'];

export const BRIEF_DETAILS = 2;

/** A row, with the first of its details below it. */
export function briefItem(row: string, details: string[]): string[] {
  const rest = details.length > BRIEF_DETAILS ? [`and ${formatCount(details.length - BRIEF_DETAILS)} more`] : [];
  return [row, ...[...details.slice(0, BRIEF_DETAILS), ...rest].map((detail) => `    ${detail}`)];
}

const sizeOf = (lines: string[]) => lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0);

function cut(text: string, bytes = LINE_BYTES): string {
  const line = Buffer.from(withoutLogCommands(visible(text)));
  if (line.length <= bytes) return line.toString();
  // As a stream, it leaves out a character that was cut in two.
  return `${new TextDecoder().decode(line.subarray(0, bytes - 3), { stream: true })}…`;
}

export function briefOf({ opening, parts, omitted = [] }: Brief, commandWith: CommandWith): string {
  let room = OPENING_BYTES;
  const all = opening.filter(Boolean).map((line) => cut(line, OPENING_LINE_BYTES));
  const top = all.filter((line) => (room -= sizeOf([line])) >= 0);
  const late = { title: 'Remarks', items: all.slice(top.length).map((line) => [line]), weight: 1 };
  const shown = [late as BriefPart, ...parts].map((part) => ({ ...part, taken: [] as string[][] }));

  const commandFor = (flags: string) => {
    const command = visible(commandWith!(flags));
    return Buffer.byteLength(command) <= COMMAND_BYTES
      ? command
      : `the same without --brief${flags && `, with ${flags}`}`;
  };
  function written(): string[] {
    const rests = shown.flatMap(({ title, items, taken, flags }) => {
      const rest = items.length - taken.length;
      const what = taken.length > 0 ? `${title.replace(/(?::| \().*/, '')} (${formatCount(rest)} more)` : title;
      return rest > 0 ? { what, flags } : [];
    });
    const leftOut = [...groupedBy([...rests, ...omitted], ({ flags = '' }) => flags)].flatMap(([flags, own]) => [
      `Left out: ${own.map(({ what }) => what).join('; ')}.`,
      ...(commandWith ? [`    ${commandFor(flags)}`] : []),
    ]);
    const body = shown.flatMap(({ title, taken }) => (taken.length > 0 ? ['', `# ${title}`, ...taken.flat()] : []));
    return [...top, ...body, ...(leftOut.length > 0 ? ['', ...leftOut] : [])];
  }

  /** False once the part has nothing more that fits. */
  function takeTurn({ items, taken, weight }: (typeof shown)[number]): boolean {
    for (const item of items.slice(taken.length, taken.length + weight)) {
      taken.push(item.map((line) => cut(line)));
      if (sizeOf(written()) <= BRIEF_BYTES) continue;
      taken.pop();
      return false;
    }
    return weight > 0 && taken.length < items.length;
  }
  for (let open = shown; open.length > 0;) open = open.filter(takeTurn);
  return `${written().join('\n')}\n`;
}
