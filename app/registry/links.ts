// tare://compare?old=npm:lodash@4.17.21&new=@4.17.23, with the sides and file options of `tare diff`.
import { TareError } from '../model/errors';
import { publishedSource, sinceItsPredecessor } from '../model/published-source';
import { SIDES, type Side, type Sides } from '../model/report';
import type { Source, Wanted } from '../model/source';
import { registryOf } from './catalogue';
import { atVersion, isBareVersion, parseSpec } from './spec';

const EXAMPLE = 'tare://compare?old=npm:NAME@1.0.0&new=@1.1.0';

/** A link names published versions only: never a path, and never a registry. */
export async function readLink(link: string): Promise<Sides<Source>> {
  const refusal = new TareError(`That link names no published versions. A link looks like ${EXAMPLE}`);
  // A plus sign is part of a version, not a space.
  const url = URL.parse(link.replaceAll('+', '%2B'));
  if (url?.host !== 'compare') throw refusal;
  const read = async (side: Side, other: Wanted | null) => {
    const text = url.searchParams.get(side);
    if (text === null) return null;
    const wanted = other && isBareVersion(text) ? atVersion(other, text) : await parseSpec(text);
    if (!wanted || (await registryOf(wanted.ecosystem)).registry.normalise(wanted.name) === null) throw refusal;
    return { ...wanted, file: url.searchParams.get(`${side}-file`) ?? wanted.file };
  };
  const before = await read('old', null);
  const after = await read('new', before);
  if (!after) throw refusal;
  return before ? { old: publishedSource(before), new: publishedSource(after) } : sinceItsPredecessor(after);
}

export async function linkTo(sides: Sides<Wanted>): Promise<string> {
  const encode = (text: string) => encodeURIComponent(text).replace(/%40|%2F|%3A/g, decodeURIComponent);
  const parameters: string[] = [];
  for (const side of SIDES) {
    const { ecosystem, name, version, file } = sides[side];
    const { prefix } = (await registryOf(ecosystem)).registry;
    parameters.push(
      `${side}=${encode(`${prefix}:${name}@${version}`)}`,
      ...(file ? [`${side}-file=${encode(file)}`] : []),
    );
  }
  return `tare://compare?${parameters.join('&')}`;
}
