// How many inert stand-ins of attacks give a medium or high finding, beside GuardDog's source-code rules.
import { allFindingsOf } from '../../../app/checks/insights';
import { groupedBy } from '../../../app/model/multimap';
import { comparing } from '../../fixtures/engine';
import { STAND_INS } from '../../fixtures/stand-ins';
import { check } from '../measure';
import { guarddogVerdicts } from '../oracles/guarddog';

const upgrades = STAND_INS.map(({ sides }) => sides());
const verdicts = await guarddogVerdicts(upgrades);
const rows = [];
for (const [at, { ecosystem, after }] of STAND_INS.entries()) {
  const { findings } = await comparing(...upgrades[at], allFindingsOf);
  const isFound = findings.some(({ level }) => level !== 'low');
  if (!isFound) console.log(`        not found: ${ecosystem}, after ${after}`);
  rows.push({ ecosystem, isFound, isHigh: findings.some(({ level }) => level === 'high'), ...verdicts[at] });
}

const count = (list, key) => list.filter((row) => row[key]).length;
const figures = (list) =>
  `of ${list.length}, Tare finds ${count(list, 'isFound')} (${count(list, 'isHigh')} high); GuardDog has a new risk in ${count(list, 'hasNewRisk')}, and calls ${count(list, 'isSuspicious')} suspicious`;
for (const [ecosystem, list] of groupedBy(rows, (row) => row.ecosystem))
  check(list.length >= 8, `${ecosystem}: ${figures(list)}`);
check(rows.length >= 80 && count(rows, 'isFound') >= 0.9 * rows.length, `in all: ${figures(rows)} (at least 90%)`);
