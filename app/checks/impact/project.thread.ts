import type { Entry } from '../../core/archive/entry';
import type { Comparison } from '../../core/comparison';
import { sourceTextOf } from '../../languages';
import type { YourCode } from '../../model/ipc/project';
import { oncePer } from '../../model/once';
import type { ProjectImpact } from '../../model/project';
import { serveJobs } from '../../platform/threads/serve';
import { type Analysed, impactOn } from '.';
import { ProjectFolder } from './folder';

const MAX_USES = 5000;
const MAX_CHARACTERS = 240;

function lineOf(lines: readonly string[] | undefined, line: number | null): string {
  const text = lines?.[(line ?? 0) - 1]?.trim() ?? '';
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
}

function withLines(impact: ProjectImpact, project: ProjectFolder, comparison: Comparison): YourCode {
  const own = new Map<string, string[] | undefined>();
  const linesIn = oncePer((entry: Entry) => (entry.path.endsWith('.class') ? [] : sourceTextOf(entry).split('\n')));
  const lines = impact.uses.slice(0, MAX_USES).map(({ path, line, declared }) => {
    if (!own.has(path)) own.set(path, project.text(path)?.split('\n'));
    const entry = declared && comparison[declared.side].entries.get(declared.path!);
    return { own: lineOf(own.get(path), line), declared: entry ? lineOf(linesIn(entry), declared.line) : '' };
  });
  return { impact, lines };
}

const jobs = {
  async yourCode(folder: string, comparison: Comparison, analysed: Analysed) {
    const project = new ProjectFolder(folder);
    return withLines(await impactOn(project, comparison, analysed), project, comparison);
  },
};
export type ProjectJobs = typeof jobs;

serveJobs(jobs);
