import type { Entry } from '../../../core/archive/entry';
import type { Comparison } from '../../../core/comparison';
import { sourceTextOf } from '../../../languages';
import type { YourCode } from '../../../model/ipc/project';
import { onceEach, oncePer } from '../../../model/once';
import type { ProjectImpact } from '../../../model/project';
import { clipped } from '../../../model/shortened';
import { serveJobs } from '../../../platform/threads/serve';
import type { Analysed } from '../../../checks/impact';
import { ProjectFolder } from '../../../checks/impact/folder';
import { checkedImpact } from '../../impact';

const MAX_USES = 5000;
const MAX_CHARACTERS = 240;

const lineOf = (lines: readonly string[] | undefined, line: number | null) =>
  clipped(lines?.[(line ?? 0) - 1]?.trim() ?? '', MAX_CHARACTERS);

function withLines(impact: ProjectImpact, project: ProjectFolder, comparison: Comparison): YourCode {
  const ownLines = onceEach((path: string) => project.text(path)?.split('\n'));
  const linesIn = oncePer((entry: Entry) => (entry.path.endsWith('.class') ? [] : sourceTextOf(entry).split('\n')));
  const lines = impact.uses.slice(0, MAX_USES).map(({ path, line, declared }) => {
    const entry = declared && comparison[declared.side].entries.get(declared.path!);
    return { own: lineOf(ownLines(path), line), declared: entry ? lineOf(linesIn(entry), declared.line) : '' };
  });
  return { impact, lines };
}

const jobs = {
  async yourCode(folder: string, comparison: Comparison, analysed: Analysed) {
    const project = new ProjectFolder(folder);
    return withLines(await checkedImpact(project, comparison, analysed), project, comparison);
  },
};
export type ProjectJobs = typeof jobs;

serveJobs(jobs);
