import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { releaseStore } from '../../../../../app/core/archive/byte-store';
import { readFolder } from '../../../../../app/core/archive/folder';
import { isCommand } from '../../../../../app/cli/is-command';
import { createProgram, runProgram } from '../../../../../app/cli/program';
import { classify } from '../../../../../app/core/diff/pair';
import { PROJECT_ROOT } from '../../../../../app/platform/paths';
import { sandboxRemedy } from '../../../../../app/platform/system/sandbox';
import { installSystemPackages } from '../../../../../app/platform/system/system-packages';
import { renameWhenFree } from '../../../../../app/platform/store/replace-file';
import { peerDependencies } from '../../../../../package.json';
import { zip } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { hashOf } from '../../../../fixtures/ecosystems';
import { serve, stopServers } from '../../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../../fixtures/scratch';

afterAll(stopServers);

const onLinux = test.runIf(process.platform === 'linux');
const script = (content) => ({ content: `#!/bin/sh\n${content}\n`, executable: true });

onLinux("a system without user namespaces gets the command that mends Chromium's helper", () => {
  const electron = join(folderOf({ 'chrome-sandbox': '' }), 'electron');
  const settings = (value) => folderOf({ 'kernel/apparmor_restrict_unprivileged_userns': `${value}\n` });
  expect(sandboxRemedy(electron, settings(1))).toMatch(/sudo chown root:root '.*chrome-sandbox' && sudo chmod 4755/);
  expect(sandboxRemedy(electron, settings(0))).toBeNull();
});

onLinux("Electron is downloaded into the user's cache through a proxy, and a failure gives its cause", async () => {
  const name = `electron-v${peerDependencies.electron}-linux-${process.arch}.zip`;
  const archive = saved(name, zip({ electron: 'program', version: peerDependencies.electron }));
  const mirror = await serve(({ url }, response) =>
    response.end(url.endsWith('.zip') ? readFileSync(archive) : `${hashOf(archive)} *${name}\n`),
  );
  const proxy = await serve((_, response) => response.writeHead(502).end());
  const cache = scratchFolder();
  const env = { XDG_CACHE_HOME: cache, ELECTRON_MIRROR: `${mirror.origin}/`, electron_use_remote_checksums: '1' };
  await proxy.stop();
  expect(await tare(['--download-electron'], { env: { ...env, HTTP_PROXY: proxy.origin } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`ECONNREFUSED ${new URL(proxy.origin).host}`),
  });
  expect(mirror.requests).toEqual([]);
  expect(await tare(['--download-electron'], { env })).toMatchObject({ code: 0 });
  expect(readFileSync(join(cache, `tare/electron-${peerDependencies.electron}/dist/electron`), 'utf8')).toBe('program');
});

onLinux('the fallback Electron is announced, with the way back', async ({ skip }) => {
  skip(!process.env.TARE_TEST_ELECTRON.includes('electron-41'), "Electron's own download is in use");
  const cache = folderOf({ 'tare/electron-41.1.0/electron': script('true') });
  expect(await tare([], { env: { XDG_CACHE_HOME: cache, DISPLAY: 'none' } })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/fallback Electron 41.*--download-electron/),
  });
});

onLinux('system libraries are not installed without consent', () => {
  vi.stubEnv('PATH', `${folderOf({ 'apt-get': script('true') })}:${process.env.PATH}`);
  expect(() =>
    installSystemPackages(
      ['a'],
      'It is missing',
      () => {},
      () => false,
    ),
  ).toThrow('sudo apt-get install -y a');
  vi.unstubAllEnvs();
});

onLinux('the packaged app starts every command without a display', () => {
  const launcher = { content: readFileSync(join(PROJECT_ROOT, 'build/launcher.sh')), executable: true };
  const folder = folderOf({ tare: launcher, 'tare-app': script('echo "$@"') });
  const started = (argument) => execFileSync(join(folder, 'tare'), [argument], { encoding: 'utf8' });
  for (const name of [...createProgram().commands.map((command) => command.name()), '--help', '--version', 'dif']) {
    expect(started(name)).toMatch(new RegExp(`--ozone-platform=headless .*-- ${name}\n`));
    expect(isCommand(name)).toBe(true);
  }
  expect(started('old.tgz')).not.toContain('headless');
});

test("a failure keeps its exit code where `exit` returns, as Electron's does", async ({ onTestFinished }) => {
  onTestFinished(() => {
    vi.restoreAllMocks();
    process.exitCode = undefined;
  });
  for (const method of ['exit', 'on']) vi.spyOn(process, method).mockImplementation(() => process);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  await runProgram(createProgram(), ['diff', 'missing.tgz', 'gone.tgz']);
  expect(process.exitCode).toBe(2);
});

test('on Windows, a rename waits for a scanner to let go', () => {
  const held = Object.assign(new Error('held'), { code: 'EPERM' });
  const rename = vi.fn().mockImplementationOnce(() => {
    throw held;
  });
  renameWhenFree('a', 'b', 'win32', rename);
  expect(rename).toHaveBeenCalledTimes(2);
});

onLinux("on Windows, a folder's files do not differ by their executable bit", () => {
  const packed = readFolder(folderOf({ run: { content: 'x', executable: true } }));
  const folders = ['win32', 'linux'].map((platform) => readFolder(folderOf({ run: 'x' }), platform));
  expect(folders.map(({ entries }) => classify({ old: packed.entries[0], new: entries[0] }).status)).toEqual([
    'unchanged',
    'changed',
  ]);
  [packed, ...folders].flatMap(({ stores }) => stores).forEach(releaseStore);
});

onLinux('Electron gets the sides after two dashes, without which it exits on Windows', async () => {
  const env = { ELECTRON_OVERRIDE_DIST_PATH: folderOf({ electron: script('echo "$@"') }), DISPLAY: 'none' };
  const { stdout } = await tare(['npm:a@1', '--lang=de', '@2'], { env });
  expect(stdout).toMatch(/ --lang=de -- npm:a@1 @2\n$/);
});
