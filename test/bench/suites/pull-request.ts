// A real "update packages" commit: what comes first, and how little needs a decision.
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

const urgent = upgrades.filter(({ attention }) => attention.length > 0);
check(urgent.length <= 0.15 * upgrades.length, `${urgent.length} of ${upgrades.length} rows need a decision (15%)`);
