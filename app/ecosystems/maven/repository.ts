import { NotPublished, TareError } from '../../model/errors';
import type { Release } from '../../model/releases';
import { plainFile, plainRelease } from '../defaults';
import { isMissing } from '../../platform/network/failure';
import type { Http } from '../../platform/network/http';
import { elementText, elementsAt, parseXml, textAt } from '../xml';
import { flavourOf, isPrerelease, isSnapshot } from './versions';

const VERSION = /^\w[\w.+-]*$/;
/** The packagings whose file is not a jar. Others, such as `bundle`, name the way in which a jar was built. */
const OWN_EXTENSIONS = ['aar', 'war', 'ear', 'rar', 'hpi', 'nar', 'zip'];
const MAX_POM_LENGTH = 500_000;

function folderOf(name: string, address: string): string {
  const [group = '', artifact] = name.split(':');
  return `${address}${group.replaceAll('.', '/')}/${artifact}/`;
}

/** Null for a file that the repository lacks. */
function optionalText(url: string, http: Http): Promise<string | null> {
  return http
    .get(url, {}, (response) => response.text())
    .catch((error: unknown) => {
      if (isMissing(error)) return null;
      throw error;
    });
}

function jarsOf(name: string, address: string, version: string, stamp = version, extension = 'jar') {
  return [
    ['sources.jar', '-sources.jar'],
    [`binary.${extension}`, `.${extension}`],
  ].map(([variant, ending]) => {
    const file = `${name.split(':')[1]}-${stamp}${ending}`;
    return plainFile(file, `${folderOf(name, address)}${version}/${file}`, [], { variant });
  });
}

export async function listArtifact(name: string, address: string, http: Http): Promise<Release[]> {
  const metadata = parseXml(
    await http.get(`${folderOf(name, address)}maven-metadata.xml`, {}, (response) => response.text()),
  );
  if (metadata?.name !== 'metadata')
    throw new TareError(
      `${address} answered with no listing, perhaps with a sign-in page; check the address and the credentials`,
    );
  const versions = elementsAt(metadata, 'versioning/versions/version')
    .map(elementText)
    .filter((version) => VERSION.test(version));
  return versions.map((version) => ({
    ...plainRelease(version, isPrerelease(version), jarsOf(name, address, version)),
    flavour: flavourOf(version),
  }));
}

/** A snapshot's files are named after the time of its latest build. */
async function stampOf(folder: string, version: string, http: Http): Promise<string> {
  const metadata = isSnapshot(version)
    ? parseXml((await optionalText(`${folder}maven-metadata.xml`, http)) ?? '')
    : undefined;
  const build = ['timestamp', 'buildNumber']
    .map((key) => textAt(metadata, `versioning/snapshot/${key}`) ?? '')
    .join('-');
  return /^[\d.]+-\d+$/.test(build) ? version.replace(/SNAPSHOT$/, build) : version;
}

/** The listing does not say which jars a version has. Each has a checksum file beside it, which does. */
export async function artifactRelease(
  name: string,
  address: string,
  version: string,
  http: Http,
): Promise<Release | undefined> {
  if (!VERSION.test(version)) return undefined;
  const folder = `${folderOf(name, address)}${version}/`;
  const stamp = await stampOf(folder, version, http);
  const pom = await optionalText(`${folder}${name.split(':')[1]}-${stamp}.pom`, http);
  const packaging = textAt(parseXml(pom?.slice(0, MAX_POM_LENGTH) ?? ''), 'packaging') ?? 'jar';
  const jars = jarsOf(name, address, version, stamp, OWN_EXTENSIONS.includes(packaging) ? packaging : 'jar');
  const sums = await Promise.all(jars.map(({ url }) => optionalText(`${url}.sha1`, http)));
  const summed = jars.flatMap((jar, index) => {
    const hex = /\b[\da-f]{40}\b/i.exec(sums[index] ?? '')?.[0].toLowerCase();
    return hex ? [{ ...jar, hashes: [{ algorithm: 'sha1', hex }] }] : [];
  });
  if (!pom && summed.length === 0) return undefined;
  if (packaging === 'pom' && summed.length === 0)
    throw new NotPublished('it is a BOM or a parent POM, which publishes no jar to compare');
  const release = plainRelease(version, isPrerelease(version), summed.length > 0 ? summed : jars.slice(1));
  return pom && pom.length <= MAX_POM_LENGTH ? { ...release, manifest: { pom } } : release;
}
