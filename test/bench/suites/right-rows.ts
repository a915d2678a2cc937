// A real grouped upgrade of 142 packages: how much its queue asks a person to read.
import { effortOf } from '../../../app/model/upgrades';
import { tare } from '../../fixtures/cli';
import { check } from '../measure';
import { cloneOf } from '../repositories';

const cwd = cloneOf('satnaing/shadcn-admin', '4c15e003');
const { upgrades } = JSON.parse((await tare(['upgrades', '--base', 'HEAD^', '--json'], { cwd })).stdout);
const lines = upgrades.reduce((sum, row) => sum + effortOf(row), 0);
const findings = upgrades.flatMap(({ name, findings: own }) => own.map((each) => ({ ...each, name })));
const has = (name, rule) => findings.some((each) => each.name === name && each.rule === rule);

for (const { name, level, rule, message } of findings) console.log(`        ${name}: ${level} ${rule}: ${message}`);
check(
  upgrades.every(({ error }) => error === null),
  `${upgrades.length} rows, ${upgrades.filter(({ family }) => family).length} of them builds, none failed`,
);
check(lines <= 75_000, `${lines} running lines (at most 75,000)`);
check(findings.length <= 12, `${findings.length} findings (at most 12)`);
check(
  has('recharts', 'unused-dependency') && has('oxc-resolver', 'spawns-process'),
  "recharts' unused dependency and oxc-resolver's process are among them",
);
