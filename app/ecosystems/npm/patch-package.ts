// patch-package edits installed packages after any client's install, by the files in the project's `patches` folder.
import { groupedBy } from '../../model/multimap';
import type { LockFormat } from '../lock-format';
import { entriesOf } from '../manifest';
import { patchAt, projectManifest } from './lock-sources';

const FOLDER = 'patches';
/** One of a sequence, or one for a nested copy, has more parts. It is shown as a change of a file. */
const PATCH_NAME = /^((?:@[^+]+\+)?[^+]+)\+(\d[^+]*?)(?:\.dev)?\.patch$/;
const FILE_HEADER = /^(?:diff --git|---|\+\+\+|rename (?:from|to)) .*/gm;

export const withPatchPackage = (format: LockFormat): LockFormat => ({
  ...format,
  read(lock) {
    const contents = format.read(lock);
    const named = lock.filesIn(FOLDER).flatMap((file) => {
      const [, name, version] = PATCH_NAME.exec(file) ?? [];
      return name ? { file, name: name.replace('+', '/'), version } : [];
    });
    const scripts = named.length > 0 ? entriesOf(projectManifest(lock.companion)?.scripts) : [];
    if (!scripts.some(([, command]) => /\bpatch-package\b/.test(String(command)))) return contents;
    const copies = groupedBy(contents.entries, ({ name }) => name);
    for (const [name, [only, ...others]] of groupedBy(named, (each) => each.name)) {
      const all = copies.get(name) ?? [];
      // It patches the copy at the top of node_modules, and only warns if that is at another version.
      const copy = all.find(({ direct }) => direct) ?? all.find(({ version }) => version === only!.version) ?? all[0];
      const patch = copy && others.length === 0 && patchAt(`${FOLDER}/${only!.file}`, lock.companion);
      if (!patch) continue;
      const text = patch.text.replace(FILE_HEADER, (line) => line.replaceAll(`node_modules/${name}/`, ''));
      copy.patch ??= { ...patch, text };
    }
    return contents;
  },
});
