// Real advisories whose record links to the commit that fixed them, in a draw that depends on their ids alone.
import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { onceEach } from '../../app/model/once';
import { bestListing, packageOf } from '../../app/registry/catalogue';
import { releaseBefore } from '../../app/registry/versions';
import { goRecords, npmRecords, pypiRecords } from './advisory-data';
import { cloneOf, git } from './repositories';

/** Each draw takes up to 30 advisories of an ecosystem whose fix is in one of these repositories. */
const TUNED_ON = [
  [
    'go',
    'gofiber/fiber pion/dtls quic-go/quic-go helm/helm hashicorp/go-getter tidwall/gjson crewjam/saml lestrrat-go/jwx',
  ],
  [
    'pypi',
    'urllib3/urllib3 Pylons/waitress aio-libs/aiohttp pallets/werkzeug vyperlang/vyper jupyter-server/jupyter_server',
  ],
  [
    'npm',
    'axios/axios lodash/lodash markedjs/marked handlebars-lang/handlebars.js protobufjs/protobuf.js sveltejs/svelte faisalman/ua-parser-js',
  ],
  ['go', 'osrg/gobgp theupdateframework/go-tuf jackc/pgx miekg/dns getkin/kin-openapi'],
  [
    'pypi',
    'ipython/ipython twisted/twisted andialbrecht/sqlparse gitpython-developers/GitPython dpgaspar/Flask-AppBuilder nltk/nltk',
  ],
];
/** These were drawn after the weights were set, and share no package with the others. */
const FRESH = [
  [
    'go',
    'go-git/go-git gin-gonic/gin cloudflare/circl sigstore/cosign go-jose/go-jose microcosm-cc/bluemonday ulikunitz/xz labstack/echo',
  ],
  [
    'pypi',
    'scrapy/scrapy psf/requests wagtail/wagtail jupyter/notebook mozilla/bleach zopefoundation/RestrictedPython paramiko/paramiko jpadilla/pyjwt',
  ],
  [
    'npm',
    'cure53/DOMPurify jquery/jquery jquery/jquery-ui moment/moment markdown-it/markdown-it jquery-validation/jquery-validation',
  ],
];
/** So that no one package decides the figure. */
const MOST_OF_ONE = 8;
const clone = onceEach(cloneOf);

/** By the name of each file: the lines that the record's commits add or remove. */
function linesOfCommits({ references = [] }, repositories) {
  const lines = {};
  for (const { url } of references) {
    const [, repository, commit] = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/commit\/([\da-f]{7,40})/.exec(url) ?? [];
    if (!repositories.includes(repository)) continue;
    let [patch, file] = ['', ''];
    try {
      patch = git(clone(repository), 'diff', '-U0', `${commit}^`, commit);
    } catch {
      // The commit is of a fork.
    }
    for (const line of patch.split('\n'))
      if (line.startsWith('diff --git')) file = basename(line);
      else if (/^[+-]/.test(line)) (lines[file] ??= []).push(line.slice(1).trim());
  }
  return lines;
}

async function* casesAmong(ecosystem, records, repositories) {
  const taken = [];
  for (const record of records.toSorted((a, b) => (hash('sha1', a.id) < hash('sha1', b.id) ? -1 : 1))) {
    const lines = record.withdrawn ? {} : linesOfCommits(record, repositories);
    if (!Object.keys(lines).some((file) => /\.(go|py|[cm]?[jt]s)$/.test(file))) continue;
    const { name } = record.affected[0].package;
    const fixes = record.affected
      .filter((each) => each.package.name === name)
      .flatMap(({ ranges = [] }) => ranges.filter(({ type }) => type !== 'GIT').flatMap(({ events }) => events))
      .flatMap(({ fixed }) => (fixed ? (ecosystem === 'go' ? `v${fixed}` : fixed) : []));
    if (taken.filter((each) => each === name).length === MOST_OF_ONE) continue;
    const pkg = await packageOf(ecosystem, name);
    const { releases } = await bestListing(pkg, { recent: true }).catch(() => ({ releases: [] }));
    const fixed = releases.findLast(({ version }) => fixes.includes(version))?.version;
    const before = fixed && releaseBefore(pkg, releases, fixed)?.version;
    if (!before) continue;
    taken.push(name);
    yield { ecosystem, name, old: before, new: fixed, record, lines };
  }
}

export async function knownFixes(fresh) {
  const cases = [];
  const go = goRecords();
  for (const [ecosystem, names] of fresh ? FRESH : TUNED_ON) {
    const repositories = names.split(' ');
    const folders = repositories.map((each) => basename(each).toLowerCase().replace('_', '-'));
    const records = ecosystem === 'go' ? go : ecosystem === 'npm' ? npmRecords() : pypiRecords(folders);
    let count = 0;
    for await (const each of casesAmong(ecosystem, records, repositories)) {
      cases.push(each);
      if (++count === 30) break;
    }
  }
  return cases;
}
