// Lists and reads a project's source files. None of their text is stored or sent anywhere.
import { type Dirent, closeSync, openSync, readFileSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { FileTree } from '../../languages/loading';
import { TareError, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { REVIEW_FILE } from '../../model/upgrades';
import { cacheNameFor } from '../../platform/store/cache';

const INSTALLED =
  /^(?:node_modules|bower_components|site-packages|__pycache__|__pypackages__|\.(?:git|hg|svn|yarn|tox|nox))$/;
/** A folder that holds one of these is a virtual environment, a cache, or Go's copies of its dependencies. */
const MARKS_INSTALLED = /^(?:pyvenv\.cfg|conda-meta|CACHEDIR\.TAG)$/;
/** Files are kept up to here, since the search for a project's own re-exports goes over them again. */
const MAX_KEPT_BYTES = 256 * MIB;

/** Files are read into blocks of this size. A buffer for each would cost as much as the reading. */
const BLOCK_BYTES = 32 * MIB;

/** The rules of one .gitignore, and of those around it. */
interface Rules {
  prefix: string;
  own: Ignore;
  outer: Rules | null;
}

function isIgnored(path: string, innermost: Rules | null): boolean {
  for (let rules = innermost; rules; rules = rules.outer) {
    const { ignored, unignored } = rules.own.test(path.slice(rules.prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The folder's real path. It throws, with the cause, for anything that is no folder. */
export function checkedFolder(folder: string): string {
  try {
    if (!statSync(folder).isDirectory()) throw new TareError('it is a file, not a folder');
    readdirSync(folder);
    return realpathSync(folder);
  } catch (error) {
    throw new TareError(`the project ${folder} cannot be read: ${causeOf(error)}`, { cause: error });
  }
}

export class ProjectFolder {
  readonly name: string;
  /** What could not be read, by path. A folder's ends with a slash. */
  readonly unread = new Map<string, string>();
  readonly linksOut: string[] = [];
  /** Matching a path is slow, so a file meets its rules only when it matters. */
  private readonly rulesByFile = new Map<string, Rules | null>();
  readonly files = new FileTree(null, this.rulesByFile, (path) => this.text(path), true);
  private readonly contents = new Map<string, Buffer>();
  readonly root: string;
  private kept = 0;
  private room: Buffer = Buffer.alloc(0);

  constructor(folder: string) {
    this.root = checkedFolder(folder);
    this.name = basename(this.root);
    const pending: [prefix: string, rules: Rules | null][] = [['', null]];
    for (const [prefix, outer] of pending) {
      const entries = this.entriesIn(prefix);
      if (prefix !== '' && entries.some(({ name }) => MARKS_INSTALLED.test(name))) continue;
      const hasFile = (wanted: string) => entries.some((entry) => entry.name === wanted && entry.isFile());
      const patterns = hasFile('.gitignore') && this.read(`${prefix}.gitignore`)?.toString();
      const rules = patterns
        ? { prefix, own: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns), outer }
        : outer;
      for (const entry of entries) {
        const path = prefix + entry.name;
        if (entry.isFile()) this.rulesByFile.set(path, rules);
        else if (INSTALLED.test(entry.name) || isIgnored(`${path}/`, rules)) continue;
        else if (entry.isSymbolicLink() && this.leadsOut(path)) this.linksOut.push(path);
        else if (entry.isDirectory() && !(entry.name === 'vendor' && (hasFile('go.mod') || hasFile('Cargo.toml'))))
          pending.push([`${path}/`, rules]);
      }
    }
  }

  private entriesIn(prefix: string): Dirent[] {
    try {
      return readdirSync(`${this.root}/${prefix}`, { withFileTypes: true });
    } catch (error) {
      this.unread.set(prefix, causeOf(error));
      return [];
    }
  }

  /** A link within the folder leads to something that is read in its own place. */
  private leadsOut(path: string): boolean {
    try {
      return !`${realpathSync(join(this.root, path))}${sep}`.startsWith(this.root + sep);
    } catch {
      return false;
    }
  }

  private read(path: string): Buffer | null {
    let fd: number | undefined;
    try {
      if (this.room.length < MIB) this.room = Buffer.allocUnsafeSlow(BLOCK_BYTES);
      fd = openSync(`${this.root}/${path}`, 'r');
      // A regular file gives fewer bytes than were asked for only at its end.
      const size = readSync(fd, this.room, 0, this.room.length, 0);
      if (size === this.room.length) return readFileSync(fd);
      const bytes = this.room.subarray(0, size);
      this.room = this.room.subarray(size);
      return bytes;
    } catch (error) {
      if (!this.isIgnored(path)) this.unread.set(path, causeOf(error));
      return null;
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  isIgnored(path: string): boolean {
    return isIgnored(path, this.rulesByFile.get(path) ?? null);
  }

  /** Changes whenever one of its files is written, added or removed. A verdict changes no code. */
  stamp(): string {
    const stateOf = (path: string) => {
      const { size, mtimeMs, ctimeMs } = statSync(`${this.root}/${path}`, { throwIfNoEntry: false }) ?? {};
      return [path, size, mtimeMs, ctimeMs];
    };
    const paths = [...this.rulesByFile.keys()].filter((path) => path !== REVIEW_FILE);
    return cacheNameFor(this.root, paths.map(stateOf), [...this.unread], this.linksOut);
  }

  /** Ignored ones among them, too. */
  pathsLike(pattern: RegExp): string[] {
    return [...this.rulesByFile.keys()].filter((path) => pattern.test(path));
  }

  /** Most files are only searched for a name, and never decoded. */
  bytes(path: string): Buffer | null {
    const known = this.contents.get(path);
    if (known) return known;
    const bytes = this.rulesByFile.has(path) ? this.read(path) : null;
    if (bytes && (this.kept += bytes.length) <= MAX_KEPT_BYTES) this.contents.set(path, bytes);
    return bytes;
  }

  text(path: string): string | null {
    return this.bytes(path)?.toString() ?? null;
  }
}
