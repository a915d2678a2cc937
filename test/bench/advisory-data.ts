// Real advisories for the benchmarks, as OSV records. Each source is read at one commit, so that a draw stays the same.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { scratchFolder } from '../fixtures/scratch';
import { cloneOf, git } from './repositories';

function filesAt(repository, commit, folder) {
  const [into, input] = [
    scratchFolder(),
    execFileSync('git', ['archive', commit, folder], { cwd: cloneOf(repository), maxBuffer: 2 ** 29, stdio: 'pipe' }),
  ];
  execFileSync('tar', ['-x', '-C', into], { input });
  const names = readdirSync(into, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(json|yaml)$/.test(name));
  return names.map((name) => readFileSync(join(into, name), 'utf8'));
}

export const goRecords = () =>
  filesAt('golang/vulndb', 'a752ea54fd1b989d208a270aeef772f55a36b87a', 'data/osv').map((text) => JSON.parse(text));

export const rustRecords = () =>
  filesAt('rustsec/advisory-db', '7fa931cb90251ad2affbddac32885f3ed29a63eb', 'crates').map((text) => JSON.parse(text));

export const pypiRecords = (folders = ['']) =>
  folders
    .flatMap((folder) =>
      filesAt('pypa/advisory-database', '3ccb612573e2511ab5cad7dafecd838605c80cda', `vulns/${folder}`),
    )
    .map((text) => parse(text, { schema: 'failsafe' }));

/** GitHub's database is too large to clone. Retire.js keeps the text and the ranges of its records for some npm packages. */
export function npmRecords() {
  const text = git(
    cloneOf('RetireJS/retire.js'),
    'show',
    'fd8df0d6f1da46d4bc0446321395fcf708619e07:repository/jsrepository-master.json',
  );
  return Object.entries(JSON.parse(text)).flatMap(([key, { npmname: name = key, vulnerabilities = [] }]) =>
    vulnerabilities
      .filter(({ identifiers }) => identifiers?.githubID)
      .map(({ identifiers, summary, details, info, ranges }) => ({
        id: identifiers.githubID,
        modified: '2026-08-22T00:00:00Z',
        aliases: identifiers.CVE ?? [],
        summary,
        details,
        references: info.map((url) => ({ type: 'WEB', url })),
        affected: ranges.map(({ atOrAbove = '0', below }) => ({
          package: { ecosystem: 'npm', name },
          ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: atOrAbove }, { fixed: below }] }],
        })),
      })),
  );
}
