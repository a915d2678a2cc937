// oxlint-disable no-control-regex -- File signatures are made of control bytes.
import { readSpan } from '../../core/archive/byte-store';
import { type Entry, bytesOf } from '../../core/archive/entry';
import { KIB, MIB } from '../../model/limits';
import { oncePer } from '../../model/once';
import { TareError } from '../../model/errors';
import { formatBytes } from '../../model/wording';

export interface FileType {
  name: string;
  /** The media type of an image that the window can draw. */
  image?: string;
  archive?: true;
}

const MAX_IMAGE_BYTES = 32 * MIB;

export const JAVA_CLASS: FileType = { name: 'Java class' };

const TYPES: [RegExp, FileType][] = [
  [/^\x89PNG\r\n/, { name: 'PNG image', image: 'image/png' }],
  [/^\xff\xd8\xff/, { name: 'JPEG image', image: 'image/jpeg' }],
  [/^GIF8[79]a/, { name: 'GIF image', image: 'image/gif' }],
  [/^RIFF.{4}WEBP/s, { name: 'WebP image', image: 'image/webp' }],
  [/^.{4}ftypavi[fs]/s, { name: 'AVIF image', image: 'image/avif' }],
  [/^BM.{4}\0{4}/s, { name: 'BMP image', image: 'image/bmp' }],
  [/^\0\0\cA\0[^\0]\0/, { name: 'Icon', image: 'image/x-icon' }],
  [/^PK(?:\cC\cD|\cE\cF)/, { name: 'Zip archive', archive: true }],
  [/^.{257}ustar/s, { name: 'Tar archive', archive: true }],
  [/^\x1f\x8b/, { name: 'gzip data', archive: true }],
  [/^BZh\d1AY/, { name: 'bzip2 data', archive: true }],
  [/^\xfd7zXZ/, { name: 'xz data', archive: true }],
  [/^\(\xb5\/\xfd/, { name: 'Zstandard data', archive: true }],
  [/^\x7fELF/, { name: 'ELF program or library' }],
  [/^MZ/, { name: 'Windows program or library' }],
  [/^[\xce\xcf]\xfa\xed\xfe|^\xca\xfe\xba\xbe\0\0\0[\cA-\cP]/, { name: 'Mach-O program or library' }],
  [/^\xca\xfe\xba\xbe/, JAVA_CLASS],
  [/^\0asm/, { name: 'WebAssembly module' }],
  [/^!<arch>\n/, { name: 'Static library' }],
  [/^.[\n-\cO]\r\n[\0-\cC]\0\0\0/s, { name: 'Compiled Python' }],
  [/^\x80[\cB-\cE]/, { name: 'Python pickle' }],
  [/^%PDF-/, { name: 'PDF document' }],
  [/^SQLite format 3/, { name: 'SQLite database' }],
  [/^(?:wOF[F2]|OTTO|\0\cA\0\0\0)/, { name: 'Font' }],
];

export const typeOf = oncePer((entry: Entry): FileType => {
  const start = (entry.deflated ? bytesOf(entry) : readSpan(entry.span, 0, KIB)).toString('latin1', 0, KIB);
  const known = TYPES.find(([pattern]) => pattern.test(start))?.[1];
  if (known) return known;
  return /\.svg$/i.test(entry.path) && entry.kind !== 'symlink'
    ? { name: 'SVG image', image: 'image/svg+xml' }
    : { name: 'Data' };
});

/** A data address has no origin, and in an `<img>` an SVG runs no script and loads nothing. */
export function imageAddressOf(entry: Entry | null): string | null {
  const media = entry && typeOf(entry).image;
  if (!media) return null;
  if (entry.size > MAX_IMAGE_BYTES) throw new TareError(`An image over ${formatBytes(MAX_IMAGE_BYTES)} is not drawn.`);
  return `data:${media};base64,${bytesOf(entry).toString('base64')}`;
}
