import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { decisionOf } from '../../../../../app/model/upgrades';
import { setReason } from '../../../../../app/platform/store/reviews';
import { planProject } from '../../../../../app/installs/project';
import { runQueue } from '../../../../../app/jobs/queue/run';
import { startThreads } from '../../../../../app/jobs/queue/threads';
import { QueueVerdicts } from '../../../../../app/jobs/reviews/verdicts';
import { tare } from '../../../../fixtures/cli';
import { stopServers } from '../../../../fixtures/registry-server';
import { scratchFolder } from '../../../../fixtures/scratch';
import { branchOf, commitAll, gitIn, upgradeScene } from '../../../../fixtures/upgrades';

const { registry, before, after } = await upgradeScene();
const stop = new AbortController();
const runJob = startThreads(stop.signal);
afterAll(() => (stop.abort(), stopServers()));
afterEach(() => void vi.unstubAllEnvs());

let folder;
beforeEach(() => {
  for (const [name, value] of Object.entries({ ...registry.env, TARE_HOME: scratchFolder() })) vi.stubEnv(name, value);
  registry.intercept = undefined;
  folder = realpathSync(branchOf({ 'package-lock.json': before }, { 'package-lock.json': after }));
});

const path = () => join(folder, 'tare-reviews.toml');
const text = () => readFileSync(path(), 'utf8');
const inFile = () =>
  parse(text()).reviews.map(({ reviewer, decision, note }) => [reviewer.split(' ')[0], decision, note]);
const commandLine = (...options) => tare(['upgrades', '--base', 'main', ...options], { cwd: folder });

async function asColleague(...options) {
  const become = (name) =>
    ['name', 'email'].forEach((key, at) => gitIn(folder, 'config', `user.${key}`, name + ['', '@example.invalid'][at]));
  become('bo');
  const outcome = await commandLine(...options);
  become('ada');
  return outcome;
}

/** The project's queue, with the row of `plain` compared. */
async function opened({ shares = true } = {}) {
  const plan = await planProject(folder, 'refs/heads/main');
  const verdicts = new QueueVerdicts(plan);
  const id = plan.rows.findIndex(({ upgrade }) => upgrade.name === 'plain');
  const compare = () => {
    plan.rows[id].upgrade.error = null;
    return runQueue(
      { rows: [plan.rows[id]] },
      runJob,
      {},
      { onRow: (row) => verdicts.replaceRow(id, row), onEnd() {} },
    );
  };
  await compare();
  if (shares) await verdicts.share(false);
  const decide = (decision, more = {}) => verdicts.decide([id], { decision, ...more });
  return { plan, id, verdicts, compare, decide, row: () => verdicts.row(id) };
}

test('nothing is written to another branch than the one listed, by a verdict, an undo or a copy', async () => {
  const { verdicts, decide, row } = await opened();
  await decide('approved');
  commitAll(folder);
  const committed = text();
  for (const switched of [['-b', 'other'], ['--detach'], ['main']]) {
    gitIn(folder, 'checkout', ...switched);
    await expect(decide('rejected')).rejects.toThrow(/those of work, but the project is now on .*Nothing was written/);
    await expect(verdicts.undo()).rejects.toThrow('Nothing was written');
    expect(gitIn(folder, 'status', '--porcelain')).toBe('');
    expect((await verdicts.current()).team.elsewhere).toContain('now on');
    expect(row().review.decision).toBe('approved');
  }
  gitIn(folder, 'checkout', 'work');
  expect(text()).toBe(committed);
  await verdicts.undo();
  expect(inFile()).toEqual([]);
});

test("a colleague's rejection needs overruling, stays in the file, and returns when that is taken back", async () => {
  await asColleague('--reject', 'plain', '--note', 'It phones home.');
  const theirs = text();
  const { verdicts, decide, row } = await opened();
  await expect(decide('approved')).rejects.toThrow("bo's rejection (It phones home.)");
  await expect(decide(null)).rejects.toThrow("is bo's");
  await expect(decide('approved', { overrules: [{ ...row().reviews[0], date: 'an earlier one' }] })).rejects.toThrow(
    'Overrule',
  );
  expect([text(), row().verdict]).toEqual([theirs, null]);

  const overrules = row().reviews;
  await decide('approved', { overrules, note: 'Only to us.' });
  await decide('approved');
  expect(inFile()).toEqual([['ada', 'approved', 'Only to us.']]);
  expect(row().review.overruled).toMatchObject([{ reviewer: 'bo <bo@example.invalid>', note: 'It phones home.' }]);
  await decide(null);
  expect(text()).toBe(theirs);
  await verdicts.undo();
  expect(inFile()).toEqual([['ada', 'approved', 'Only to us.']]);
  await verdicts.undo();
  await verdicts.undo();
  expect(text()).toBe(theirs);
});

