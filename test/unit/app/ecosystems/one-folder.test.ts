import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ECOSYSTEMS } from '../../../../app/ecosystems';
import { openTare } from '../../../../app/jobs';
import { tar } from '../../../fixtures/archives';
import { serve } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { toy } from '../../../fixtures/toy-ecosystem';
import { branchOf } from '../../../fixtures/upgrades';

ECOSYSTEMS.push(toy);
afterAll(() => ECOSYSTEMS.pop());

const ball = (version) => tar({ 'toy.txt': `ball ${version}`, 'size.txt': `${version.length + version}\n` });

async function registry() {
  const server = await serve(({ url }, response) =>
    response.end(url === '/ball' ? '1.0.0 1.1.0' : ball(url.split('/')[2])),
  );
  onTestFinished(server.stop);
  return server;
}

test("a new ecosystem's archive is recognised, and its rule for a step is heeded", async () => {
  const report = await openTare({ home: scratchFolder() }).diff(
    saved('a.toy', ball('1.0.0')),
    saved('b.toy', ball('1.1.0')),
  );
  expect(report.new).toMatchObject({ ecosystem: 'toy', name: 'ball', version: '1.1.0' });
  expect(report.summary[0]).toMatch(/^Major release\./);
});

test.each(['configuration', 'settings'])(
  'its published versions are compared, from the registry in its %s',
  async (place) => {
    const { origin } = await registry();
    const cwd = folderOf(place === 'configuration' ? { '.toyrc': origin } : {});
    const home = folderOf(
      place === 'settings' ? { 'settings.json': JSON.stringify({ registries: { toy: origin } }) } : {},
    );
    const report = await openTare({ cwd, home }).diff('toy:ball@1.0.0', '@1.1.0');
    expect(report.files.map((file) => file.newPath)).toEqual(['size.txt', 'toy.txt']);
  },
);

test("a branch's queue finds its lockfile, and asks only the registry of the base's configuration", async () => {
  const [own, other] = [await registry(), await registry()];
  const cwd = branchOf(
    { toys: 'toy ball 1.0.0\n', '.toyrc': own.origin },
    { toys: 'toy ball 1.1.0\n', '.toyrc': other.origin },
  );
  const { upgrades, lockfiles } = await openTare({ cwd, home: scratchFolder() }).upgrades({ base: 'main' });
  expect(lockfiles).toEqual(['toys']);
  expect(upgrades.find(({ name }) => name === 'ball')).toMatchObject({ step: 'major', totals: { files: 2 } });
  expect(upgrades.find(({ name }) => name !== 'ball')).toMatchObject({
    lockfile: '.toyrc',
    findings: [{ rule: 'new-source' }],
  });
  expect(other.requests).toEqual([]);
});
