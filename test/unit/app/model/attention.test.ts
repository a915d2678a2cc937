import { expect, test } from 'vitest';
import { apiBreaksToShow, attentionOf } from '../../../../app/model/attention';
import { inLanes, queueAnswer } from '../../../../app/model/lanes';
import { HIGH, queueRow } from '../../../fixtures/queue-rows';

const DONE = { name: 'typescript', status: 'done', gaps: [] };
const project = (effect, checker = DONE) => ({
  searched: true,
  checker,
  uses: effect ? [{ path: 'a.ts', line: 1, effect }] : [],
});
const advisory = (status) => ({ advisories: [{ id: status, status, malware: false, informational: null }] });
const gapIn = (path) => ({
  checks: [{ name: 'checker', status: 'partial' }],
  project: project('none', { ...DONE, gaps: [{ path }] }),
});

test.each([
  [{}, []],
  [HIGH, ['finding']],
  [{ findings: [{ level: 'low' }, { level: 'medium', accepted: true }] }, []],
  [{ project: project('breaks') }, ['breaks']],
  [{ project: project('may-break'), breaking: 44 }, []],
  [advisory('introduced'), ['advisory']],
  [advisory('open'), []],
  [{ change: 'added', old: null }, ['new-dependency']],
  [{ change: 'added', old: null, direct: false }, []],
  [{ step: 'major' }, ['major']],
  [{ step: 'major', direct: false }, []],
  [{ error: '404', totals: null }, ['check']],
  [{ checks: [{ name: 'api', status: 'partial' }] }, ['check']],
  [{ checks: [{ status: 'not-asked' }, { status: 'not-offered' }] }, []],
  [gapIn('a.ts'), ['check']],
  [gapIn('elsewhere.ts'), []],
])('%j needs a decision for %j', (fields, reasons) => expect(attentionOf(queueRow(0, fields))).toEqual(reasons));

test("an API's breaks show only where nothing better is known of the project", () => {
  const shown = [null, project('none', null), project('none'), project(null, null)].map((each) =>
    apiBreaksToShow(queueRow(0, { breaking: 44, project: each })),
  );
  expect(shown).toEqual([44, 44, 0, 0]);
});

test('the answer counts what matters, and packages that take one step together are decided together', () => {
  const step = { old: '18.1.0', new: '19.0.0', step: 'major' };
  const rows = [
    { ...step, name: '@types/view' },
    { ...step, name: 'view', project: project('breaks') },
    { ...step, name: 'view-dom' },
    { name: 'view-picker', old: '8.0.0', new: '9.0.0', step: 'major' },
    advisory('fixed'),
  ].map((fields, id) => queueRow(id, fields));
  expect(inLanes(rows).decision.map((bundle) => bundle.map(({ id }) => id))).toEqual([[1, 2, 0], [3]]);
  expect(queueAnswer(rows)).toBe(
    '5 packages change. 1 breaks your code in 1 place. 1 advisory is fixed. 4 need a decision.',
  );
});
