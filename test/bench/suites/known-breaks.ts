// Real upgrades whose breaks are well known, and a real project that two of them broke.
import { apiOf } from '../../../app/checks/api';
import { tare } from '../../fixtures/cli';
import { comparing } from '../../fixtures/engine';
import { check } from '../measure';
import { fetchPair } from '../packages';
import { cloneOf } from '../repositories';

const NANOID = 'npm nanoid 2.1.11 3.3.8';
/** Each symbol's change and grade. Null where it must have no break. */
const ROWS = {
  [NANOID]: { nanoid: 'changed breaks', 'nanoid/generate': 'removed breaks' },
  'npm express 4.21.2 5.1.0': {
    'express.application.del': 'removed breaks',
    'express.request.param': 'removed breaks',
    'express.response.sendfile': 'removed breaks',
  },
  'wheel click 7.1.2 8.1.7': { 'click.Context.invoke(__callback)': null },
  'wheel pydantic 2.10.6 2.11.0': { 'pydantic.BaseModel.model_fields': 'deprecated none' },
};

for (const [pair, expected] of Object.entries(ROWS)) {
  const { api } = await comparing(...(await fetchPair(pair)), apiOf);
  for (const [symbol, wanted] of Object.entries(expected)) {
    const found = api.filter((row) => row.symbol === symbol).map(({ change, grade }) => `${change} ${grade}`);
    const isMet = wanted === null ? found.every((each) => each.endsWith('none')) : found.includes(wanted);
    check(isMet, `${pair}: ${symbol}: ${found.join(', ') || 'no row'} (${wanted ?? 'no break'})`);
  }
}

const kutt = cloneOf('thedevs-network/kutt', '2afc118~1');
const { stdout } = await tare(['diff', ...(await fetchPair(NANOID)), '--json', '--project', kutt]);
const broken = JSON.parse(stdout).project.uses.filter(({ effect }) => effect === 'breaks');
const places = broken.map(({ path, line }) => `${path}:${line}`);
check(
  ['server/handlers/auth.handler.js:204', 'server/utils/utils.js:2'].every((place) => places.includes(place)),
  `nanoid 3 breaks kutt at ${places.join(', ')} (the call, and the import of nanoid/generate)`,
);
