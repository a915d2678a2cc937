// The files beside the lockfiles that decide what is installed: manifests, settings, patches and submodules.
import { createHash } from 'node:crypto';
import { join, posix } from 'node:path';
import { ECOSYSTEMS, ecosystemLocking } from '../ecosystems';
import { type InstallFile, type InstallFileContents, termsOf, wholeText } from '../ecosystems/install-terms';
import { lazily } from '../languages/lookups';
import { causeOf } from '../model/errors';
import { groupedBy } from '../model/multimap';
import type { Side, Sides } from '../model/report';
import { NO_ECOSYSTEM } from '../model/upgrades';
import type { PlannedUpgrade, QueuePlan } from '../platform/store/planned-upgrade';
import type { Consent } from '../registry/sources';
import { declaredRows } from './declared-rows';
import { OTHER_LOCKFILE } from './find-lockfiles';
import { blobsAt, changedBetween, submodulesIn } from './git';
import { type Lockfile, decode } from './lockfile';
import { accountedBy } from './rows';
import { type Cause, changeRow, changedTerms, termRows } from './term-rows';
import type { ProjectTree } from './working-tree';

/** A lockfile of the project, which is read when it is first needed. Null on a side that lacks it, or cannot read it. */
export interface ProjectLock {
  path: string;
  isChanged: boolean;
  read(): Promise<Sides<Lockfile | null>>;
}

export interface OtherFile extends Sides<string | null> {
  path: string;
  ecosystem: string;
  read: InstallFile['read'];
}

const UNREAD_LOCKFILE: Cause = {
  rule: 'unread-lockfile',
  level: 'high',
  message: 'It has changed, and Tare does not read this kind of lockfile.',
};
const GONE: Cause = {
  rule: 'lockfile-removed',
  level: 'high',
  message: 'The lockfile is gone and its manifest is not, so an install now takes whatever the ranges allow.',
};

const SUBMODULE: Cause = {
  rule: 'submodule-changed',
  level: 'high',
  message: 'This submodule is at another commit, which may install other packages. Run Tare in it to list them.',
};

/** Bytes that are no text stand for themselves by their digest. */
function textOf(bytes: Buffer | null): string | null {
  const text = bytes && decode(bytes);
  return text && /[\0\ufffd]/.test(text)
    ? `${createHash('sha256').update(bytes!).digest('hex')}\n${text.replaceAll('\0', '')}`
    : text;
}

function readData(text: string): InstallFileContents {
  return { terms: termsOf(JSON.parse(text), []) };
}

function contentsOf(file: OtherFile, side: Side): InstallFileContents {
  const text = file[side];
  try {
    return text === null ? { terms: [] } : file.read(text);
  } catch {
    return { terms: [wholeText(text!)] };
  }
}

async function installFiles(): Promise<(InstallFile & { ecosystem: string })[]> {
  const all = ECOSYSTEMS.map(async ({ id, project }) =>
    ((await project?.installFiles?.()) ?? []).map((file) => ({ ...file, ecosystem: id })),
  );
  return (await Promise.all(all)).flat();
}

/** Each such file on both sides. `others` are the lockfiles that Tare does not read. */
export async function readOtherFiles(
  plan: QueuePlan,
  { folder, commit, trees }: { folder: string; commit: string; trees: Sides<ProjectTree> },
  others: string[],
): Promise<OtherFile[]> {
  const kinds = await installFiles();
  const unread = new Set(others);
  const found = [...new Set([...trees.old.paths, ...trees.new.paths])].toSorted().flatMap((path) => {
    const kind = unread.has(path)
      ? { ecosystem: NO_ECOSYSTEM, read: readData }
      : kinds.find((each) => each.path.test(path));
    return kind ? { path, ecosystem: kind.ecosystem, read: kind.read } : [];
  });
  const blobs = blobsAt(
    folder,
    commit,
    found.map(({ path }) => path),
  );
  return found.flatMap((file, at) => {
    try {
      return { ...file, old: textOf(blobs[at]!), new: textOf(trees.new.read(file.path)) };
    } catch (error) {
      plan.unread.push(`${file.path}: ${causeOf(error)}`);
      return [];
    }
  });
}

const foldersAbove = (path: string): string[] =>
  path === '.' ? [] : [posix.dirname(path), ...foldersAbove(posix.dirname(path))];

/** The nearest lockfile that has the manifest's folder among its members. A list of requirements serves no manifest. */
async function locksServing(file: OtherFile, locks: ProjectLock[]): Promise<Sides<Lockfile | null>> {
  const serving: Sides<Lockfile | null> = { old: null, new: null };
  for (const lock of locks) {
    const read = await lock.read();
    const member = posix.relative(posix.dirname(lock.path), posix.dirname(file.path)) || '.';
    for (const side of ['old', 'new'] as const)
      if (member === '.' || read[side]?.members.includes(member))
        serving[side] ??= read[side]?.format ? read[side] : null;
  }
  return serving;
}

