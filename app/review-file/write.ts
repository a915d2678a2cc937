// Changes the list of reviews, and leaves every other byte of the file as it is.
import { appendFileSync, lstatSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { TareError, causeOf } from '../model/errors';
import { cacheNameFor } from '../store/cache';
import { FORMAT_VERSION, type ParsedReviews, keyText, parseReviews, readReviewText } from './read';
import { type ReviewRecord, isKnownKey, recordText } from './record';

const HEADER = `# Reviews of this project's upgrades, one on each line. Tare writes them, and keeps your comments.
# A branch can edit this file, so give it a code owner.
version = ${FORMAT_VERSION}
`;

/** A review as it stands in the file. */
export interface WrittenReview {
  record: ReviewRecord;
  text: string;
  /** The fields that this release does not know, as they are written. */
  unknownFields: string[];
}

/** What a change takes out and puts in. The other way round, it is its own undo. */
export interface ReviewChange {
  removed: WrittenReview[];
  added: WrittenReview[];
}

/** `replaced` hand their unknown fields on. */
export function written(record: ReviewRecord, replaced: WrittenReview[]): WrittenReview {
  const unknownFields = replaced.find((each) => each.unknownFields.length > 0)?.unknownFields ?? [];
  return { record, unknownFields, text: recordText(record, unknownFields) };
}

interface Line extends WrittenReview {
  above: string[];
  after: string;
}

function linesOf(text: string, { list, records, comments }: ParsedReviews): { lines: Line[]; last: string[] } {
  const [start, end] = list?.range ?? [0, 0];
  const waiting = comments.filter(({ range }) => range[0] > start && range[1] < end).toReversed();
  const takeWhile = (test: (comment: (typeof waiting)[number]) => boolean) => {
    const taken: string[] = [];
    while (waiting.length > 0 && test(waiting.at(-1)!)) taken.push(text.slice(...waiting.pop()!.range));
    return taken;
  };
  const lines = (list?.elements ?? []).map((element, at): Line => {
    const above = takeWhile(({ range }) => range[0] < element.range[0]);
    // Those inside it are a part of its text.
    takeWhile(({ range }) => range[0] < element.range[1]);
    const fields = element.type === 'TOMLInlineTable' ? element.body : [];
    return {
      record: records[at]!,
      text: text.slice(...element.range),
      unknownFields: fields.filter((field) => !isKnownKey(keyText(field))).map(({ range }) => text.slice(...range)),
      above,
      after: takeWhile(({ loc }) => loc.start.line === element.loc.end.line).join(''),
    };
  });
  return { lines, last: takeWhile(() => true) };
}

const sortKeyOf = ({ record }: WrittenReview) => [record.package, record.new?.version, record.old?.version].join('\0');

function changedText(label: string, before: string, change: (reviews: WrittenReview[]) => ReviewChange) {
  const lineEnd = before.includes('\r\n') ? '\r\n' : '\n';
  let [text, parsed] = [before, parseReviews(label, before)];
  if (!parsed.list) {
    const end = parsed.version ? `${text}\n`.indexOf('\n', parsed.version.range[1]) + 1 : text.length;
    const head = text.slice(0, end).replace(/(?<=[^\n])$/, lineEnd);
    text = head + `${parsed.version ? '' : HEADER}\nreviews = []\n`.replaceAll('\n', lineEnd) + text.slice(end);
    parsed = parseReviews(label, text);
  }
  const { lines, last } = linesOf(text, parsed);
  const made = change(lines);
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
  const [start, end] = parsed.list!.range;
  return { made, text: text.slice(0, start) + list + text.slice(end) };
}

/** Git calls two insertions at one place a conflict. Each review is one line, so keeping both is always right. */
function letBranchesMerge(path: string): void {
  const attributes = join(dirname(path), '.gitattributes');
  const stats = lstatSync(attributes, { throwIfNoEntry: false });
  if ((stats && !stats.isFile()) || !/^[\w.-]+$/.test(basename(path))) return;
  const text = stats ? readFileSync(attributes, 'utf8') : '';
  if (!text.includes(basename(path)))
    appendFileSync(attributes, `${/[^\n]$/.test(text) ? '\n' : ''}${basename(path)} merge=union\n`);
}

/** Longer than the five seconds after which the lock of a process that was killed is taken over. */
const LOCK_OPTIONS = { realpath: false, stale: 5000, retries: { retries: 150, factor: 1, minTimeout: 50 } };

/** Reads the file afresh and replaces it by one rename, so a kill leaves the old or the new one. A damaged one is left alone. */
export async function changeReviews(
  path: string,
  change: (reviews: WrittenReview[]) => ReviewChange,
): Promise<ReviewChange> {
  const unlock = await lock(join(tmpdir(), `tare-${cacheNameFor(path)}`), { ...LOCK_OPTIONS, onCompromised() {} });
  try {
    const before = readReviewText(path);
    const { made, text } = changedText(path, before ?? '', change);
    if (made.added.length + made.removed.length === 0) return made;
    if (!before?.includes('reviews = [')) letBranchesMerge(path);
    writeFileAtomic.sync(path, text);
    return made;
  } catch (error) {
    throw error instanceof TareError ? error : new TareError(`${path} could not be written: ${causeOf(error)}`);
  } finally {
    await unlock().catch(() => {});
  }
}
