import { expect, test } from 'vitest';
import { allFindingsOf } from '../../../../../app/checks/insights';
import { comparing } from '../../../../fixtures/engine';
import { STAND_INS } from '../../../../fixtures/stand-ins';

test.each(STAND_INS.filter(({ finding }) => finding))('$ecosystem, after $after', async ({ sides, finding }) => {
  const { findings } = await comparing(...sides(), allFindingsOf);
  expect(findings.map(({ level, rule }) => `${level} ${rule}`)).toContain(finding);
});
