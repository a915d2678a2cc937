import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { findEditor, launchEditor } from '../../../../../app/platform/system/editor';
import { folderOf } from '../../../../fixtures/scratch';

afterEach(() => vi.unstubAllEnvs());

const program = { content: '', executable: true };

test('on Windows an editor is its batch file, on the PATH or where it is installed', async () => {
  const folder = folderOf({ code: program, 'code.cmd': program, 'Sublime Text/subl.exe': program });
  vi.stubEnv('PATH', folder);
  vi.stubEnv('ProgramFiles', folder);
  expect(await findEditor('code', 'win32')).toBe(join(folder, 'code.cmd'));
  expect(await findEditor(join(folder, 'code'), 'win32')).toBe(join(folder, 'code.cmd'));
  expect(await findEditor('subl', 'win32')).toBe(join(folder, 'Sublime Text/subl.exe'));
});

test.skipIf(process.platform === 'win32')("on macOS an editor is found without the shell's PATH", async () => {
  const path = 'Applications/Zed.app/Contents/MacOS/cli';
  const home = folderOf({ [path]: program });
  vi.stubEnv('PATH', '');
  vi.stubEnv('HOME', home);
  expect(await findEditor('zed', 'darwin')).toBe(join(home, path));
});

test('an editor that is missing is an error', async () => {
  await expect(launchEditor('no-such-editor', [])).rejects.toThrow('it was not found');
});
