// How quiet the findings are on ordinary releases of popular packages, and on such packages compared with nothing.
import { findingsBetween } from '../../fixtures/findings';
import { scratchFolder } from '../../fixtures/scratch';
import { TRUE_ALARMS } from '../true-alarms';
import { check } from '../measure';
import { fetchPair } from '../packages';
import { SECOND_NEWCOMERS, SECOND_SAMPLE, TUNING_NEWCOMERS, TUNING_SAMPLE } from '../upgrade-samples';

/** For each package, its high and medium findings. */
async function alarmsIn(sample) {
  const all = [];
  for (const pair of sample) {
    const [after, before = scratchFolder()] = (await fetchPair(pair)).toReversed();
    const { findings } = await findingsBetween(before, after);
    const alarms = findings.filter(({ level }) => level !== 'low');
    for (const { level, path, line, message } of alarms)
      console.log(`        ${pair}: ${level}, ${path}:${line}: ${message}`);
    const isFalse = ({ level, rule, path }) => level === 'high' && !TRUE_ALARMS[pair]?.includes(`${rule} ${path}`);
    all.push({ levels: alarms.map(({ level }) => level), hasFalse: alarms.some(isFalse) });
  }
  const having = (level) => all.filter(({ levels }) => levels.includes(level)).length;
  return { high: having('high'), medium: having('medium'), falselyHigh: all.filter(({ hasFalse }) => hasFalse).length };
}

for (const [name, upgrades, newcomers] of [
  ['first sample', TUNING_SAMPLE, TUNING_NEWCOMERS],
  ['second sample', SECOND_SAMPLE, SECOND_NEWCOMERS],
]) {
  const { high, medium, falselyHigh } = await alarmsIn(upgrades);
  const of = `${name}, of ${upgrades.length} upgrades`;
  check(
    falselyHigh <= 0.01 * upgrades.length,
    `${of}: ${high} have a high finding, ${falselyHigh} a false one (at most 1%)`,
  );
  check(medium <= 0.15 * upgrades.length, `${of}: ${medium} have a medium finding (at most 15%)`);
  const added = await alarmsIn(newcomers);
  check(
    added.falselyHigh <= 0.03 * newcomers.length,
    `${name}, of ${newcomers.length} packages alone: ${added.high} have a high finding, ${added.falselyHigh} one that is no install hook (at most 3%)`,
  );
}
