import { expect, test, vi } from 'vitest';
import { analyse } from '../../../../app/checks';
import { compareSurfaces } from '../../../../app/checks/api/compare';
import { PART_NAMES, computePart } from '../../../../app/checks/parts';
import { npmPackage } from '../../../fixtures/archives';
import { comparing, report } from '../../../fixtures/engine';

vi.mock('../../../../app/checks/api/compare', { spy: true });

const sidesOf = (name) => [
  npmPackage(name, '1.0.0', { 'index.js': 'exports.a = 1; // one\n' }),
  npmPackage(name, '1.0.1', { 'index.js': 'exports.b = eval(x);\n// two\n' }),
];

function analysed(sides) {
  const compute = vi.fn(computePart);
  return comparing(...sides, async (comparison) => {
    const parts = await Promise.all(PART_NAMES.map(analyse(comparison, { stored: true, compute })));
    return { parts, computed: compute.mock.calls.map(([, name]) => name) };
  });
}

test('a stored analysis is not computed again', async () => {
  const sides = sidesOf('stored');
  const first = await analysed(sides);
  expect(first.computed).toEqual(PART_NAMES);
  expect(await analysed(sides)).toEqual({ parts: first.parts, computed: [] });
});

test('a part that fails costs only itself, and says so', async () => {
  compareSurfaces.mockRejectedValueOnce(new Error('out of luck'));
  const { apiCompared, degraded, findings, folds } = await report(...sidesOf('failing'));
  expect(apiCompared).toBe(false);
  expect(degraded).toEqual([
    { path: null, stage: 'api', reason: 'The API could not be compared: out of luck.', status: 'failed' },
  ]);
  expect(findings.map(({ rule }) => rule)).toEqual(['evaluates-code']);
  expect(folds).toContainEqual({ kind: 'comments', lines: 1 });
});

test('a part that failed is not stored', async () => {
  const sides = sidesOf('retried');
  compareSurfaces.mockRejectedValueOnce(new Error('out of luck'));
  await analysed(sides);
  expect((await analysed(sides)).computed).toEqual(['api']);
});
