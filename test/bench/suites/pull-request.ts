// A real "update packages" commit: what comes first, and what is grouped.
import { inGroups } from '../../../app/model/queue-order';
import { tare } from '../../fixtures/cli';
import { check } from '../measure';
import { cloneOf } from '../repositories';

const cwd = cloneOf('thedevs-network/kutt', 'ab10fe8');
const { stdout, stderr } = await tare(['upgrades', '--base', 'HEAD~1', '--json'], { cwd });
const { upgrades } = JSON.parse(stdout);
const [first] = upgrades;
check(
  stderr === '',
  `${upgrades.length} rows, of which ${upgrades.filter(({ totals }) => totals).length} are compared ${stderr}`,
);
check(
  first.name === 'node-mailer',
  `the first row is ${first.name}: ${first.findings.map(({ rule }) => rule).join(', ')}`,
);

const [largest] = inGroups(upgrades).toSorted((a, b) => b.rows.length - a.rows.length);
const compared = largest.rows.filter(({ totals }) => totals).length;
check(
  compared === 146,
  `the largest group is ${largest.dependency}, for ${largest.scope}: ${largest.rows.length} rows, of which ${compared} are compared (146)`,
);
