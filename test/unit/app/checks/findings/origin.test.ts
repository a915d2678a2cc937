import { expect, test } from 'vitest';
import { withComparison } from '../../../../../app/core/comparison';
import { allFindingsOf } from '../../../../../app/checks/insights';
import { npmPackage } from '../../../../fixtures/archives';

const PACKED = { scripts: { test: 'echo' }, optionalDependencies: { a: '1' } };
const LISTED = { name: 'demo', ...PACKED, dependencies: { a: '1' } };

async function inspect(changes) {
  const side = (version, origin) => ({
    path: npmPackage('demo', version, {}, PACKED),
    label: version,
    origin: { publisher: 'team', provenance: true, manifest: LISTED, ...origin },
  });
  const { findings, degraded } = await withComparison(
    { old: side('1.0.0'), new: side('1.0.1', changes) },
    allFindingsOf,
  );
  return { rules: findings.map(({ level, rule }) => `${level} ${rule}`), unknown: degraded.length };
}

test.each([
  ['another publisher', { publisher: 'other' }, ['medium publisher-changed'], 0],
  ['lost provenance', { provenance: false }, ['medium provenance-lost'], 0],
  [
    'a hook that only the registry lists',
    { manifest: { ...LISTED, scripts: { install: 'echo' } } },
    ['medium manifest-mismatch'],
    0,
  ],
  ['a dependency that the registry leaves out', { manifest: { name: 'demo' } }, ['medium manifest-mismatch'], 0],
  ['the same origin', {}, [], 0],
  ['a mirror that says nothing', { publisher: null, provenance: null, manifest: undefined }, [], 2],
])('%s', async (_, changes, rules, unknown) => expect(await inspect(changes)).toEqual({ rules, unknown }));
