// How many popular upgrades have release notes, with clones in the place of the hosts. A host's releases page is not counted.
import { withComparison } from '../../../app/core/comparison';
import { aboutOf } from '../../../app/jobs/purpose/about';
import { outsideNotesOf } from '../../../app/jobs/purpose/notes';
import type { PurposeJobs } from '../../../app/jobs/purpose/purpose.thread';
import { openPool } from '../../../app/platform/threads/pool';
import { resolveSides } from '../../../app/registry/resolve';
import { check } from '../measure';
import { cloneOf } from '../repositories';

const UPGRADES = `
  npm eslint 8.57.0 9.0.0 eslint/eslint
  npm zod 3.24.1 4.0.5 colinhacks/zod
  npm react 18.3.1 19.0.0 facebook/react
  npm express 4.21.2 5.1.0 expressjs/express
  npm vite 6.0.0 6.1.0 vitejs/vite
  npm vue 3.4.38 3.5.0 vuejs/core
  npm commander 12.1.0 13.0.0 tj/commander.js
  npm semver 7.6.3 7.7.0 npm/node-semver
  npm postcss 8.4.49 8.5.0 postcss/postcss
  npm date-fns 4.0.0 4.1.0 date-fns/date-fns
  npm chalk 5.3.0 5.4.0 chalk/chalk
  npm uuid 10.0.0 11.0.0 uuidjs/uuid
  npm rollup 4.29.0 4.30.0 rollup/rollup
  npm esbuild 0.24.2 0.25.0 evanw/esbuild
  npm react-router 7.1.0 7.2.0 remix-run/react-router
  npm tailwindcss 4.0.0 4.1.0 tailwindlabs/tailwindcss
  npm yargs 17.7.2 18.0.0 yargs/yargs
  npm dotenv 16.4.5 16.5.0 motdotla/dotenv
  npm axios 1.7.9 1.8.2 axios/axios
  npm svelte 5.19.0 5.20.0 sveltejs/svelte
  pypi starlette 0.49.0 0.49.1 Kludex/starlette
  pypi pydantic 2.9.2 2.10.0 pydantic/pydantic
  pypi requests 2.31.0 2.32.3 psf/requests
  pypi urllib3 2.2.3 2.3.0 urllib3/urllib3
  pypi click 8.1.7 8.2.0 pallets/click
  pypi flask 3.0.3 3.1.0 pallets/flask
  pypi werkzeug 3.0.6 3.1.0 pallets/werkzeug
  pypi jinja2 3.1.4 3.1.6 pallets/jinja
  pypi aiohttp 3.10.11 3.11.0 aio-libs/aiohttp
  pypi httpx 0.27.2 0.28.0 encode/httpx
  pypi fastapi 0.115.0 0.116.0 fastapi/fastapi
  pypi pytest 8.2.2 8.3.0 pytest-dev/pytest
  pypi attrs 24.2.0 24.3.0 python-attrs/attrs
  pypi packaging 24.1 24.2 pypa/packaging
  pypi idna 3.7 3.10 kjd/idna
  pypi rich 13.9.4 14.0.0 Textualize/rich
  pypi sqlparse 0.5.0 0.5.3 andialbrecht/sqlparse
  pypi gitpython 3.1.41 3.1.44 gitpython-developers/GitPython
  pypi sqlalchemy 2.0.35 2.0.36 sqlalchemy/sqlalchemy
  pypi typing-extensions 4.12.2 4.13.0 python/typing_extensions`;

const pool = openPool<PurposeJobs>('purpose', { size: 1 });

async function whereNotesAre(about, repository) {
  const notesWith = async (request) =>
    (await outsideNotesOf(about, request, { network: {}, run: pool.run })).releaseNotes;
  if (about.hasNotes) return 'package';
  if (await notesWith({ agreed: false })) return 'source archive';
  try {
    return (await notesWith({ repo: cloneOf(repository) })) ? 'repository' : 'nowhere';
  } catch {
    return 'no clone';
  }
}

const places = [];
for (const [ecosystem, name, before, after, repository] of UPGRADES.trim()
  .split('\n')
  .map((row) => row.trim().split(' '))) {
  const sides = await resolveSides({
    old: { ecosystem, name, version: before },
    new: { ecosystem, name, version: after },
  });
  places.push(await whereNotesAre(await withComparison(sides, aboutOf), repository));
  console.log(`        ${name} ${before} → ${after}: ${places.at(-1)}`);
}
pool.stop();
const counts = ['package', 'source archive', 'repository'].map(
  (place) => places.filter((each) => each === place).length,
);
const total = counts.reduce((sum, count) => sum + count);
check(
  total >= 0.8 * places.length,
  `${total} of ${places.length} upgrades have notes (at least 80%): ${counts[0]} in the package, ${counts[1]} in its source archive, ${counts[2]} in its repository`,
);
