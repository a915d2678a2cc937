import { TareError } from '../../model/errors';
import { MIB } from '../../model/limits';
import type { Oddity } from '../../model/report';
import { type Span, chunksOf, readSpan, spanOfBytes } from './byte-store';
import type { Archive, Entry } from './entry';
import { decodeName, tidyPath } from './names';
import { entryQuota } from './quota';
import { BLOCK, type Overrides, type TarHeader, hasValidChecksum, parseHeader, parsePax, untilNul } from './tar-header';

const ZEROS = Buffer.alloc(MIB);
const EXTENSION_TYPES = 'xXgLK';
const BODILESS_TYPES = '123456';
const SPECIAL_TYPES: Record<string, string> = { 3: 'a character device', 4: 'a block device', 6: 'a named pipe' };

export const isZero = (bytes: Buffer): boolean => bytes.equals(ZEROS.subarray(0, bytes.length));
const padded = (size: number): number => Math.ceil(size / BLOCK) * BLOCK;

/** Walks a tar's headers while its bytes are still arriving, so that a size past the limit stops the inflating. */
export class TarWalker {
  private readonly entries: Entry[] = [];
  private readonly oddities: Oddity[] = [];
  private readonly admit = entryQuota();
  /** The entries by name, for hard links: built when the first one is met. */
  private targets = new Map<string, Entry>();
  private indexed = 0;
  private overrides: Overrides | null = null;
  private position = 0;
  private zeroBlocks = 0;

  /** Reads the headers that lie whole in `tar`, which is the same span on every call, only longer. */
  advance(tar: Span): void {
    while (this.zeroBlocks < 2 && this.position + BLOCK <= tar.length) {
      const block = readSpan(tar, this.position, BLOCK);
      if (block[0] === 0 && isZero(block)) {
        this.zeroBlocks++;
        this.position += BLOCK;
      } else if (!this.readHeader(tar, block)) return;
    }
  }

  finish(tar: Span): Archive {
    this.advance(tar);
    const stoppedInBlock = this.zeroBlocks === 0 && tar.length !== this.position;
    if (stoppedInBlock || this.overrides) {
      const last = this.entries.at(-1);
      throw new TareError(`it is truncated${last ? ` at the entry ${last.path}` : ''}`);
    }
    const rest = { ...tar, offset: tar.offset + this.position, length: Math.max(0, tar.length - this.position) };
    if (this.zeroBlocks === 0) {
      this.odd('no-end-marker', null, 'The archive has no end marker, so it may have been cut short.', false);
    }
    for (const chunk of chunksOf(rest)) {
      if (isZero(chunk)) continue;
      this.odd('extra-data', null, 'There is data after the end marker. Installers ignore it; it is not shown.', false);
      break;
    }
    return { format: 'tar', entries: this.entries, oddities: this.oddities, notes: [], stores: [] };
  }

  /** Returns false when the header needs bytes that have not arrived. */
  private readHeader(tar: Span, block: Buffer): boolean {
    if (!hasValidChecksum(block)) {
      throw new TareError(`it is corrupt (the tar header at byte ${this.position} has a wrong checksum)`);
    }
    const own = parseHeader(block);
    const isExtension = EXTENSION_TYPES.includes(own.type);
    const header = isExtension ? own : { ...own, ...this.overrides };
    if (Number.isNaN(header.size) || (isExtension && header.size > MIB)) {
      throw new TareError(`it is corrupt (the tar header at byte ${this.position} has an impossible size)`);
    }
    const start = this.position + BLOCK;
    if (isExtension && start + header.size > tar.length) return false;

    if (this.zeroBlocks > 0) {
      this.odd('extra-data', null, 'Entries follow a lone zero block: npm reads them, Python stops before them.', true);
      this.zeroBlocks = 0;
    }
    const length = BODILESS_TYPES.includes(header.type) ? 0 : header.size;
    const body = { store: tar.store, offset: tar.offset + start, length };
    this.admit(header.path, length);
    if (isExtension) this.extend(header.type, readSpan(body));
    else this.add(header, body, own.size);
    this.position = start + padded(length);
    return true;
  }

  private extend(type: string, body: Buffer): void {
    if (type === 'L') this.overrides = { ...this.overrides, path: decodeName(untilNul(body)) };
    else if (type === 'K') this.overrides = { ...this.overrides, link: untilNul(body) };
    else if (type !== 'g') this.overrides = { ...this.overrides, ...parsePax(body) };
    else if (Object.keys(parsePax(body)).length > 0) {
      this.odd('header-mismatch', null, 'A global header sets a name or size, which only some readers obey.', true);
    }
  }

  private add(header: TarHeader & Overrides, body: Span, ownSize: number): void {
    const { path, type } = header;
    this.overrides = null;
    if (type === 'S' || header.sparse)
      throw new TareError(`the entry ${path} is a sparse file, which Tare cannot read`);
    // A pax size is meant for what the header's 11 octal digits cannot hold.
    if (ownSize !== header.size && header.size < 8 ** 11) {
      this.odd(
        'header-mismatch',
        path,
        'Its two headers give different sizes, so readers split the archive differently.',
        true,
      );
    }
    const executable = (header.mode & 0o100) !== 0;
    if (type === '5' || path.endsWith('/')) {
      if (body.length > 0) this.odd('special', path, 'This folder entry holds data, which is not shown.', true);
    } else if (type === '1') {
      this.addHardLink(path, decodeName(header.link));
    } else if (type === '2') {
      const span = spanOfBytes(header.link);
      this.entries.push({ path, kind: 'symlink', executable: false, size: span.length, span, deflated: null });
    } else if (type in SPECIAL_TYPES) {
      this.odd('special', path, `It is ${SPECIAL_TYPES[type]}, which has no content to compare.`, false);
    } else {
      if (type !== '0' && type !== '7')
        this.odd('special', path, 'Its type is unknown: Python unpacks it, npm does not.', true);
      this.entries.push({ path, kind: 'file', executable, size: body.length, span: body, deflated: null });
    }
  }

  private addHardLink(path: string, targetName: string): void {
    for (const entry of this.entries.slice(this.indexed)) this.targets.set(tidyPath(entry.path), entry);
    this.indexed = this.entries.length;
    const target = this.targets.get(tidyPath(targetName));
    if (target) {
      this.admit(path, target.size);
      this.entries.push({ ...target, path, kind: target.kind === 'symlink' ? 'symlink' : 'hardlink' });
      return;
    }
    const span = spanOfBytes(Buffer.from(targetName));
    this.entries.push({ path, kind: 'hardlink', executable: false, size: span.length, span, deflated: null });
    this.odd(
      'link',
      path,
      'It is a hard link to a file that the archive lacks. The name of that file is shown.',
      false,
    );
  }

  private odd(kind: Oddity['kind'], path: string | null, message: string, ambiguous: boolean): void {
    this.oddities.push({ kind, path, message, ambiguous });
  }
}
