import { expect, onTestFinished, test } from 'vitest';
import { ecosystemOf } from '../../../../app/ecosystems';
import { stepBetween } from '../../../../app/ecosystems/versions';
import { openTare } from '../../../../app/jobs';
import { isMajor } from '../../../../app/model/upgrades';
import { withSteps } from '../../../../app/installs/rows';
import { npmPackage } from '../../../fixtures/archives';
import { queueRow } from '../../../fixtures/queue-rows';
import { startRegistry } from '../../../fixtures/registry-server';
import { saved, scratchFolder } from '../../../fixtures/scratch';
import { packageLock } from '../../../fixtures/upgrades';

test.each([
  ['npm', '0.0.1', '0.0.2', 'major'],
  ['cargo', '0.1.0', '0.2.0', 'major'],
  ['cargo', '0.1.0', '0.1.1+build', 'patch'],
  ['npm', '2.0.0', '1.9.0', 'major'],
  ['npm', '1.1.0', '1.0.0', null],
  ['npm', '1.0.0', '1.1.0-next', 'prerelease'],
  ['pypi', '0.0.1', '0.0.2', 'patch'],
  ['pypi', '0.1', '0.2', 'minor-before-1'],
  ['pypi', '1.2', '1.2.1', 'patch'],
  ['pypi', '1.2rc1', '1.3', 'prerelease'],
  ['go', 'v1.2.0', 'v1.3.0', 'minor'],
  ['gem', '7.0.8', '7.0.8.1', 'patch'],
  ['maven', '33.0.0-jre', '33.1.0-jre', 'minor'],
])('%s %s → %s is %s', (id, before, after, step) => {
  expect(stepBetween(ecosystemOf(id), before, after)).toBe(step);
});

test.each([
  ['0.0.1', '0.0.2', 'major', 0],
  ['0.1.1', '0.1.2', 'patch', 1],
])("npm's %s → %s is %s in the queue, the opening and the gate", async (before, after, step, failures) => {
  const registry = await startRegistry();
  onTestFinished(registry.stop);
  const sides = [before, after].map((version, at) =>
    registry.publish(npmPackage('p', version, { 'index.js': `exports.f${at} = 1;\n` }), 'p', version),
  );
  const tare = openTare({ home: scratchFolder(), cwd: scratchFolder(), env: { ...process.env, ...registry.env } });
  const lockfiles = [before, after].map((version) => saved('package-lock.json', packageLock([['p', version]])));
  const queue = await tare.upgrades({ lockfiles, failOn: ['breaking'] });
  const report = await tare.diff(...sides, { failOn: ['breaking'] });
  expect([queue.upgrades[0].step, report.summary[0].split(' ')[0].toLowerCase()]).toEqual([step, step]);
  expect([queue.failures.length, report.failures.length]).toEqual([failures, failures]);
});

test('a queue that was stored without steps shows its majors', () => {
  const rows = ['1.1.0', '2.0.0'].map((version) => ({ upgrade: queueRow(1, { new: version, step: undefined }) }));
  expect(withSteps({ rows }).rows.map(({ upgrade }) => isMajor(upgrade))).toEqual([false, true]);
});
