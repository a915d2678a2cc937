// Whether one shipped file is what the commit holds.
import { spanOfBytes } from '../../core/archive/byte-store';
import { type Entry, bytesOf, sameBytes, sha256Of, textOf } from '../../core/archive/entry';
import { looksBinary } from '../../core/diff/lines';
import { manifestText } from '../../ecosystems/roots';
import type { PackedFile, Packing, SourceRules } from '../../ecosystems/source-rules';
import { causeOf } from '../../model/errors';
import { KIB, MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import type { SourceFile } from '../../model/repository';

/** The entry itself, unless it is text with CRLF. */
export function withLineFeeds(entry: Entry): Entry {
  const bytes = entry.size <= MAX_WHOLE_FILE_BYTES ? bytesOf(entry) : null;
  if (!bytes?.includes('\r\n') || looksBinary(bytes)) return entry;
  const span = spanOfBytes(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
  return { path: entry.path, kind: entry.kind, executable: entry.executable, size: span.length, span, deflated: null };
}

const pointsTo = (pointer: Entry, entry: Entry) =>
  pointer.size < KIB && /^version \S+git-lfs\S+\noid sha256:(\w+)\n/.exec(textOf(pointer))?.[1] === sha256Of(entry);

export function statusOf(
  entry: Entry,
  source: Entry | null,
  rules: SourceRules,
  packing: Omit<Packing, 'counterpart'>,
): Pick<SourceFile, 'status' | 'explained' | 'remark'> {
  const isAlike = source !== null && (source.kind === 'symlink') === (entry.kind === 'symlink');
  if (isAlike && sameBytes(source, entry)) return { status: 'same', explained: null, remark: null };
  if (isAlike && pointsTo(source, entry))
    return { status: 'same', explained: null, remark: 'The commit holds its SHA-256, for Git LFS.' };
  const status = source ? 'differs' : 'package-only';
  let packed: PackedFile | null | undefined;
  try {
    const counterpart = manifestText(source ?? undefined);
    // One that is too large to be read would pass every check.
    const isReadable = entry.kind !== 'symlink' && (entry.size === 0 || manifestText(entry) !== '');
    packed = isReadable ? rules.checkPacked?.(entry, { ...packing, counterpart }) : null;
  } catch (error) {
    packed = { fault: `It could not be checked: ${causeOf(error).split('\n')[0]}` };
  }
  if (packed && 'fault' in packed) return { status, explained: null, remark: packed.fault };
  if (packed) return { status, explained: 'packing-tool', remark: packed.checked ?? 'It is not checked.' };
  const isEndings = isAlike && sameBytes(withLineFeeds(source), withLineFeeds(entry));
  return { status, explained: isEndings ? 'line-endings' : null, remark: null };
}
