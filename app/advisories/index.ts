// The one way to advisories. Nothing is sent before the user asks, and a name only where it is public already.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import type { Affecting } from '../model/advisories';
import { type Check, didNotEnd } from '../model/checks';
import { TareError, causeOf } from '../model/errors';
import { onceEach } from '../model/once';
import type { Request } from '../model/releases';
import type { Sides } from '../model/report';
import { shortened } from '../model/shortened';
import { listedFew, plural } from '../model/wording';
import { addressOf, storedAddress } from '../platform/network/address';
import { cachedFilesOf } from '../platform/store/cached-releases';
import { surroundings } from '../platform/system/surroundings';
import { type Options, cachedFiles, fetchListing, packageOf } from '../registry/catalogue';
import { readNetworkSettings } from '../registry/settings';
import { openApi } from './api';
import { type Records, downloadedDatabase, packOfFolder } from './database';
import { type CluedResult, advisoriesBetween, affectingEach, isMatchable } from './match';
import { OSV_ECOSYSTEMS, type OsvRecord, packageKey } from './record';
import { dayOf, serviceAt } from './service';

const OSV_API = 'https://api.osv.dev/';
const OSV_DATABASE = 'https://osv-vulnerabilities.storage.googleapis.com/';

/** A package, and what tells whether it came from its public registry. A `Request` is one. */
export interface Subject extends Pick<Request, 'ecosystem' | 'name' | 'sources'> {
  /** The address that it came from, where that is known. Null for a package from no registry, such as a local file. */
  registry?: string | null;
}

export interface Known {
  check: Check;
  /** For each version that was asked about. Null where the look-up failed or is not offered. */
  affecting: Map<string, Affecting[]> | null;
}

/** Never rejects, unless it is cancelled. Calls that are made together share their requests. */
export type AdvisoriesOf = (subject: Subject, versions: readonly string[]) => Promise<Known>;

const checkOf = (status: Check['status'], reason: string | null): Check => ({ name: 'advisories', status, reason });

/** A configuration that leads to the public registry is not enough: the package must have been found there. */
async function isPublic({ ecosystem, name, sources, registry }: Subject, version: string, options: Options) {
  if (registry === null) return false;
  try {
    const pkg = await packageOf(ecosystem, name, sources, options);
    const addresses = pkg.setup.indexes.filter((index) => index.isPublic).map((each) => storedAddress(addressOf(each)));
    if (addresses.length === 0) return false;
    const known = registry ?? cachedFiles(pkg, version)[0]?.registry;
    if (known === undefined && options.offline) return false;
    return addresses.includes(storedAddress(known ?? (await fetchListing(pkg, options)).address));
  } catch {
    return false;
  }
}

/** Tare knows a crate in lower case, and OSV as its author spelt it, which the name of its file keeps. */
function authorsSpelling({ ecosystem, name }: Subject): string {
  const own =
    ecosystem === 'cargo' ? cachedFilesOf(ecosystem, name.toLowerCase())[0]?.file.slice(0, name.length) : null;
  return own?.toLowerCase() === name.toLowerCase() ? own : name;
}

/** A damaged record costs only itself, so it leaves the check partial only for the package that it is about. */
function checkFor({ damaged, remark, gap }: Records, name: string): Check {
  const isOwn = ({ about }: Records['damaged'][number]) => about.includes(name.toLowerCase());
  const names = [...damaged.filter(isOwn), ...damaged.filter((each) => !isOwn(each))].map(
    (each) => `${shortened(each.name)} (${each.cause})`,
  );
  const damage =
    names.length > 0 &&
    `${plural(names.length, 'damaged record was', 'damaged records were')} left out: ${listedFew(names)}.`;
  return checkOf(
    gap || damaged.some(isOwn) ? 'partial' : 'done',
    [gap, remark, damage].filter(Boolean).join(' ') || null,
  );
}

/** Several files may hold the same record, of which the latest counts. */
const latestOf = (records: OsvRecord[]) => [
  ...new Map(records.toSorted((a, b) => a.modified - b.modified).map((record) => [record.id, record])).values(),
];

/** Where advisories come from: null for OSV itself, or the address of a mirror, or the whole path of a folder. */
export interface AdvisorySource {
  from: string | null;
}

const isAddress = (text: string) => /^https?:\/\//i.test(text);

