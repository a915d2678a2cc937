import { spanOfBytes } from '../../core/archive/byte-store';
import { type Archive, type Entry, bytesOf, textOf } from '../../core/archive/entry';
import { gunzipSync } from '../../platform/system/zlib';
import { tableIn, textIn } from '../manifest';
import { naming } from '../../model/errors';
import { MIB } from '../../model/limits';
import type { PackageLayout } from '../ecosystem';
import { unwrap } from '../inner-archive';
import { METADATA, parseSpecification } from './manifest';

const MAX_METADATA_BYTES = 16 * MIB;
/** They follow from the other two, so they differ whenever those do. */
const DERIVED = /^checksums\.yaml\.gz$|\.sig$/;

/** A gem's files are those of its data.tar.gz. Its specification is listed among them, since it is what RubyGems obeys. */
export async function gemLayout(outer: Archive, metadata: Entry, data: Entry): Promise<PackageLayout> {
  const span = spanOfBytes(
    await naming(metadata.path, () => gunzipSync(bytesOf(metadata), { maxOutputLength: MAX_METADATA_BYTES })),
  );
  const specification = { ...metadata, path: METADATA, span, size: span.length, executable: false };
  const archive = await unwrap(outer, [data]);
  const extra = outer.entries.filter((entry) => entry !== metadata && entry !== data && !DERIVED.test(entry.path));
  const oddities = extra.map(
    ({ path }) =>
      ({
        kind: 'extra-data',
        path: `${path} (beside the gem's data)`,
        message: 'A gem has no place for this entry.',
        ambiguous: /^(?:metadata|data\.tar)|\//.test(path),
      }) as const,
  );
  const entries = [
    ...archive.entries,
    ...extra.map((entry, index) => ({ ...entry, path: oddities[index]!.path })),
    specification,
  ];
  const { name, version } = await naming(metadata.path, () => parseSpecification(textOf(specification)));
  return {
    name: textIn(name) ?? null,
    version: textIn(tableIn(version).version) ?? null,
    place: (path) => path,
    archive: { ...archive, entries, oddities: [...archive.oddities, ...oddities] },
  };
}
