import type { PackageURL } from '@socketregistry/packageurl-js';
import { ECOSYSTEMS } from '../ecosystems';
import { TareError } from '../model/errors';
import { shownAddress } from '../model/shown-address';
import type { Wanted } from '../model/source';
import type { Registry } from '../ecosystems/registry';

export interface Known {
  id: string;
  registry: Registry;
}

/** In the order in which they are asked and listed. */
export async function allRegistries(): Promise<Known[]> {
  const known = await Promise.all(
    ECOSYSTEMS.flatMap(({ id, registry }) => registry?.().then((loaded) => ({ id, registry: loaded })) ?? []),
  );
  return known.toSorted((a, b) => Number(a.registry.asksLast ?? false) - Number(b.registry.asksLast ?? false));
}

/** `name@version` or `name==version`. A name may itself begin with `@`. */
export function splitVersion(text: string): Pick<Wanted, 'name' | 'version'> {
  const sign = /(?!^)(?:@|===?)/.exec(text);
  if (!sign) return { name: text, version: null };
  return {
    name: text.slice(0, sign.index).trimEnd(),
    version: text.slice(sign.index + sign[0].length).trimStart() || null,
  };
}

async function readUrl(text: string, known: Known[]): Promise<Wanted> {
  const page = /^https?:/i.test(text) && URL.parse(text);
  for (const { id, registry } of known) {
    const named = page && registry.readPage?.(page);
    if (named) return { ecosystem: id, ...named };
  }
  const { PackageURL, UrlConverter } = await import('@socketregistry/packageurl-js');
  let purl: PackageURL | undefined;
  try {
    // A page's address is often copied without the `www.` that the library expects.
    purl = /^pkg:/i.test(text)
      ? PackageURL.fromString(text)
      : (UrlConverter.fromUrl(text) ?? UrlConverter.fromUrl(text.replace('://', '://www.')));
  } catch {
    // Refused below, in words that do not quote an address: it may hold a password.
  }
  if (!purl?.name)
    throw new TareError("That is neither a package URL nor the address of a package's page. Try its name.");
  const { type, namespace, name, version, qualifiers } = purl;
  const match = known.find(({ registry }) => registry.purlType === type);
  if (!match) throw new TareError(`Tare knows no registry for ${type} packages`);
  if (qualifiers?.repository_url)
    throw new TareError(
      'A package URL cannot choose the registry. Remove repository_url, and configure that registry.',
    );
  const fullName = namespace ? namespace + match.registry.namespaceSeparator + name : name;
  const file = qualifiers?.file_name?.toString();
  return { ecosystem: match.id, name: fullName, version: version ?? null, ...(file && { file }) };
}

/** A spec may begin with the registry's prefix, or with the ecosystem's name as the history and the reports give it. */
export const registryNamed = (known: Known[], word: string) =>
  known.find(({ id, registry }) => [id, registry.prefix].includes(word.toLowerCase()));

/** Reads `npm:name@1.0.0`, a package URL or a page's address. Null for text that names no ecosystem. */
export async function parseSpec(text: string): Promise<Wanted | null> {
  const known = await allRegistries();
  if (/^(?:pkg:|https?:\/\/)/i.test(text)) return readUrl(text, known);
  const [, prefix, rest] = /^([a-z]+):(.+)$/is.exec(text) ?? [];
  const match = registryNamed(known, prefix ?? '');
  if (!match) return null;
  return { ecosystem: match.id, ...(match.registry.readRequirement?.(rest!) ?? splitVersion(rest!.trim())) };
}

export const isBareVersion = (text: string) => /^@[^/@]+$/.test(text);

/** The same package at `@VERSION`. */
export function atVersion({ ecosystem, name }: Pick<Wanted, 'ecosystem' | 'name'>, bare: string): Wanted {
  return { ecosystem, name, version: bare.slice(1) };
}

/** For an argument that is no existing path. */
export async function specOf(text: string): Promise<Wanted> {
  const wanted = await parseSpec(text);
  if (wanted) return wanted;
  const prefixes = (await allRegistries()).map(({ registry }) => `${registry.prefix}:`);
  throw new TareError(
    `${shownAddress(text)}: no such file or folder; a published version begins with ${prefixes.join(', ')} or pkg:`,
  );
}