/** For a user who has asked for advisories: the source that they gave, or else that of the settings. */
export function advisorySourceOf(given?: string): AdvisorySource {
  const from = given ?? (readNetworkSettings().advisoriesFrom || null);
  if (from === null || (isAddress(from) && URL.canParse(from))) return { from };
  const path = resolve(surroundings().cwd, from);
  if (from !== '' && statSync(path, { throwIfNoEntry: false })) return { from: path };
  throw new TareError(`${from}: advisories come from a folder or an http or https address, and this is neither`);
}

/** For one job: it opens each database once, and remembers its answers. */
export function openAdvisories({ from }: AdvisorySource, given: Options): AdvisoriesOf {
  const options = { setups: new Map(), ...given };
  const api = onceEach((url: string) => openApi(serviceAt(url, options)));
  const folder = onceEach(packOfFolder);
  const downloaded = onceEach(async (ecosystem: string) =>
    downloadedDatabase(serviceAt(from ?? (readNetworkSettings().advisoryDatabase || OSV_DATABASE), options), ecosystem),
  );

  async function localRecords(ecosystem: string, key: string): Promise<Records> {
    if (from === null || isAddress(from)) return (await downloaded(ecosystem))(key);
    const { recordsOf, damaged, ecosystems, modified } = await folder(from);
    if (ecosystems.length === 0 && damaged.length === 0) throw new TareError('its folder holds no OSV record');
    return {
      records: recordsOf(key),
      damaged,
      ...(modified > 0 && { remark: `The latest record in the folder is of ${dayOf(modified)}.` }),
      ...(!ecosystems.includes(ecosystem) && { gap: `The folder holds no record for ${ecosystem}.` }),
    };
  }

  async function lookUp(subject: Subject, versions: string[]): Promise<Known> {
    const [ecosystem, named] = [ecosystemOf(subject.ecosystem), OSV_ECOSYSTEMS[subject.ecosystem]];
    if (!ecosystem || !named)
      return { affecting: null, check: checkOf('not-offered', 'OSV has none for this kind of package.') };
    const odd = versions.find((version) => !isMatchable(ecosystem, version));
    if (odd !== undefined)
      return { affecting: null, check: checkOf('not-offered', `"${shortened(odd)}" is not one published version.`) };
    const key = packageKey(named, subject.name);
    const isOfPublic = onceEach(() => isPublic(subject, versions[0]!, options));
    const spelt = versions.map((version) => (ecosystem.id === 'go' ? version.replace(/^v/, '') : version));
    const asked =
      from === null &&
      (await isOfPublic(null)) &&
      (await api(readNetworkSettings().advisoryApi || OSV_API)(named, authorsSpelling(subject), spelt));
    const found = asked || (await localRecords(named, key));
    const affecting = affectingEach(ecosystem, key, latestOf(found.records), versions);
    for (const each of [...affecting.values()].flat()) each.byNameAlone = !(await isOfPublic(null));
    return { affecting, check: checkFor(found, subject.name) };
  }

  const known = onceEach((key: string) =>
    lookUp(...(JSON.parse(key) as [Subject, string[]])).catch((error: unknown): Known => {
      options.signal?.throwIfAborted();
      return { affecting: null, check: checkOf('failed', `${causeOf(error)}.`) };
    }),
  );
  return ({ ecosystem, name, sources, registry }, versions) =>
    known(JSON.stringify([{ ecosystem, name, sources, registry }, [...new Set(versions)]]));
}

export type AtVersion = Subject & { version: string };

/** What an upgrade fixes, introduces and leaves open. A side is null where the package is missing. */
export async function advisoriesOfUpgrade(of: AdvisoriesOf, sides: Sides<AtVersion | null>): Promise<CluedResult> {
  const { old: before, new: after } = sides;
  const isOne = JSON.stringify({ ...before, version: '' }) === JSON.stringify({ ...after, version: '' });
  const ask = (side: AtVersion | null) => side && of(side, isOne ? [before!.version, after!.version] : [side.version]);
  let [was, is] = await Promise.all([ask(before), ask(after)]);
  // An old side that is no version, such as a commit, must not hide what is known against the new one.
  if (after && was?.check.status === 'not-offered') [was, is] = [null, await of(after, [after.version])];
  const answers = [is, was].filter((each) => each !== null);
  const lacking = answers.find(({ affecting }) => affecting === null);
  if (lacking) return { advisories: null, check: lacking.check };
  const affecting = { old: was?.affecting!.get(before!.version) ?? [], new: is?.affecting!.get(after!.version) ?? [] };
  return {
    advisories: advisoriesBetween(ecosystemOf((after ?? before)!.ecosystem)!, affecting, after?.version ?? null),
    check: (answers.find(({ check }) => didNotEnd(check)) ?? answers[0]!).check,
  };
}
