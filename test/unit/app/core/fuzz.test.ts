import { expect, test } from 'vitest';
import { fuzz } from '../../../fixtures/fuzz';

test('a mutated input gives a result or a named error', async () => {
  const { inputs, refused, failures } = await fuzz({
    archives: 1500,
    lockfiles: 1000,
    advisories: 300,
    settings: 300,
    queries: 300,
    packages: 300,
  });
  expect(failures).toEqual([]);
  // Both outcomes must occur, or the mutations test nothing.
  expect(refused).toBeGreaterThan(inputs / 10);
  expect(refused).toBeLessThan(inputs * 0.9);
});
