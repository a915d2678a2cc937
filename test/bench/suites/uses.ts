// What Tare says of a client's uses, against what tsc, Node, pyright and Python newly reject after a major upgrade.
// Each upgrade has a client that is generated from the old version, and most have a real one: a published package.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tare } from '../../fixtures/cli';
import { folderOf } from '../../fixtures/scratch';
import { check, rounded } from '../measure';
import { keptAnswer } from '../oracles/kept';
import { npmRejections, pythonRejections } from '../oracles/rejections';
import { fetchPackage, fetchPair, unpack } from '../packages';
import { USE_CASES } from '../use-cases';

async function realClient({ kind, client }) {
  if (!client) return {};
  const [name, version, within = ''] = client.split(' ');
  const folder = unpack(await fetchPackage(kind, name, version));
  const isSource = (path) =>
    path.startsWith(within) && /\.(?:py|[jt]s)$/.test(path) && !/\.(?:d|test|spec)\.ts$|\btests?\//.test(path);
  const paths = readdirSync(folder, { recursive: true }).filter(isSource);
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** A generated use has a line to itself. In a real client, the tools and Tare may name different lines of one statement. */
function statementAt(statements, place) {
  const [path, line] = place.split(':');
  const around = (statements[path] ?? []).filter(({ first, last }) => first <= line && line <= last);
  const inner = around.toSorted((a, b) => a.last - a.first - (b.last - b.first))[0];
  return { ...inner, path, key: `${path}:${inner?.first ?? line}` };
}

function scoreOf({ rejected, statements }, uses) {
  const keysOf = (places) => new Set(places.map((place) => statementAt(statements, place).key));
  const placesWith = (...effects) =>
    uses.flatMap(({ path, line, effect }) => (effects.includes(effect) ? `${path}:${line}` : []));
  const [before, after] = rejected.map(keysOf);
  const warned = keysOf(placesWith('breaks', 'may-break'));
  // A checker rejects a failed import once, and says nothing where its names are then used.
  const readsFailedImport = (key) => {
    const { path, reads = [] } = statementAt(statements, key);
    const hasFailed = (line) => rejected[1].includes(`${path}:${line}`);
    return statements[path]?.some(({ binds, from }) =>
      binds.some(([name, line]) => reads.includes(name) && (hasFailed(line) || hasFailed(from))),
    );
  };
  const newly = [...after].filter((key) => !before.has(key));
  const breaks = [...keysOf(placesWith('breaks'))].filter((key) => !before.has(key));
  return {
    newly,
    breaks,
    missed: newly.filter((key) => !warned.has(key)),
    wrong: breaks.filter((key) => !after.has(key) && !readsFailedImport(key)),
  };
}

const all = { newly: [], breaks: [], missed: [], wrong: [] };
const cases = USE_CASES.filter(({ name }) => (process.env.TARE_CASES ?? name).split(',').includes(name));
for (const upgrade of cases) {
  const { kind, name, versions, client } = upgrade;
  const pair = [kind, name, ...versions].join(' ');
  const answer = await keptAnswer(`rejections ${pair} ${client}`, async () =>
    (kind === 'npm' ? npmRejections : pythonRejections)(upgrade, await realClient(upgrade)),
  );
  const lines = Object.entries(answer.files).flatMap(([path, text]) =>
    path.startsWith('generated.') ? text.split('\n') : [],
  );
  const refused = new Set(answer.rejected[0].filter((place) => place.startsWith('generated.')));
  if (refused.size > lines.length / 2) check(false, `${pair}: the old version refuses most of its generated client`);
  const { stdout } = await tare(['diff', ...(await fetchPair(pair)), '--json', '--project', folderOf(answer.files)]);
  const { uses } = JSON.parse(stdout).project;
  const score = scoreOf(answer, uses);
  const { newly, breaks, missed, wrong } = score;
  console.log(
    `        ${pair}: missed ${missed.length} of ${newly.length} rejections; ${wrong.length} of ${breaks.length} breaks are not rejected`,
  );
  for (const key of process.env.TARE_VERBOSE ? [...missed, ...wrong] : []) {
    const [path, line] = key.split(':');
    const said = uses.filter((use) => `${use.path}:${use.line}` === key).map((use) => use.detail ?? use.effect);
    const text = answer.files[path].split('\n')[line - 1].trim();
    console.log(`          ${missed.includes(key) ? 'missed' : 'wrong'} ${key}: ${text} (${said.join('; ')})`);
  }
  for (const part of Object.keys(all)) all[part].push(...score[part]);
}

function shares(keep) {
  const [newly, breaks, missed, wrong] = Object.values(all).map((keys) => keys.filter(keep).length);
  const share = (part, whole) => `${part} of ${whole} (${rounded((100 * part) / whole, 1)}%)`;
  return {
    found: [(newly - missed) / newly >= 0.9, `${share(newly - missed, newly)} new rejections are breaks or may-break`],
    right: [(breaks - wrong) / breaks >= 0.95, `${share(breaks - wrong, breaks)} breaks are really rejected`],
  };
}

for (const clients of ['generated', 'real']) {
  const { found, right } = shares((key) => key.startsWith('generated.') === (clients === 'generated'));
  console.log(`        ${clients} clients: ${found[1]}; ${right[1]}`);
}
const { found, right } = shares(() => true);
check(found[0], `in ${cases.length} upgrades, ${found[1]} (at least 90%)`);
check(right[0], `${right[1]} (at least 95%)`);
