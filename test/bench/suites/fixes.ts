// Where Tare says that real advisories are fixed, with the commits that their records link to as the oracle.
import { basename } from 'node:path';
import { osvFolder } from '../../fixtures/advisories';
import { tare } from '../../fixtures/cli';
import { npmRecords } from '../advisory-data';
import { knownFixes } from '../known-fixes';
import { check } from '../measure';

async function advisoryIn({ ecosystem, name, record, ...versions }) {
  const sides = [`${ecosystem}:${name}@${versions.old}`, `@${versions.new}`];
  const { stdout } = await tare(['diff', ...sides, '--json', '--advisories-from', osvFolder([record])]);
  const advisory = stdout && JSON.parse(stdout).advisories?.find(({ status }) => status === 'fixed');
  return { advisory, patch: (await tare(['diff', ...sides, '--patch', '--offline'])).stdout };
}

/** Each changed line, by its side, its path and its number. Lines with no unchanged one between them share a `change`. */
function changedLines(patch) {
  const [lines, paths, at] = [new Map(), {}, {}];
  let change = 0;
  for (const line of patch.split('\n')) {
    if (!/^[+-]/.test(line)) change++;
    const [, from, to] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line) ?? [];
    if (from) Object.assign(at, { old: Number(from), new: Number(to) });
    else if (/^(?:--- a|\+\+\+ b)\//.test(line)) paths[line[0] === '-' ? 'old' : 'new'] = line.slice(6).trim();
    else
      for (const side of { '-': ['old'], '+': ['new'], ' ': ['old', 'new'] }[line[0]] ?? []) {
        if (line[0] !== ' ')
          lines.set(`${side} ${paths[side]}:${at[side]}`, { path: paths[side], text: line.slice(1).trim(), change });
        at[side]++;
      }
  }
  return lines;
}

/** Null where the record links to a commit that is not in the release that it names. */
async function scoreOf(each) {
  const { advisory, patch } = await advisoryIn(each);
  const [lines, anywhere] = [changedLines(patch), new Set(Object.values(each.lines).flat())];
  // A build may put a line of the commit in a file of another name.
  const isOfCommit = ({ path, text }) =>
    each.lines[basename(path)]?.includes(text) || (text.length > 20 && anywhere.has(text));
  const isCode = ({ path, text }) => /\.(go|py|[cm]?[jt]s)$/.test(path) && text.length > 20;
  if (!advisory || ![...lines.values()].some((line) => isCode(line) && isOfCommit(line))) return null;
  const [place] = advisory.places;
  const shown = place && lines.get(`${place.side} ${place.path}:${place.line}`);
  const isLine = shown && isOfCommit(shown);
  // A later commit of the same release may have reworded the line, which then replaces one that the fix removed.
  const replaced = [...lines].filter(([key, { change }]) => key.startsWith('old ') && change === shown?.change);
  const isRight = isLine || replaced.some(([, line]) => isCode(line) && isOfCommit(line));
  if (!isRight)
    console.log(
      `        ${each.record.id} ${each.name} ${each.new}: ${place ? `${place.path} ${place.symbol}` : 'no place'}`,
    );
  return { place, isLine, isRight, isInFile: isRight || (place && basename(place.path) in each.lines) };
}

for (const sample of ['tuned on', 'fresh'].filter((each) => each.includes(process.env.TARE_CASES ?? ''))) {
  const all = [];
  for (const each of await knownFixes(sample === 'fresh')) all.push(...[await scoreOf(each)].filter(Boolean));
  const [placed, line, right, inFile] = ['place', 'isLine', 'isRight', 'isInFile'].map(
    (key) => all.filter((each) => each[key]).length,
  );
  check(placed >= 0.75 * all.length, `${sample}: ${placed} of ${all.length} advisories have a place (at least 75%)`);
  check(
    right >= 0.8 * placed,
    `${sample}: the first place is a change of the fixing commit for ${right} of ${placed} (at least 80%), its very line for ${line}, and in one of its files for ${inFile}`,
  );
}

const record = npmRecords().find(({ id }) => id === 'GHSA-43fc-jf86-j433');
const { advisory } = await advisoryIn({ ecosystem: 'npm', name: 'axios', old: '1.13.2', new: '1.13.5', record });
const [first] = advisory.places;
check(/^mergeConfig\b/.test(first?.symbol), `axios 1.13.2 → 1.13.5 leads to ${first?.symbol} in ${first?.path}`);