/** Adds a row for each change in these files that the rows so far do not account for. */
export async function addOtherFiles(
  plan: QueuePlan,
  files: OtherFile[],
  locks: ProjectLock[],
  { folder, consent }: { folder: string; consent: Consent },
): Promise<void> {
  const byFolder = groupedBy(locks, ({ path }) => posix.dirname(path));
  const locksAbove = ({ path, ecosystem }: OtherFile) =>
    foldersAbove(path)
      .flatMap((each) => byFolder.get(each) ?? [])
      .filter((lock) => {
        const { id, project } = ecosystemLocking(posix.basename(lock.path)) ?? {};
        return id === ecosystem && !project?.servesAll?.test(lock.path);
      });
  const lockRows = groupedBy(plan.rows, ({ upgrade }) => upgrade.lockfile);
  const patchesOn = (side: Side) =>
    new Set(
      plan.rows.flatMap(({ patches, upgrade }) =>
        patches?.[side] ? posix.join(posix.dirname(upgrade.lockfile), patches[side].path) : [],
      ),
    );
  const shown = { old: patchesOn('old'), new: patchesOn('new') };
  const unlocked = new Set<Lockfile>();
  const namesOn = (side: Side) =>
    lazily(() => new Set(files.map((file) => `${file.ecosystem} ${contentsOf(file, side).name}`)));
  const ownNames = { old: namesOn('old'), new: namesOn('new') };

  for (const file of files) {
    const { path, ecosystem } = file;
    const above = locksAbove(file);
    if (
      shown[file.new === null ? 'old' : 'new'].has(path) ||
      (file.old === file.new && !above.some(({ isChanged }) => isChanged))
    )
      continue;
    const contents = { old: contentsOf(file, 'old'), new: contentsOf(file, 'new') };
    const changes = changedTerms({ old: contents.old.terms, new: contents.new.terms });
    const near: PlannedUpgrade[] = [path, ...above.map((lock) => lock.path)].flatMap(
      (each) => lockRows.get(each) ?? [],
    );
    if (ecosystem === NO_ECOSYSTEM) {
      if (changes.length > 0) plan.rows.push(await changeRow(ecosystem, path, UNREAD_LOCKFILE, changes));
      continue;
    }
    const declarations = { old: contents.old.declarations ?? [], new: contents.new.declarations ?? [] };
    // A manifest that is gone takes its settings with it.
    const isGone = file.new === null && contents.old.name !== undefined && above.every(({ isChanged }) => isChanged);
    if (!isGone) plan.rows.push(...(await termRows(ecosystem, path, changes, accountedBy(near))));
    if (declarations.old.length + declarations.new.length === 0) continue;
    const elsewhere = new Set(
      near.flatMap(({ upgrade, requests }) => (requests || upgrade.new === null ? [] : upgrade.name)),
    );
    const serving = await locksServing(file, above);
    if (serving.old?.packages.length && !serving.new && declarations.new.length > 0 && !unlocked.has(serving.old)) {
      unlocked.add(serving.old);
      const change = { path: ['lockfile'], value: serving.old.format!, side: 'old' as const };
      plan.rows.push(await changeRow(ecosystem, path, GONE, [change]));
    }
    const manifest = { ecosystem, path, declarations, folder: join(folder, posix.dirname(path)) };
    plan.rows.push(
      ...(await declaredRows(
        { ...manifest, locks: serving },
        {
          consent,
          isOwn: (name, side) => ownNames[side]().has(`${ecosystem} ${name}`),
          hasRow: (name) => elsewhere.has(name),
        },
      )),
    );
  }
}

/** A submodule is silent only where it has both commits, and no file that decides an install differs between them. */
export async function addSubmodules(plan: QueuePlan, folder: string, commit: string): Promise<void> {
  const kinds = await installFiles();
  const decides = (path: string) =>
    ecosystemLocking(posix.basename(path)) ?? (OTHER_LOCKFILE.test(path) || kinds.some((each) => each.path.test(path)));
  const before = submodulesIn(folder, commit);
  for (const [path, now] of submodulesIn(folder, null)) {
    const was = before.get(path);
    if (was === now || changedBetween(join(folder, path), was, now)?.some(decides) === false) continue;
    const changes = changedTerms({ old: termsOf(was, ['commit']), new: termsOf(now, ['commit']) });
    plan.rows.push(await changeRow(NO_ECOSYSTEM, path, SUBMODULE, changes));
  }
}
