// An OSV record, cut down to what Tare uses. All of its text is hostile.
import * as z from 'zod';
import { normaliseName } from '../ecosystems/pypi/names';
import { type Clues, SEVERITIES, type Severity } from '../model/advisories';
import { TareError } from '../model/errors';
import { MIB } from '../model/limits';

/** OSV's own name for each ecosystem. */
export const OSV_ECOSYSTEMS: Partial<Record<string, string>> = {
  npm: 'npm',
  pypi: 'PyPI',
  go: 'Go',
  cargo: 'crates.io',
  maven: 'Maven',
  gem: 'RubyGems',
};

/** The largest real ones list some thousand versions, in about a megabyte. */
export const MAX_RECORD_BYTES = 16 * MIB;
const MAX_TEXT_LENGTH = 20_000;
const MAX_LINKS = 100;

/** Equal for all spellings of one package. `ecosystem` is OSV's name. */
export function packageKey(ecosystem: string, name: string): string {
  if (ecosystem === OSV_ECOSYSTEMS.pypi) return `${ecosystem}:${normaliseName(name) ?? name}`;
  return `${ecosystem}:${ecosystem === OSV_ECOSYSTEMS.cargo ? name.toLowerCase() : name}`;
}

const EVENTS = ['introduced', 'fixed', 'last_affected', 'limit'] as const;
export type RangeEvent = [kind: (typeof EVENTS)[number], version: string];

export interface AffectedPackage {
  key: string;
  versions: string[];
  ranges: RangeEvent[][];
  symbols: Clues['symbols'];
  informational: string | null;
}

export interface OsvRecord {
  id: string;
  /** In milliseconds. */
  modified: number;
  withdrawn: boolean;
  aliases: string[];
  summary: string;
  details: string;
  severity: Severity | null;
  malware: boolean;
  links: string[];
  affected: AffectedPackage[];
}

/** A record that could not be read. */
export interface Damage {
  name: string;
  cause: string;
  /** The names of the packages that it seems to be about. */
  about: string[];
}

/** An id goes into addresses and file names. */
export const ID = /^\w[\w.:-]{0,99}$/;

const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
/** What only helps to explain a record cannot make it damaged. */
const optionalListOf = <Item extends z.ZodType>(item: Item) => z.array(item).catch([]);
const text = z.string().catch('');
const scores = optionalListOf(z.object({ score: text }));
const event = z
  .partialRecord(z.enum(EVENTS), z.string().max(256))
  .refine((each) => Object.keys(each).length > 0)
  .transform((each) => Object.entries(each) as RangeEvent[]);

const affectedSchema = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string() }).nullish(),
  versions: listOf(z.string()),
  ranges: listOf(z.object({ type: z.string(), events: z.array(event).max(2000) })),
  severity: scores,
  ecosystem_specific: z
    .object({
      imports: optionalListOf(z.object({ path: z.string(), symbols: optionalListOf(z.string()) })),
      affects: z.object({ functions: optionalListOf(z.string()) }).catch({ functions: [] }),
    })
    .catch({ imports: [], affects: { functions: [] } }),
  database_specific: z.object({ informational: text }).catch({ informational: '' }),
});

const recordSchema = z.object({
  id: z.string().regex(ID),
  modified: text,
  withdrawn: z.string().nullish(),
  aliases: optionalListOf(z.string()),
  summary: text,
  details: text,
  severity: scores,
  references: optionalListOf(z.object({ url: text })),
  affected: listOf(affectedSchema),
  database_specific: z
    .object({ severity: text, cwe_ids: optionalListOf(z.string()) })
    .catch({ severity: '', cwe_ids: [] }),
});

