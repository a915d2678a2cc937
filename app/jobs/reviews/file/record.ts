// One review in tare-reviews.toml, and its one line there.
import * as z from 'zod';
import { RENDITIONS } from '../../../model/file-view';
import { SIDES, type Side, type Sides } from '../../../model/report';
import type { Note, Verdict } from '../../../model/review';
import { type Pin, USUAL_REGISTRY } from '../../../platform/store/planned-upgrade';
import { storedName, storedPin } from '../../../platform/store/stored-addresses';

export interface AcceptedFinding {
  rule: string;
  path?: string | undefined;
  /** A digest of the finding and of its code, or the id of an advisory. */
  code: string;
}

export interface ReviewRecord extends Verdict, Sides<Pin | null> {
  /** `ecosystem:name` */
  package: string;
  reviewer: string;
  date: string;
  /** False where the reviewer could not see the contents. */
  compared: boolean;
  lines: Note[];
  accepted: AcceptedFinding[];
  /** Colleagues' rejections that this approval took the place of. They return if it is taken back. */
  overruled?: ReviewRecord[];
}

/** A review as it stands in the file. */
export interface WrittenReview {
  record: ReviewRecord;
  text: string;
}

const digests = z.array(z.string()).default([]);
const source = z.string().default(USUAL_REGISTRY);
const lineSchema = z.object({
  path: z.string(),
  side: z.enum(SIDES).default('new'),
  line: z.int().nonnegative(),
  rendition: z.enum(RENDITIONS).nullable().default(null),
  text: z.string(),
});

const fieldsSchema = z.object({
  package: z.string(),
  old: z.string().optional(),
  new: z.string().optional(),
  decision: z.enum(['approved', 'rejected']),
  reviewer: z.string(),
  date: z.union([z.string(), z.date().transform((date) => date.toISOString())]),
  note: z.string().default(''),
  compared: z.boolean().default(true),
  read: z.boolean().default(true),
  lines: z.array(lineSchema).default([]),
  accepted: z.array(z.object({ rule: z.string(), path: z.string().optional(), code: z.string() })).default([]),
  'old-source': source,
  'new-source': source,
  'old-digests': digests,
  'new-digests': digests,
});

export const isKnownKey = (key: string) => key === 'overruled' || Object.hasOwn(fieldsSchema.shape, key);

/** Earlier releases wrote addresses whole, so each is abridged here as a row's is. */
function recordOf(fields: z.infer<typeof fieldsSchema>): ReviewRecord {
  const pinOf = (side: Side) => {
    const version = fields[side];
    return version === undefined
      ? null
      : storedPin({ version, source: fields[`${side}-source`], digests: fields[`${side}-digests`] });
  };
  const { package: name, decision, reviewer, date, note, compared, lines, accepted } = fields;
  return {
    package: name.replace(/(?<=:).*/s, storedName),
    old: pinOf('old'),
    new: pinOf('new'),
    decision,
    reviewer,
    date,
    note,
    compared,
    ...(!fields.read && { unread: true }),
    lines,
    accepted,
  };
}

export const recordSchema = fieldsSchema
  .extend({ overruled: z.array(fieldsSchema).optional() })
  .transform(({ overruled, ...fields }): ReviewRecord => ({
    ...recordOf(fields),
    ...(overruled && { overruled: overruled.map(recordOf) }),
  }));

/** A code owner reads this file in a pull request, so no character in it may hide. */
function tomlText(text: string): string {
  return JSON.stringify(text.toWellFormed()).replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\U${character.codePointAt(0)!.toString(16).padStart(8, '0')}`,
  );
}

/** On one line. A field that is null or undefined is left out. `more` are fields as they are written. */
function inlineToml(value: unknown, more: string[] = []): string {
  if (typeof value === 'string') return tomlText(value);
  if (Array.isArray(value)) return `[${value.map((each) => inlineToml(each)).join(', ')}]`;
  if (typeof value !== 'object') return String(value);
  const fields = Object.entries(value!).filter(([, each]) => each !== null && each !== undefined);
  return `{ ${[...fields.map(([key, each]) => `${key} = ${inlineToml(each)}`), ...more].join(', ')} }`;
}

/** What a person reads comes first, and the digests last. */
function fieldsOf(record: ReviewRecord): object {
  const some = <List extends { length: number }>(list?: List) => (list?.length ? list : null);
  const sourceOf = (side: Side) => (record[side]?.source === USUAL_REGISTRY ? null : record[side]?.source);
  return {
    package: record.package,
    old: record.old?.version,
    new: record.new?.version,
    decision: record.decision,
    reviewer: record.reviewer,
    date: record.date,
    note: some(record.note),
    compared: record.compared ? null : false,
    read: record.unread ? false : null,
    lines: some(record.lines),
    accepted: some(record.accepted),
    overruled: some(record.overruled?.map(fieldsOf)),
    'old-source': sourceOf('old'),
    'new-source': sourceOf('new'),
    'old-digests': some(record.old?.digests),
    'new-digests': some(record.new?.digests),
  };
}

export const recordText = (record: ReviewRecord, unknownFields: string[] = []) =>
  inlineToml(fieldsOf(record), unknownFields);
