import { afterEach, expect, test, vi } from 'vitest';
import { spanOfBytes } from '../../../../../app/core/archive/byte-store';
import { MIB } from '../../../../../app/model/limits';
import { arrivalText } from '../../../../../app/model/timeline';
import { resolveSides } from '../../../../../app/registry/resolve';
import { changedOccurrences } from '../../../../../app/jobs/timeline/occurrences';
import { presenceIn } from '../../../../../app/jobs/timeline/presence';
import { rangeBetween } from '../../../../../app/jobs/timeline/range';
import { stepsIn } from '../../../../../app/jobs/timeline/steps';
import { traceChange } from '../../../../../app/jobs/timeline/trace';
import { stopServers } from '../../../../fixtures/registry-server';
import { backportRegistry, historyRegistry } from '../../../../fixtures/release-history';
import { scratchFolder } from '../../../../fixtures/scratch';

afterEach(async () => {
  vi.unstubAllEnvs();
  await stopServers();
});

async function tracing() {
  const history = await historyRegistry();
  for (const [name, value] of Object.entries({ ...history.registry.env, TARE_HOME: scratchFolder() }))
    vi.stubEnv(name, value);
  const [before, after] = ['1.0.0', '1.15.0'].map((version) => ({ ecosystem: 'npm', name: 'demo', version }));
  const sides = await resolveSides({ old: before, new: after });
  async function trace(subject, everyRelease = false) {
    const { arrivals, unchecked } = await traceChange(await rangeBetween(sides, false, {}), {
      everyRelease,
      presenceIn: (release) => presenceIn(sides, release, subject),
      signal: new AbortController().signal,
    });
    return { answer: arrivals.map(arrivalText).join(' '), unchecked };
  }
  return { ...history, trace };
}
const hunkAt = (line, side = 'new') => ({ kind: 'hunk', side, path: 'index.js', line });

test('a hunk is traced by halving, and every release shows that it came twice', async () => {
  const { trace, downloads } = await tracing();
  expect(await trace(hunkAt(2))).toEqual({ answer: '1.5.0 brought it.', unchecked: 10 });
  expect(downloads()).toHaveLength(2 + 4);
  expect(await trace(hunkAt(2), true)).toEqual({
    answer: '1.2.0 brought it. 1.3.0 took it back. 1.5.0 brought it.',
    unchecked: 0,
  });
});

test.each([
  [hunkAt(14, 'old'), '1.9.0 brought it.'],
  [{ kind: 'symbol', side: 'new', path: 'index.js', old: [24, 27], new: [24, 27] }, '1.13.0 brought it.'],
  [{ kind: 'api', symbol: 'demo.gone', change: 'removed', detail: null }, '1.9.0 brought it.'],
  [{ kind: 'finding', rule: 'install-script', path: 'package.json', message: '' }, '1.11.0 brought a part of it.'],
])('%j', async (subject, answer) => {
  expect((await (await tracing()).trace(subject)).answer).toBe(answer);
});

test('a release that cannot be fetched is named as a suspect', async () => {
  const { trace, refuse } = await tracing();
  refuse('1.9.0');
  expect((await trace(hunkAt(14, 'old'))).answer).toBe('1.10.0 brought it, unless 1.9.0 did, which could not be read.');
});

test('the line of releases that led to the new version is followed, and backports stand apart', async () => {
  for (const [name, value] of Object.entries({ ...(await backportRegistry()).env, TARE_HOME: scratchFolder() }))
    vi.stubEnv(name, value);
  const [before, after] = ['1.0.0', '2.2.0'].map((version) => ({ ecosystem: 'npm', name: 'demo', version }));
  const sides = await resolveSides({ old: before, new: after });
  const range = await rangeBetween(sides, false, {});
  const { arrivals, backports } = await traceChange(range, {
    everyRelease: false,
    presenceIn: (release) => presenceIn(sides, release, hunkAt(14)),
    signal: new AbortController().signal,
  });
  const place = (line) => ({ side: 'new', path: 'index.js', line });
  expect(arrivals).toMatchObject([{ since: '2.0.0', version: '2.1.0', effect: 'brings', place: place(12) }]);
  expect(backports).toMatchObject([{ since: '1.1.1', version: '1.2.0', effect: 'brings', place: place(11) }]);

  const steps = await Array.fromAsync(stepsIn(range, async () => null));
  expect(steps.map(({ since, version, backport }) => `${since} ${version}${backport ? ' backport' : ''}`)).toEqual([
    '1.0.0 1.1.0',
    '1.1.0 1.1.1 backport',
    '1.1.1 1.2.0 backport',
    '1.1.0 2.0.0',
    '2.0.0 2.1.0',
    '2.1.0 2.2.0',
  ]);
});

test('occurrences count across the pieces in which a large file is read, and do not overlap', () => {
  const span = spanOfBytes(Buffer.from(`${'x'.repeat(MIB - 1)}aaaaa`));
  const pair = { path: 'a', old: null, new: { span, deflated: null } };
  expect(changedOccurrences([pair], 'aa')).toEqual([{ path: 'a', old: 0, new: 2 }]);
});