/** The rating of a CVSS 3 vector's base score, by the specification's formula. */
function ratingOf(vector: string): Severity | null {
  const metrics = Object.fromEntries(vector.split('/').map((part) => part.split(':'))) as Record<string, string>;
  if (!metrics.CVSS?.startsWith('3')) return null;
  const weight = (name: string, weights: Record<string, number>) => weights[metrics[name] ?? ''] ?? NaN;
  const crosses = metrics.S === 'C';
  const loss = 1 - ['C', 'I', 'A'].reduce((kept, name) => kept * (1 - weight(name, { H: 0.56, L: 0.22, N: 0 })), 1);
  const impact = crosses ? 7.52 * (loss - 0.029) - 3.25 * (loss - 0.02) ** 15 : 6.42 * loss;
  const ease =
    8.22 *
    weight('AV', { N: 0.85, A: 0.62, L: 0.55, P: 0.2 }) *
    weight('AC', { L: 0.77, H: 0.44 }) *
    weight('PR', { N: 0.85, L: crosses ? 0.68 : 0.62, H: crosses ? 0.5 : 0.27 }) *
    weight('UI', { N: 0.85, R: 0.62 });
  const score = impact > 0 ? Math.ceil((impact + ease) * (crosses ? 10.8 : 10)) / 10 : 0;
  return SEVERITIES[[9, 7, 4, 0.1].findIndex((lowest) => score >= lowest)] ?? null;
}

/** The weakness "embedded malicious code", by which GitHub's records list malware. */
const MALICIOUS_CODE = 'CWE-506';

/** Throws for a record that cannot be matched against a version. */
export function recordOf(data: unknown): OsvRecord {
  const { data: record, error } = recordSchema.safeParse(data);
  if (!record) throw new TareError(`its ${error.issues[0]!.path.join('.') || 'content'} is not as OSV's schema has it`);
  const { id, affected, database_specific: own } = record;
  const word = own.severity.toLowerCase().replace('moderate', 'medium');
  const ratings = [record, ...affected].flatMap(({ severity }) => severity.map(({ score }) => ratingOf(score)));
  return {
    id,
    modified: Date.parse(record.modified) || 0,
    withdrawn: Boolean(record.withdrawn),
    aliases: record.aliases.filter((alias) => ID.test(alias)),
    summary: record.summary.slice(0, MAX_TEXT_LENGTH),
    details: record.details.slice(0, MAX_TEXT_LENGTH),
    severity: SEVERITIES.find((each) => each === word) ?? SEVERITIES.find((each) => ratings.includes(each)) ?? null,
    malware: id.startsWith('MAL-') || own.cwe_ids.includes(MALICIOUS_CODE),
    links: record.references.slice(0, MAX_LINKS).map(({ url }) => url.slice(0, 500)),
    affected: affected.flatMap(({ package: named, ecosystem_specific: { imports, affects }, ...each }) =>
      named
        ? {
            key: packageKey(named.ecosystem, named.name),
            versions: each.versions,
            ranges: each.ranges.filter(({ type }) => type !== 'GIT').map(({ events }) => events.flat(1)),
            symbols: [
              ...imports.flatMap(({ path, symbols }) =>
                (symbols.length > 0 ? symbols : ['']).map((name) => ({ name, scope: path })),
              ),
              ...affects.functions.map((name) => ({ name, scope: null })),
            ],
            informational: /^[a-z-]{1,30}$/.exec(each.database_specific.informational)?.[0] ?? null,
          }
        : [],
    ),
  };
}

/** Null for a file that is well formed and no record at all, such as a clone's own settings. */
export async function readRecord(name: string, content: string): Promise<OsvRecord | Damage | null> {
  try {
    const data: unknown = /\.ya?ml$/i.test(name)
      ? (await import('yaml')).parse(content, { schema: 'failsafe', logLevel: 'error' })
      : JSON.parse(content);
    const isRecord = data instanceof Object && ('affected' in data || ('id' in data && 'modified' in data));
    return isRecord ? recordOf(data) : null;
  } catch (error) {
    const about = Array.from(content.matchAll(/\bname"?: ?"?([^\s",]{1,214})/g), ([, each]) => each!.toLowerCase());
    return {
      name,
      cause: error instanceof TareError ? error.message : 'it cannot be parsed',
      about: about.slice(0, 50),
    };
  }
}
