// The Simple Repository API, as JSON (PEP 691) and as HTML (PEP 503).
import { unescape } from 'node:querystring';
import { clean } from '@renovatebot/pep440';
import { Parser } from 'htmlparser2';
import * as z from 'zod';
import { TareError } from '../../model/errors';
import type { Release } from '../../model/releases';
import { parseHashes } from '../hashes';
import type { Http } from '../../platform/network/http';
import { PEP_440, withoutFinalZeros } from '../versions';
import { readFileName } from './names';

const ACCEPT = 'application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.1, text/html;q=0.01';

const status = z.union([z.string(), z.object({ status: z.string() }).transform((each) => each.status)]);
const withStatus = z.object({ 'project-status': status.optional().catch(undefined) });
const pageSchema = withStatus.extend({
  meta: withStatus.optional(),
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.record(z.string(), z.string()).nullish(),
      size: z.number().nullish().catch(null),
      yanked: z.union([z.string(), z.boolean()]).nullish(),
      provenance: z.string().nullish().catch(undefined),
      'requires-python': z.string().nullish().catch(null),
      'upload-time': z.string().nullish().catch(null),
    }),
  ),
});
type Page = z.infer<typeof pageSchema> & { base?: string; isForeign?: boolean };

function readHtml(html: string): Page {
  const page: Page = { files: [] };
  const onopentag = (tag: string, attributes: Partial<Record<string, string>>) => {
    const { href } = attributes;
    if (tag === 'meta' && attributes.name === 'pypi:project-status') page['project-status'] = attributes.content;
    if (tag === 'base' && href) page.base ??= href;
    if (tag !== 'a' || !href) return;
    page.files.push({
      filename: unescape(
        href
          .replace(/[?#].*/s, '')
          .split('/')
          .at(-1)!,
      ),
      url: href,
      yanked: attributes['data-yanked'],
      provenance: attributes['data-provenance'],
      'requires-python': attributes['data-requires-python'],
      'upload-time': attributes['data-upload-time'],
    });
  };
  let words = '';
  new Parser({ onopentag, ontext: (text) => (words += text) }).end(html);
  // The page of a project without files is blank, or has the usual heading.
  page.isForeign = /<(?:form|input|script)\b/i.test(html) || (words.trim() !== '' && !/links for/i.test(words));
  return page;
}

function readJson(text: string, address: string): Page {
  try {
    return pageSchema.parse(JSON.parse(text));
  } catch {
    throw new TareError(`${address} did not answer as a Python package index does; check its address`);
  }
}

export async function listProject(name: string, address: string, http: Http): Promise<Release[]> {
  const { page, location } = await http.get(`${address}${name}/`, { accept: ACCEPT }, async (response) => {
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { page: isJson ? readJson(text, address) : readHtml(text), location: response.url };
  });
  const base = URL.parse(page.base ?? '', location) ?? location;
  const state = page['project-status'] ?? page.meta?.['project-status'] ?? 'active';
  const releases = new Map<string, Release>();
  for (const file of page.files) {
    const [named, url] = [readFileName(name, file.filename), URL.parse(file.url, base.toString())];
    if (!named || !url) continue;
    const version = clean(named.version) ?? named.version;
    // 1.0 and 1.0.0 are one release.
    const key = version.replace(/^[\d.!]*\d/, withoutFinalZeros);
    const release = releases.get(key) ?? {
      version,
      published: file['upload-time'] ?? null,
      prerelease: PEP_440.isPrerelease(version),
      runtimes: file['requires-python'] || undefined,
      tags: [],
      deprecated: state === 'active' ? null : `the project is ${state}`,
      files: [],
    };
    releases.set(key, release);
    const hashes = Object.entries(file.hashes ?? {}).map((hash) => hash.join(':'));
    release.files.push({
      name: file.filename,
      variant: named.variant,
      url: url.href.replace(/#.*/s, ''),
      hashes: parseHashes([...hashes, ...(url.hash.match(/\b\w+=\w+/g) ?? [])].join(' ')),
      size: file.size ?? null,
      yanked: file.yanked === true ? '' : file.yanked === false ? null : (file.yanked ?? null),
      publisher: null,
      provenance: file.provenance === undefined ? null : file.provenance !== null,
    });
  }
  // Such as a proxy's sign-in page. Taking it for "not found" would send the name on to the next index.
  if (releases.size === 0 && (page.files.length > 0 || page.isForeign))
    throw new TareError(
      `${address} answered with a page that links to no wheel or sdist of it, such as a sign-in page; check the address and the credentials`,
    );
  return [...releases.values()];
}
