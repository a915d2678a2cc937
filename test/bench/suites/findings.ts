// How quiet the findings are on ordinary consecutive releases of popular packages.
import { allFindingsOf } from '../../../app/analysis/insights';
import { comparing } from '../../fixtures/engine';
import { check, median } from '../measure';
import { fetchPair } from '../packages';

const NPM = `axios 1.8.1 1.8.2, react-dom 19.1.0 19.1.1, vite 7.1.4 7.1.5, express 4.21.1 4.21.2, lodash 4.17.20 4.17.21,
  typescript 5.8.2 5.8.3, eslint 9.20.0 9.20.1, webpack 5.97.1 5.98.0, esbuild 0.25.0 0.25.1, zod 3.24.1 3.24.2,
  chalk 5.4.0 5.4.1, commander 13.0.0 13.1.0, semver 7.7.0 7.7.1, vue 3.5.12 3.5.13, prettier 3.5.2 3.5.3,
  rxjs 7.8.1 7.8.2, ws 8.18.0 8.18.1, postcss 8.5.2 8.5.3, undici 7.3.0 7.4.0, sharp 0.33.4 0.33.5`;
const PYPI = `requests 2.32.3 2.32.4, urllib3 2.2.3 2.3.0, flask 3.0.3 3.1.0, django 5.2.19 5.2.20, numpy 2.4.5 2.4.6,
  botocore 1.45.7 1.45.8, rich 13.9.4 14.0.0, click 8.1.7 8.1.8, pydantic 2.10.5 2.10.6, setuptools 75.8.0 75.8.1,
  pip 25.0 25.0.1, jinja2 3.1.5 3.1.6, httpx 0.27.2 0.28.0, pytest 8.3.4 8.3.5, sqlalchemy 2.0.37 2.0.38,
  fastapi 0.115.7 0.115.8, attrs 24.3.0 25.1.0, cryptography 44.0.1 44.0.2, packaging 24.1 24.2, pillow 11.0.0 11.1.0`;
const pairsOf = (kind, list) => list.split(/,\s+/).map((pair) => `${kind} ${pair}`);

const results = [];
for (const pair of [...pairsOf('npm', NPM), ...pairsOf('wheel', PYPI)]) {
  const { findings } = await comparing(...(await fetchPair(pair)), allFindingsOf);
  for (const { level, path, line, message } of findings)
    console.log(`        ${pair}: ${level}, ${path}:${line}: ${message}`);
  results.push(findings);
}
const withHigh = results.filter((findings) => findings.some(({ level }) => level === 'high')).length;
const counts = results.map((findings) => findings.length);
check(withHigh <= 2, `${withHigh} of ${results.length} releases have a high finding (at most 2)`);
check(
  median(counts) <= 1,
  `the median release has ${median(counts)} findings (at most 1); ${counts.filter(Boolean).length} have any`,
);
