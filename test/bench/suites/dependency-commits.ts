// The latest commits that changed a lockfile, in public repositories. An ordinary one has no row that Tare cannot explain.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planProject } from '../../../app/installs/project';
import { check } from '../measure';
import { cloneOf, git } from '../repositories';

const COMMITS_EACH = 10;
const PROJECTS = {
  'satnaing/shadcn-admin': 'pnpm-lock.yaml',
  'unjs/ofetch': 'pnpm-lock.yaml',
  'motdotla/dotenv': 'package-lock.json',
  'mattphillips/deep-object-diff': 'yarn.lock',
  'reduxjs/redux-thunk': 'yarn.lock',
  'pallets/flask': 'uv.lock',
  'Textualize/rich': 'poetry.lock',
  'encode/httpx': 'requirements.txt',
  'sharkdp/hexyl': 'Cargo.lock',
  'charmbracelet/gum': 'go.mod',
  'rails/importmap-rails': 'Gemfile.lock',
};

/** The same data with its keys in another order, or the same text with other line ends. */
function reformatted(path, text) {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;
  return path.endsWith('.json')
    ? JSON.stringify(JSON.parse(text, reversed), null, '\t')
    : `${text}\n`.replace(/\r?\n/g, '\r\n');
}

const counts = { commits: 0, unexplained: 0, high: 0, reformatted: 0, noisy: 0 };
for (const [repository, lockfile] of Object.entries(PROJECTS)) {
  if (!repository.match(process.env.TARE_BENCH_ONLY ?? '')) continue;
  const folder = cloneOf(repository);
  const log = git(
    folder,
    'log',
    `-${COMMITS_EACH}`,
    '--no-merges',
    '--diff-filter=M',
    '--format=%h %s',
    '--',
    lockfile,
  );
  for (const line of log.trim().split('\n')) {
    const [commit] = line.split(' ');
    git(folder, 'checkout', '--quiet', '--force', commit);
    const { rows, unread } = await planProject(folder, 'HEAD^', { trustsOld: true });
    const findings = rows.flatMap(({ upgrade }) => upgrade.findings.map((each) => ({ ...each, name: upgrade.name })));
    const highs = findings.filter(({ level }) => level === 'high');
    counts.commits++;
    counts.high += Number(highs.length > 0);
    counts.unexplained += Number(unread.length > 0 || highs.some(({ rule }) => rule === 'unexplained-change'));
    for (const { name, rule, message, diff } of process.env.TARE_BENCH_ALL ? findings : highs) {
      const detail = diff?.lines.slice(0, 4).map(({ sign, text }) => `${sign} ${text.slice(0, 100)}`) ?? [
        message.slice(0, 200),
      ];
      console.log(`        ${repository} ${line.slice(0, 50)}: ${name}: ${rule}: ${detail.join(' | ')}`);
    }
    for (const cause of unread) console.log(`        ${repository} ${commit}: ${cause}`);
  }
  const manifests = /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml|Gemfile|go\.sum|pnpm-workspace\.yaml)$/;
  for (const path of git(folder, 'ls-files')
    .split('\n')
    .filter((each) => each === lockfile || manifests.test(each)))
    writeFileSync(join(folder, path), reformatted(path, readFileSync(join(folder, path), 'utf8')));
  const { rows, unread } = await planProject(folder, 'HEAD', { trustsOld: true });
  counts.reformatted++;
  counts.noisy += Number(rows.length + unread.length > 0);
}
check(
  counts.commits >= 100 && counts.unexplained * 100 <= 3 * counts.commits,
  `${counts.unexplained} of ${counts.commits} commits have an unexplained row (at most 3 in 100); ${counts.high} have a high finding`,
);
check(
  counts.noisy === 0,
  `${counts.noisy} of ${counts.reformatted} projects have a row after they were only reformatted`,
);
