import { afterAll, expect, test, vi } from 'vitest';
import { INSTALLERS, holdAgainst } from '../../../fixtures/mutations';
import { needs } from '../../../fixtures/oracles';
import { stopServers } from '../../../fixtures/registry-server';

afterAll(stopServers);

test(
  'a changed field that makes npm install or run something else fails the gate',
  { timeout: 120_000 },
  async (context) => {
    needs(context, 'npm', 'sh');
    const options = { seed: 7, count: 16, confirmed: 1, setEnvironment: vi.stubEnv };
    const { usual, differing, escaped } = await holdAgainst(INSTALLERS.npm(['npm']), options);
    vi.unstubAllEnvs();
    expect(usual).toContain('ran top 1.0.0');
    expect(differing).toBeGreaterThan(0);
    expect(escaped).toEqual([]);
  },
);