test('a rejection that arrives after the row was drawn, or that only the base has, is not approved away', async () => {
  const { decide } = await opened();
  await asColleague('--reject', 'plain');
  await expect(decide('approved')).rejects.toThrow("bo's rejection");
  gitIn(folder, 'stash', '--include-untracked');
  gitIn(folder, 'checkout', 'main');
  gitIn(folder, 'stash', 'pop');
  commitAll(folder);
  gitIn(folder, 'checkout', 'work');
  gitIn(folder, 'rebase', 'main');
  gitIn(folder, 'rm', 'tare-reviews.toml');
  await expect((await opened()).decide('approved')).rejects.toThrow("bo's rejection");
});

test("a colleague's approval keeps its line whatever the user decides", async () => {
  await asColleague('--approve', 'plain', '--note', 'Read it.');
  const theirs = text();
  const { decide, row } = await opened();
  await decide('approved');
  expect(inFile()).toEqual([
    ['bo', 'approved', 'Read it.'],
    ['ada', 'approved', undefined],
  ]);
  await decide('rejected');
  expect(row().reviews.map(({ decision, isOwn }) => [decision, isOwn])).toEqual([
    ['rejected', true],
    ['approved', false],
  ]);
  await decide(null);
  expect(text()).toBe(theirs);
});

test('--approve replaces a rejection, says whose, and keeps it', async () => {
  await asColleague('--reject', 'plain', '--note', 'It phones home.');
  const { stderr, stdout } = await commandLine('--approve', 'plain', '--json');
  expect(stderr).toContain("overruling bo's rejection (It phones home.)");
  const { review } = JSON.parse(stdout).upgrades.find(({ name }) => name === 'plain');
  expect(review).toMatchObject({ decision: 'approved', note: '', overruled: [{ note: 'It phones home.' }] });
});

test('a reason belongs to its decision', async () => {
  const { plan, id, decide, row } = await opened();
  const notes = () => [row().verdict.note, row().review.note];
  await decide('rejected', { note: 'No.' });
  await decide('rejected');
  expect(notes()).toEqual(['No.', 'No.']);
  await decide('approved');
  expect(notes()).toEqual(['', '']);
  await decide('rejected', { note: 'No.' });
  await decide(null);
  await decide('approved');
  expect(notes()).toEqual(['', '']);
  setReason({ keys: plan.rows[id].keys, ecosystem: null, name: null, versions: { old: null, new: null } }, 'Typed.');
  await decide('rejected');
  expect(notes()).toEqual(['Typed.', 'Typed.']);
});

test.each([true, false])(
  'a failed row keeps its rejection, and undo approves nothing unseen (shared: %s)',
  async (shares) => {
    registry.intercept = ({ response }) => response.writeHead(404).end();
    const { verdicts, compare, decide, row } = await opened({ shares });
    expect(row().error).not.toBeNull();
    await decide('approved');
    await decide('rejected', { note: 'Gone from the registry.' });
    registry.intercept = undefined;
    await compare();
    expect(row()).toMatchObject({ error: null, verdict: { decision: 'rejected', note: 'Gone from the registry.' } });
    for (let undone = 0; undone < 2; undone++) {
      await verdicts.undo();
      expect(decisionOf(row())).toBeNull();
    }
  },
);

test('undo after sharing undoes the last verdict, in the file too', async () => {
  const { verdicts, decide, row } = await opened({ shares: false });
  await decide('approved', { note: 'First.' });
  await decide('rejected');
  expect(existsSync(path())).toBe(false);
  await verdicts.share(true);
  await verdicts.undo();
  expect(inFile()).toEqual([['ada', 'approved', 'First.']]);
  expect((await verdicts.undo()).canUndo).toBe(false);
  expect([inFile(), decisionOf(row())]).toEqual([[], null]);
});

test('sharing needs an identity at once, and can be turned off', async () => {
  const { verdicts, decide } = await opened({ shares: false });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(scratchFolder(), 'none'));
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  gitIn(folder, 'config', '--remove-section', 'user');
  await expect(verdicts.share(false)).rejects.toThrow('git does not know who you are');
  expect((await verdicts.current()).team.isShared).toBe(false);
  gitIn(folder, 'config', 'user.name', 'ada');
  await verdicts.share(false);
  await verdicts.stopSharing();
  expect((await decide('approved')).team.isShared).toBe(false);
  expect(existsSync(path())).toBe(false);
});

test('a verdict on other files of the same versions is shown as that, and decides nothing', async () => {
  const { plan, id, decide, row } = await opened({ shares: false });
  await decide('approved', { note: 'The sdists.' });
  plan.rows[id] = { ...plan.rows[id], keys: { old: 'a wheel', new: 'another' } };
  expect(row()).toMatchObject({ verdict: null, otherFiles: { decision: 'approved', note: 'The sdists.' } });
  expect(decisionOf(row())).toBeNull();
});
