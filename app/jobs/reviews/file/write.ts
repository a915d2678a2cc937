// Changes the list of reviews, and leaves every other byte of the file as it is.
import { lstatSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { TareError, causeOf } from '../../../model/errors';
import { runGit } from '../../../platform/system/git';
import { cacheNameFor, partialPath } from '../../../platform/store/cache';
import { replaceUsersFile } from '../../../platform/store/replace-file';
import { FORMAT_VERSION, type ParsedReviews, parseReviews, readReviewText } from './read';
import { type ReviewRecord, type WrittenReview, isKnownKey, recordText } from './record';
import { itemsOf, keyOf } from './toml-parts';

const HEADER = `# Reviews of this project's upgrades, one on each line. Tare writes them, and keeps your comments.
# A branch can edit this file, so give it a code owner.
version = ${FORMAT_VERSION}
`;

/** What a change takes out and puts in. */
export interface ReviewChange {
  removed: WrittenReview[];
  added: WrittenReview[];
}

/** The fields that this release does not know, as they are written. */
const unknownFieldsOf = ({ text }: WrittenReview) =>
  itemsOf(text, { start: 0, end: text.length })
    .filter((field) => !field.isComment && !isKnownKey(keyOf(text, field)))
    .map(({ start, end }) => text.slice(start, end));

/** `replaced` hand their unknown fields on. */
export function written(record: ReviewRecord, replaced: WrittenReview[] = []): WrittenReview {
  const unknownFields = replaced.map(unknownFieldsOf).find(({ length }) => length > 0);
  return { record, text: recordText(record, unknownFields) };
}

interface Line extends WrittenReview {
  above: string[];
  after: string;
}

/** Each review with its comments, and the comments below the last. */
function linesOf(text: string, { list, reviews }: ParsedReviews): { lines: Line[]; last: string[] } {
  const lines: Line[] = [];
  let [comments, reviewEnd]: [string[], number] = [[], 0];
  for (const { start, end, isComment } of list!.items) {
    if (!isComment) {
      lines.push({ ...reviews[lines.length]!, above: comments, after: '' });
      [comments, reviewEnd] = [[], end];
    } else if (lines.length > 0 && text.indexOf('\n', reviewEnd) > start) lines.at(-1)!.after = text.slice(start, end);
    else comments.push(text.slice(start, end));
  }
  return { lines, last: comments };
}

const sortKeyOf = ({ record }: WrittenReview) => [record.package, record.new?.version, record.old?.version].join('\0');

function changedText(label: string, before: string, change: (reviews: WrittenReview[]) => ReviewChange) {
  const lineEnd = before.includes('\r\n') ? '\r\n' : '\n';
  let [text, parsed] = [before, parseReviews(label, before)];
  if (!parsed.list) {
    const end = parsed.version ? `${text}\n`.indexOf('\n', parsed.version.end) + 1 : text.length;
    const head = text.slice(0, end).replace(/(?<=[^\n])$/, lineEnd);
    text = head + `${parsed.version ? '' : HEADER}\nreviews = []\n`.replaceAll('\n', lineEnd) + text.slice(end);
    parsed = parseReviews(label, text);
  }
  const { lines, last } = linesOf(text, parsed);
  const made = change(parsed.reviews);
  const removed = new Set(made.removed.map((each) => each.text));
  const all = [...lines, ...made.added.map((each) => ({ ...each, above: [], after: '', isNew: true }))];
  const body = all
    .map((line) => ({ line, key: sortKeyOf(line) }))
    .toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .flatMap(({ line }) => {
      const stays = 'isNew' in line || !removed.has(line.text);
      return [...line.above, stays ? `${line.text}, ${line.after}`.trimEnd() : line.after].filter(Boolean);
    });
  const list = ['[', ...[...body, ...last].map((line) => `  ${line}`), ']'].join(lineEnd);
  const { start, end } = parsed.list!;
  return { made, text: text.slice(0, start) + list + text.slice(end) };
}

/** Git calls two insertions at one place a conflict. Each review is one line, so keeping both is always right. */
function letBranchesMerge(path: string, partial: string): void {
  const attributes = join(dirname(path), '.gitattributes');
  const stats = lstatSync(attributes, { throwIfNoEntry: false });
  if ((stats && !stats.isFile()) || !/^[\w.-]+$/.test(basename(path))) return;
  const text = stats ? readFileSync(attributes, 'latin1') : '';
  if (text.includes(basename(path))) return;
  const line = `${/[^\n]$/.test(text) ? '\n' : ''}${basename(path)} merge=union\n`;
  replaceUsersFile(partial, attributes, Buffer.from(text + line, 'latin1'));
}

/** Git's own folder is on the project's disk and out of sight. The next write there replaces what a kill left. */
function partialFor(path: string): string {
  try {
    const gitFolder = runGit(dirname(path), ['rev-parse', '--absolute-git-dir'], '', '').toString().slice(0, -1);
    return join(gitFolder, `tare-${cacheNameFor(path).slice(0, 12)}.partial`);
  } catch {
    return partialPath();
  }
}

/** Longer than the five seconds after which the lock of a process that was killed is taken over. */
const LOCK_OPTIONS = { realpath: false, stale: 5000, retries: { retries: 150, factor: 1, minTimeout: 50 } };

const ignore = () => {};

/** Reads the file afresh and replaces it whole. A damaged one is left alone, and so is any if `change` throws. */
export async function changeReviews(path: string, change: (reviews: WrittenReview[]) => ReviewChange): Promise<void> {
  let unlock: (() => Promise<void>) | undefined;
  // The lock's library would end the process at a limit on the size of files, unless somebody else listens too.
  if (!process.listeners('SIGXFSZ').includes(ignore)) process.on('SIGXFSZ', ignore);
  try {
    const { lock } = await import('proper-lockfile');
    unlock = await lock(join(tmpdir(), `tare-${cacheNameFor(path)}`), { ...LOCK_OPTIONS, onCompromised: ignore });
    const before = readReviewText(path);
    const { made, text } = changedText(path, before ?? '', change);
    if (made.added.length + made.removed.length === 0) return;
    const partial = partialFor(path);
    if (!before?.includes('reviews = [')) letBranchesMerge(path, partial);
    replaceUsersFile(partial, path, text);
  } catch (error) {
    throw error instanceof TareError ? error : new TareError(`${path} could not be written: ${causeOf(error)}`);
  } finally {
    await unlock?.().catch(ignore);
  }
}
