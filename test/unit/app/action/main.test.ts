import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { PROJECT_ROOT } from '../../../../app/platform/paths';
import { BOT, commandsIn, pullRequestCheckout, runAction, startGitHub } from '../../../fixtures/action';
import { npmPackage } from '../../../fixtures/archives';
import { startRegistry } from '../../../fixtures/registry-server';
import { scratchFolder } from '../../../fixtures/scratch';
import { branchOf, gitIn, integrityOf, packageLock } from '../../../fixtures/upgrades';

const ODD_PATH = 'src/a) [b](c) `d`, 50%0A|#?::e ##[error]f.ts';
const QUOTED = 'onlyInTheProject';
const DECLARATIONS = {
  '1.0.0': 'export function open(mode: string): void;\n',
  '2.0.0': 'export function open(mode: number): void;\n',
};

/** A pull request that upgrades `plain`, in the folder `web` of its repository. */
async function scene(files = {}, to = '2.0.0') {
  const [registry, host] = [await startRegistry(), await startGitHub()];
  const lock = (version) => {
    const archive = npmPackage('plain', version, { 'index.d.ts': DECLARATIONS[version], 'index.js': '' });
    const integrity = integrityOf(readFileSync(registry.publish(archive, 'plain', version)));
    return { 'web/package-lock.json': packageLock([['plain', version, { integrity }]]) };
  };
  const manifest = { 'web/package.json': '{ "dependencies": { "plain": "*" } }' };
  const workspace = pullRequestCheckout(branchOf({ ...manifest, ...files, ...lock('1.0.0') }, { ...lock(to), x: '' }));
  const installed = scratchFolder();
  mkdirSync(join(installed, 'node_modules'));
  symlinkSync(PROJECT_ROOT, join(installed, 'node_modules/tare'), 'junction');
  const run = (inputs = {}, options = {}) =>
    runAction(host, workspace, { installed, env: registry.env, inputs: { project: 'web', ...inputs }, ...options });
  return { registry, host, workspace, run };
}

describe.skipIf(process.platform === 'win32')('the GitHub Action', () => {
  it('fails the gate, marks and links the broken line, and keeps one comment', async () => {
    const { registry, host, workspace, run } = await scene({
      'web/tsconfig.json': '{ "compilerOptions": { "strict": true } }',
      [`web/${ODD_PATH}`]: `import { open } from 'plain';\ntype ${QUOTED} = 'a' | 'b';\nexport const f = (x: ${QUOTED}) => open(x);\n`,
    });
    const first = await run();
    expect(first.code).toBe(1);
    const commands = commandsIn(first.log);
    expect(commands.filter(({ level }) => level !== 'error')).toEqual([]);
    expect(commands[0]).toMatchObject({ title: 'Breaks with plain 1.0.0 → 2.0.0', file: `web/${ODD_PATH}`, line: '3' });
    expect(commands[0].message).toContain('TS2345');
    expect(first.log + first.summary).not.toMatch(new RegExp(`${QUOTED}|is not assignable`));

    const links = [...marked.parse(first.summary).matchAll(/<a href="(.*?)"/g)].map(([, href]) => new URL(href));
    expect(links.map(({ pathname, hash }) => [decodeURIComponent(pathname), hash])).toEqual([
      [`/acme/shop/blob/${gitIn(workspace, 'rev-parse', 'HEAD')}/web/${ODD_PATH}`, '#L3'],
      ['/acme/shop/actions/runs/99', ''],
    ]);
    expect(first.summary).toContain('The gate (`high`, `breaking`) **fails**, for 1 reason.');
    expect(host.comments).toEqual([{ id: 1, user: BOT, body: expect.stringContaining(first.summary) }]);
    expect(gitIn(workspace, 'status', '--porcelain', '--ignored')).toBe('');

    // Someone has copied the comment, marker and all, and the Action's own is now on the second page.
    const copies = Array.from({ length: 100 }, (_, at) => ({
      id: 100 + at,
      body: host.comments[0].body,
      user: { login: 'ada', type: 'User' },
    }));
    host.comments.unshift(...structuredClone(copies));
    const downloads = () => registry.requests.filter(({ path }) => path.endsWith('.tgz')).length;
    expect(downloads()).toBe(2);
    const second = await run({ 'fail-on': '' });
    expect(second.code).toBe(0);
    expect(commandsIn(second.log)).toMatchObject([{ level: 'warning', line: '3' }]);
    expect(host.comments).toEqual([...copies, { id: 1, user: BOT, body: expect.stringContaining('No gate is set.') }]);
    expect(downloads()).toBe(2);
  });

  it("gives a fork's pull request the summary and the gate, and asks the host nothing", async () => {
    const { host, run } = await scene();
    const { code, summary, log } = await run({ 'fail-on': 'high, unreviewed' }, { head: 'ada/shop' });
    expect([code, host.requests]).toEqual([1, []]);
    expect(summary).toContain('--base origin/main --approve NAME');
    expect(commandsIn(log).map(({ level }) => level)).toEqual(['error', 'notice']);
  });

  it('replaces its answer when a run fails, and lets no refused comment decide the gate', async () => {
    const { host, run } = await scene();
    Object.assign(host, { mayWrite: false, user: { login: 'bo', type: 'User' } });
    const refused = await run();
    expect(refused.code).toBe(0);
    expect(refused.log).toMatch(/^::warning .*pull-requests: write\n$/);
    host.mayWrite = true;
    await run();
    expect((await run({ base: 'origin/none' })).code).toBe(2);
    expect(host.comments).toMatchObject([
      { body: expect.stringMatching(/could not check.*origin\/none has no commit/) },
    ]);
  });

  it('starts no comment where nothing differs, and saves no downloads outside a pull request', async () => {
    const { host, run } = await scene({}, '1.0.0');
    expect(await run()).toMatchObject({ code: 0, summary: expect.stringContaining('No locked package differs') });
    expect(host.comments).toEqual([]);
    const pushed = await run({}, { event: 'push' });
    expect([pushed.code, pushed.ran.at(-1)]).toEqual([0, 'Check the upgrades']);
    const mistyped = await run({ 'fail-on': 'hihg' });
    expect(mistyped).toMatchObject({ code: 2, log: expect.stringContaining('there is no gate hihg') });
  });
});
