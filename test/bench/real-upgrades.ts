// Real commits that upgrade dependencies, by the sample that they belong to.
// `blames` has the packages that may be blamed for a Node project's errors. It is model-labelled, from the errors and the commit.
import { goInstall, nodeInstall, pythonInstall } from './oracles/real-installs';

const SHADCN = 'satnaing/shadcn-admin';
const APP = { configs: ['tsconfig.app.json', 'tsconfig.node.json'] };
const TEMPLATE = 'fastapi/full-stack-fastapi-template';
const configsIn = (...folders) => folders.map((folder) => `${folder}/tsconfig.json`);
const TURBO = {
  configs: configsIn('packages/api', 'packages/auth', 'packages/db', 'packages/ui', 'apps/nextjs'),
  flags: ['--filter', '!@acme/expo', '--config.node-version=22.14.0'],
};

const SAMPLES = {
  // The checkers were designed on these.
  first: [
    [nodeInstall, SHADCN, '56b71aef', { ...APP, blames: /^react$/ }],
    [nodeInstall, SHADCN, 'b463e967', { ...APP, blames: /^zod$/ }],
    [nodeInstall, SHADCN, '4c15e003', APP],
    [pythonInstall, TEMPLATE, '9a807a12', { python: '3.14' }],
    [pythonInstall, TEMPLATE, 'f459c20a', { python: '3.14' }],
    [pythonInstall, TEMPLATE, '08395759', { within: 'src/backend' }],
    [goInstall, 'charmbracelet/gum', 'f6dd28e'],
    [goInstall, 'charmbracelet/glow', '901b999'],
  ],
  more: [
    [nodeInstall, 'actions/labeler', 'f27b6088'],
    [nodeInstall, 'vercel/commerce', '64ca2ac79', { blames: /^(?:next|react)$/ }],
    [nodeInstall, 'vercel/commerce', 'fecc60eb3', { blames: /^(?:@types\/)?react$/ }],
    [nodeInstall, 'unjs/h3', 'a11c778', { blames: /^srvx$/ }],
    [nodeInstall, 'actions/stale', 'dcd2b946', { blames: /^@actions\// }],
    [pythonInstall, 'python-poetry/poetry', '2b0723c27'],
    [pythonInstall, 'darrenburns/posting', '4d831000'],
    [goInstall, 'charmbracelet/soft-serve', '7d5563b6'],
    [goInstall, 'miniflux/v2', '95201fc5'],
    [goInstall, 'dlvhdr/gh-dash', '11ba142'],
  ],
  // These were chosen by their commits' subjects, after the checkers were finished.
  last: [
    [nodeInstall, 'excalidraw/excalidraw', '16b86d7d16', { blames: /firebase/ }],
    [nodeInstall, 'changesets/action', '9d933dc', { blames: /^@(?:actions|octokit)\// }],
    [nodeInstall, 'changesets/changesets', 'db46911e', { blames: /^@manypkg\// }],
    [nodeInstall, 'mantinedev/vite-template', '2acb877', { blames: /^@mantine\// }],
    [nodeInstall, 'docker/actions-toolkit', '7b63a12', { blames: /jest|^@types\/node$/ }],
    [nodeInstall, 't3-oss/create-t3-turbo', '26ca48be', { ...TURBO, blames: /trpc/ }],
    [
      nodeInstall,
      'modelcontextprotocol/inspector',
      '6c27f5a2',
      { configs: ['client/tsconfig.app.json', 'server/tsconfig.json'], blames: /^@modelcontextprotocol\/sdk$/ },
    ],
    [nodeInstall, 'brocoders/nestjs-boilerplate', '471a6ff4', { blames: /^@nestjs\/|express|^twitter$|^@types\/ms$/ }],
    [pythonInstall, 'python-poetry/poetry', 'b95f28aef'],
    [pythonInstall, 'copier-org/copier', 'a42a3a70'],
  ],
  // Updates of many packages at once.
  grouped: [
    ...['ee82c31f', '39b5b97a', '5b38a453', 'afcc19d0'].map((commit) => [nodeInstall, SHADCN, commit, APP]),
    ...['d09333e', '287dc9b'].map((commit) => [nodeInstall, 'actions/typescript-action', commit]),
    ...['fac3d41', '87052cd'].map((commit) => [nodeInstall, 'actions/dependency-review-action', commit]),
    [nodeInstall, 'peter-evans/create-pull-request', '8c5aeef7'],
    [goInstall, 'charmbracelet/soft-serve', '9a0589b0'],
    [nodeInstall, 'unjs/h3', 'bff606d'],
    [nodeInstall, 'changesets/action', 'c211f5e'],
    [pythonInstall, TEMPLATE, '84908a6f', { python: '3.14' }],
    ...['83dbcb22', '64dd0809'].map((commit) => [pythonInstall, 'pallets/flask', commit]),
    [pythonInstall, 'python-poetry/poetry', '6b100d5cf'],
    [goInstall, 'miniflux/v2', 'ac24f736'],
    ...['752de97', 'e9840f0'].map((commit) => [goInstall, 'charmbracelet/glow', commit]),
    [goInstall, 'charmbracelet/gum', '716d8b5'],
  ],
};

export const REAL_UPGRADES = Object.entries(SAMPLES).flatMap(([sample, cases]) =>
  cases.map(([installOf, repository, commit, options = {}]) => ({ sample, installOf, repository, commit, options })),
);
